import { parse } from "csv-parse/sync";
import { expect } from "vitest";
import { checkExport } from "../../src/log/check/export.ts";
import { hash } from "../../src/rng/hash.ts";
import { builtIn } from "../../src/rulesets/index.ts";
import {
  codeOn,
  ENGAGE,
  expectPrivate,
  expectPublic,
  FIGHT,
  hosts,
  KALRANIAN,
  labelsOn,
  openStage,
  ROUT,
  SIDES,
  test,
  textOf,
  words,
} from "./stage.ts";

const stage = openStage();

const numbersOn = (message) => [...words(message).matchAll(/^#(\d+)/gm)].map(([, number]) => Number(number));
const check = (files) =>
  checkExport(
    files.map(({ name, bytes }) => ({ name, stream: () => new Blob([bytes]).stream() })),
    builtIn,
    () => {},
  );

test("/log list pages from newest to oldest, and keeps its filter", async () => {
  const { mod, ann } = await stage.scene();
  await mod.run(ENGAGE, ROUT);
  for (let count = 0; count < 10; count++) await mod.run(KALRANIAN, SIDES);
  const list = await ann.run("log list", { nation: "eskar" });
  expect(numbersOn(list)).toEqual([11, 10, 9, 8, 7, 6, 5, 4]);
  await ann.click(list, "Older");
  expect(numbersOn(list)).toEqual([3, 2]);
  expect(labelsOn(list)).toEqual(["Newest"]);
  await ann.click(list, "Newest");
  expect(numbersOn(list)[0]).toBe(11);
});

test("/log list filters by nation, member and ruleset", async () => {
  const { mod, ann, bob } = await stage.scene();
  await mod.run(ENGAGE, ROUT);
  await mod.run(KALRANIAN, { ...SIDES, defender: `Eskar ${ann.mention} 100k` });
  await ann.run("roll", { dice: "d6" });
  const listed = async (filter) => numbersOn(await bob.run("log list", filter));
  expect(await listed({})).toEqual([3, 2, 1]);
  expect(await listed({ nation: "FRANCE" })).toEqual([1]);
  expect(await listed({ member: ann })).toEqual([3, 2]);
  expect(await listed({ member: mod, ruleset: "kalranian" })).toEqual([2]);
  expectPrivate(await bob.run("log list", { member: bob }), "No battle matches");
});

test("/log show gives the card, the whole trail, and BBCode to paste", async () => {
  const { mod, ann, delivered } = await stage.scene();
  const code = codeOn(await mod.run(KALRANIAN, SIDES));
  await delivered();
  const seen = await ann.command("log show", { code });
  expectPrivate(seen.message, "Battle #1", code);
  const [trail, forum] = seen.message.files.map(textOf);
  expect(trail).toMatch(/d10 = .*d50 = .*d100 = /s);
  expect(forum).toContain(code);
  expectPrivate(await seen.followUp(), "[b]", code);
});

test("/log stats charts the server's faces", async () => {
  const { ann } = await stage.scene();
  await ann.run("roll", { dice: "600d6" });
  const stats = await ann.run("log stats");
  expectPublic(stats, "d6 600 rolls", /chance/i);
  expect(textOf(stats.files[0]).slice(1, 4)).toBe("PNG");
});

test("an export verifies whether it comes plain, gzipped or split", async () => {
  const { mod, ann } = await stage.scene();
  await mod.click(await mod.run(FIGHT, hosts()), "Night Court retreats");
  await mod.click(await ann.run("request kalranian roll", SIDES), "Roll");
  await mod.run(KALRANIAN, { ...SIDES, hidden: true });
  await mod.run("log void", { code: "2", reason: "a truce" });
  for (let count = 0; count < 12; count++) await mod.run(KALRANIAN, SIDES);

  const { files: plain } = await ann.run("log export");
  expect(plain).toMatchObject([{ name: expect.stringMatching(/\.jsonl$/) }]);
  const summary = await check(plain);
  expect(summary).toMatchObject({ battles: 15, sealed: 1 });

  const { files: gzipped } = await ann.run("log export", {}, { uploadLimit: plain[0].bytes.length - 1 });
  expect(gzipped).toMatchObject([{ name: expect.stringMatching(/\d\.jsonl\.gz$/) }]);
  expect(await check(gzipped)).toEqual(summary);

  const split = await ann.command("log export", {}, { uploadLimit: 4000 });
  const parts = Number(/Part 2 of (\d+)/.exec((await split.followUp()).text)[1]);
  await split.followUp(parts - 2);
  expectPrivate(split.message, `Part 1 of ${parts}`);
  expect(await check([split.message, ...split.followUps].flatMap(({ files }) => files))).toEqual(summary);
});

test("an export holds the commitment to the pending secret, and never the secret", async () => {
  const { mod } = await stage.scene();
  const exported = async () => textOf((await mod.run("log export")).files[0]);
  const lastOf = (log) => JSON.parse(log.trim().split("\n").at(-1));
  await mod.run(KALRANIAN, SIDES);
  const before = await exported();
  await mod.run(KALRANIAN, SIDES);
  const { secret } = JSON.parse(lastOf(await exported()).body);
  expect(lastOf(before).next).toBe(hash(secret));
  expect(before).not.toContain(secret);
});

test("no cell of the CSV can act as a formula", async () => {
  const { mod, ann } = await stage.scene();
  for (const title of ["=1+1", "+SUM(A1)", "-2", "@cmd"]) {
    expectPublic(await mod.run(KALRANIAN, { attacker: "=Norvane 120k", defender: "@Eskar 100k", title }), "Battle #");
  }
  const rows = parse(textOf((await ann.run("log export", { format: "csv" })).files[0]), { bom: true });
  expect(rows).toHaveLength(5);
  expect(rows.at(-1).join()).toContain("=1+1");
  expect(rows.flat().filter((cell) => /^\s*[=+\-@]/.test(cell))).toEqual([]);
});
