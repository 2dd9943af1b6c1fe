import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { foldLog } from "../../src/store/games.ts";
import { summaryOf } from "../log/forge.ts";
import { freshDatabase } from "../support/database.ts";
import { seedSecrets } from "../support/secrets.ts";
import { fileOf, openTable } from "../support/table.ts";
import { HOUR } from "./campaign.ts";

const NAMES = ["France", "Italy", "Spain", "Poland", "Japan"];

const name = fc.constantFrom(...NAMES);
const host = name.map((nation) => `${nation} Host`);
const troops = fc.integer({ min: 1, max: 60_000 });
const code = fc.integer({ min: 1, max: 7 }).map(String);
const reason = fc.constant("test");
const force = fc.tuple(name, troops).map(([nation, count]) => `${nation}: ${count}`);
const order = (command, options) => fc.record(options).map((given) => ({ command, options: given }));

const battle = fc
  .record({
    game: fc.constantFrom("kalranian roll", "wwi land", "wwi land", "1965 engage", "wardice fight"),
    names: fc.shuffledSubarray(NAMES, { minLength: 2, maxLength: 3 }),
    counts: fc.tuple(troops, troops, troops),
    hidden: fc.nat(4).map((roll) => roll === 4),
  })
  .map(({ game, names, counts, hidden }) => {
    const [attacker, ...defenders] = names.map((nation, place) => `${nation}: ${counts[place]}`);
    return { command: `battle ${game}`, options: { attacker, defender: defenders.join("; "), hidden } };
  });

const sheet = fc.array(fc.tuple(name, fc.nat(100_000)), { minLength: 1, maxLength: 3 });
const move = fc.oneof(
  { weight: 5, arbitrary: battle },
  {
    weight: 4,
    arbitrary: order("log amend", { code, reason, option: fc.constantFrom("attacker", "defender"), value: force }),
  },
  { weight: 2, arbitrary: order("log void", { code, reason }) },
  { weight: 2, arbitrary: order("log reveal", { code }) },
  { weight: 2, arbitrary: order("calendar advance", { months: fc.nat(9) }) },
  order("calendar set", { date: fc.integer({ min: 1914, max: 1916 }).map((year) => `${year}-01-31`) }),
  order("nation import", { file: sheet.map((rows) => fileOf(["name,troops", ...rows].join("\n"))) }),
  order("nation adjust", { name, reason, troops: troops.map((count) => `-${count}`) }),
  { weight: 2, arbitrary: order("nation replenish", { name }) },
  order("nation edit", { name, rename: name }),
  order("nation retire", { name }),
  order("war declare", { attacker: name, defender: name }),
  order("war peace", { nation: name }),
  fc.constant({ finish: true }),
  {
    weight: 2,
    arbitrary: fc.tuple(name, troops).map(([nation, count]) => ({
      command: "army add",
      options: { nation, name: `${nation} Host`, holds: `${count}, 9 cruisers` },
    })),
  },
  order("army disband", { name: host }),
  {
    weight: 2,
    arbitrary: fc
      .constantFrom("land", "naval")
      .chain((action) => order(`battle wwi ${action}`, { attacker: host, defender: name })),
  },
);

async function play(table, moves) {
  const mod = table.as();
  const unfinished = [];
  await mod.run("nation import", {
    file: fileOf("name,troops,cruisers\nFrance,100000,30\nItaly,60000,20\nSpain,5000,9"),
  });
  for (const { command, options, finish } of moves) {
    table.clock += 20 * HOUR;
    if (finish && unfinished.length > 0) await mod.press(unfinished.shift(), "attacker-retreats");
    if (finish) continue;
    const asked = await mod.run(command, options);
    const reply = await pressing(mod, asked, (button) => button.label.endsWith(" anyway"));
    const second = table.as("2");
    const approved = await pressing(second, reply, (button) => button.id.startsWith("approve:"));
    await pressing(second, approved, (button) => button.label.endsWith(" anyway"));
    if (command.startsWith("battle") && reply.data?.question) unfinished.push(reply);
  }
}

function pressing(member, reply, isWanted) {
  const button = reply.buttons?.find(isWanted);
  return button ? member.press(reply, button.label) : reply;
}

const total = (rows, column) => rows.reduce((sum, row) => sum + row[column], 0);

test("whatever is played, no total goes negative, the sums agree, and the log rebuilds the same ledger", async () => {
  const database = await freshDatabase();
  const causes = new Set();
  let servers = 0;
  const property = fc.asyncProperty(fc.array(move, { minLength: 30, maxLength: 50 }), async (moves) => {
    onTestFinished(seedSecrets());
    const table = await openTable({ server: String(++servers), database, closeWithTest: false });
    await play(table, moves);
    const game = await table.game();
    const movements = game.lines;
    const engagements = game.battles.flatMap((battle) => battle.engagements);
    for (const { cause } of movements) causes.add(cause);

    expect(movements.filter((movement) => movement.total < 0)).toEqual([]);
    for (const nation of game.nations.values()) {
      const own = (rows) => rows.filter((row) => row.nation === nation.id);
      expect(nation).toMatchObject({
        troops: total(own(movements), "amount"),
        granted: nation.troops + nation.lost - nation.returned - nation.replenished,
        lost: total(own(engagements), "lost"),
        returned: total(own(engagements), "restored") - nation.replenished,
        missing: total(own(engagements), "missing"),
        wounded: total(own(engagements), "wounded"),
        committed: total(
          own(engagements).filter(({ state }) => state === "open"),
          "committed",
        ),
      });
    }
    expect(engagements.filter((row) => row.missing + row.wounded + row.restored > row.lost)).toEqual([]);
    expect(engagements.filter((row) => row.state === "void" && row.missing + row.wounded > 0)).toEqual([]);
    for (const { ended, belligerents } of game.wars.values()) {
      const sides = belligerents.filter(({ left }) => left === null).map(({ side }) => side);
      expect(new Set(sides).size).toBe(ended === null ? 2 : 0);
    }

    const entries = await table.entries();
    expect(summaryOf(entries).entries).toBe(entries.length);
    expect(await foldLog(table.records, game.seq)).toEqual(game);
    // A game that was handed out earlier is not changed by what comes after it.
    const earlier = await foldLog(table.records, Math.floor(game.seq / 2));
    const copy = structuredClone(earlier);
    expect(await foldLog(table.records, game.seq, earlier)).toEqual(game);
    expect(earlier).toEqual(copy);
    await table.store.close();
  });
  await fc.assert(property, { numRuns: 20 });
  expect([...causes].sort()).toEqual(["adjust", "amend", "battle", "import", "replenish", "return", "void"]);
});
