import { readdirSync } from "node:fs";
import { getPriority } from "node:os";
import { expect, test } from "vitest";
import { onThread } from "../../src/battles/long/thread.ts";
import { plainLine } from "../../src/cards/layout/plain.ts";
import { trailLine } from "../../src/cards/working.ts";
import { catalogueOf } from "../../src/engine/catalogue.ts";
import { readEntry } from "../../src/log/entry.ts";
import { historyOf, replayHistory } from "../../src/log/history.ts";
import { builtIn } from "../../src/rulesets/index.ts";
import { wardiceV1 } from "../../src/rulesets/wardice/index.ts";
import { bodyOf, summaryOf } from "../log/forge.ts";
import { ANN, openTable } from "../support/table.ts";

/** The attacker wins every assault whatever the dice, and barely scratches the defender. */
const endless = (arms: number) => ({
  attacker: "Host 100",
  "attacker-level": 2,
  "attacker-leadership": 20,
  defender: `Horde ${arms}`,
  "defender-level": 1000,
  "defender-kind": "immortal",
  "defender-leadership": -20,
  "defender-spends": "rate",
  decide: "successes",
});
/** 22,200 dice an assault, and neither side can fall in three. */
const LARGE = { attacker: "A 1m", defender: "D 1m", "attacker-level": 2, "defender-level": 2 };

test.for([false, true])(
  "a fight that is played on a thread is recorded, counted and shown as any other (hidden: %s)",
  { timeout: 30_000 },
  async (hidden) => {
    const table = await openTable();
    const mod = table.as();
    let card = await mod.run("battle wardice fight", { ...LARGE, hidden });
    for (let step = 0; step < 2; step++) card = await mod.press(card, "assault");
    expect(card.words).toContain("Undecided after 3 assaults");
    if (hidden) {
      expect((await mod.run("log stats")).data.dice).toEqual([]);
      await mod.run("log reveal", { code: "1" });
    }

    const log = await table.entries();
    expect(summaryOf(log).battles).toBe(1);
    expect((await mod.run("verify", { code: "1" })).words).toContain("✅ Verified");

    const sixes = log
      .flatMap((entry) => bodyOf(entry).rolls ?? [])
      .flatMap(({ sides, faces }) => (sides === 6 ? faces : []));
    const counts = [1, 2, 3, 4, 5, 6].map((face) => sixes.filter((rolled) => rolled === face).length);
    const { dice } = (await mod.run("log stats")).data;
    expect([sixes.length, dice.find(({ sides }) => sides === 6).counts]).toEqual([60_000, counts]);

    const { played } = replayHistory(historyOf(log.map(readEntry)), builtIn);
    const [file] = (await mod.run("log show", { code: "1" })).files;
    const working = played.trail.map((line) => plainLine(trailLine(line)).replace(/^/gm, "  ")).join("\n");
    expect(Buffer.from(file.data).toString().includes(working)).toBe(true);
  },
);

test("a released fight that is past the limit can only be ended, and still verifies", async () => {
  const table = await openTable({ catalogue: catalogueOf([wardiceV1]) });
  const mod = table.as();
  let card = await mod.run("battle wardice fight", endless(100));
  for (let step = 0; step < 10; step++) card = await mod.press(card, "fight-on");
  expect(card.words).toContain("Undecided after 1,001 assaults");
  for (const answer of ["assault", "fight-on"]) {
    expect((await mod.press(card, answer)).words).toContain("limited to 1,000 assaults");
  }
  const ended = await mod.press(card, "defender-retreats");
  expect(ended.words).toContain("Host wins");
  expect(summaryOf(await table.entries()).battles).toBe(1);
}, 30_000);

test("one battle takes at most 50 amendments, and can still be voided", async () => {
  const mod = (await openTable()).as();
  await mod.run("battle kalranian roll", { attacker: "A 1m", defender: "D 1k" });
  const amend = (troops) =>
    mod.run("log amend", { code: "1", option: "defender", value: `D ${troops}`, reason: "typo" });
  for (let troops = 1; troops <= 50; troops++) expect((await amend(1000 + troops)).refused).toBeUndefined();
  expect((await amend(999)).words).toContain("The limit is 50 amendments");
  expect((await mod.run("log void", { code: "1", reason: "enough" })).words).toContain("#1 is void");
});

test("one request takes at most 50 changes", async () => {
  const ann = (await openTable()).as(ANN);
  let card = await ann.run("request kalranian roll", { attacker: "A 1k", defender: "D" });
  const edit = async (troops) => ann.submit(await ann.press(card, "Edit"), { attacker: `A ${troops}` });
  for (let troops = 1; troops <= 50; troops++) card = await edit(1000 + troops);
  expect((await edit(999)).words).toContain("The limit is 50 changes");
});

test.runIf(process.platform === "linux")("a thread gives way to the main one, whose priority stays", async () => {
  const before = getPriority();
  await onThread("1", { task: "text", given: Buffer.from("a") });
  const priorities = readdirSync("/proc/self/task").map((thread) => getPriority(Number(thread)));
  expect([getPriority(), Math.max(...priorities)]).toEqual([before, Math.min(before + 5, 19)]);
});
