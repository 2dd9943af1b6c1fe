import { describe, expect, test } from "vitest";
import { add, starter } from "../commands/rulebook/support.ts";
import { summaryOf } from "../log/forge.ts";
import { fileOf } from "../support/table.ts";
import { openGame, TWO_NATIONS } from "../turns/support.ts";
import { openCampaign } from "./campaign.ts";

/** No dice decide the losses: the attacker loses `toll` units and the defender 3, infantry first. */
const STEEL = `rulebook 1: Steel
input toll: number 0 to 9, default 2
units army
table army
| kind     | attack |
| infantry | 1      |
| tanks    | 4      |

attacker loses toll in order
defender loses 3 in order
attacker wins
`;
/** The same with troops, of which each side loses `toll`. */
const TOLL = "rulebook 1: Toll\ninput toll: number 0 to 900, default 100\neach loses toll\nattacker wins\n";

const reason = "A recount";
const textOf = ({ files: [file] }) => Buffer.from(file.data).toString();

async function afterUnitBattle() {
  const game = await openCampaign();
  await add(game.mod, STEEL);
  for (const name of ["Kest", "Yarrow"]) await game.run("nation add", { name, units: "10 infantry, 4 tanks" });
  const earlier = fileOf(textOf(await game.run("nation export")));
  const battle = await game.run("battle steel roll", { attacker: "Kest: 5 infantry", defender: "Yarrow: 5 infantry" });
  return { ...game, earlier, battle, units: async (name) => (await game.nation(name)).units };
}

async function afterTroopBattle() {
  const game = await openCampaign({ Kest: 9000, Yarrow: 8000 });
  await add(game.mod, TOLL);
  const earlier = fileOf(textOf(await game.run("nation export")));
  await game.run("battle toll roll", { attacker: "Kest 5,000", defender: "Yarrow 5,000" });
  return { ...game, earlier, troops: async (name) => (await game.nation(name)).troops };
}

describe("setting a total settles the losses before it", () => {
  test("so a void gives back only what was not settled", async () => {
    const { run, refusal, mod, troops } = await afterTroopBattle();
    expect((await run("nation adjust", { name: "Kest", troops: "=9000", reason })).words).toContain("settles");
    const asked = await refusal("log void", { code: "1", reason });
    expect(asked.words).toContain("Kest has been given a new total");
    await mod.press(asked, "Void anyway");
    expect([await troops("Kest"), await troops("Yarrow")]).toEqual([9000, 8000]);
  });

  test("so an earlier export leaves nothing to replenish", async () => {
    const { run, refusal, earlier, troops } = await afterTroopBattle();
    expect((await run("nation import", { file: earlier })).words).toContain("settle");
    expect((await refusal("nation replenish", { name: "Kest" })).words).toContain("no losses");
    expect(await troops("Kest")).toBe(9000);
  });

  test("but adding troops does not, nor importing a total that is unchanged", async () => {
    const { run, troops } = await afterTroopBattle();
    await run("nation adjust", { name: "Kest", troops: "+50", reason });
    await run("nation import", { file: fileOf("name,troops\nKest,8950\nYarrow,1") });
    await run("nation replenish", { name: "Kest" });
    expect(await troops("Kest")).toBe(9050);
  });

  test("so the wounded do not return on top", async () => {
    const { run, nation } = await openCampaign({ Kest: 900_000, Yarrow: 900_000 });
    await run("calendar set", { date: "1 August 1914" });
    await run("battle wwi land", { attacker: "Kest 400k", defender: "Yarrow 400k" });
    expect((await nation("Kest")).wounded).toBeGreaterThan(0);
    await run("nation adjust", { name: "Kest", troops: "=900k", reason });
    await run("calendar advance", { years: 1 });
    expect(await nation("Kest")).toMatchObject({ troops: 900_000, missing: 0, wounded: 0 });
  });

  test("of that kind of unit, through an amendment and a void", async () => {
    const { run, refusal, mod, units, table } = await afterUnitBattle();
    await run("nation adjust", { name: "Kest", units: "=10 infantry", reason });
    await run("nation adjust", { name: "Yarrow", units: "=9 tanks", reason });
    await mod.press(await refusal("log amend", { code: "1", option: "toll", value: "1", reason }), "Amend anyway");
    expect(await units("Kest")).toEqual({ infantry: 10, tanks: 4 });
    await refusal("nation replenish", { name: "Kest" });
    await mod.press(await refusal("log void", { code: "1", reason }), "Void anyway");
    expect(await units("Kest")).toEqual({ infantry: 10, tanks: 4 });
    expect(await units("Yarrow")).toEqual({ infantry: 10, tanks: 9 });
    expect(summaryOf(await table.entries()).entries).toBeGreaterThan(0);
  });

  test("of units in an earlier export", async () => {
    const { run, refusal, earlier, units } = await afterUnitBattle();
    await run("nation import", { file: earlier });
    await refusal("nation replenish", { name: "Yarrow" });
    expect(await units("Yarrow")).toEqual({ infantry: 10, tanks: 4 });
  });
});

describe("a game of units", () => {
  test("shows units wherever a game of troops shows troops", async () => {
    const { run, mod, battle } = await afterUnitBattle();
    expect(battle.words).toContain("Kest has 8 infantry, 4 tanks left in all");
    expect((await run("nation list")).words).toContain("Yarrow: 7 infantry, 4 tanks");
    const shown = (await run("nation show", { name: "Kest" })).words;
    expect(shown).toContain("2 infantry to be replenished");
    expect(shown).not.toMatch(/\b0\b/);
    const war = await run("war show", { war: "1" });
    expect(war.words).toContain("Yarrow: lost 3 infantry");
    expect(war.data.unitLosses).toEqual({ attacker: { infantry: 2 }, defender: { infantry: 3 } });
    expect(await mod.suggest("nation show", "name", { name: "Kes" })).toEqual([
      { value: "Kest", meaning: "8 infantry, 4 tanks free" },
    ]);
    expect((await run("nation retire", { name: "Kest" })).words).toContain("It had 8 infantry, 4 tanks.");
  });

  test("replenishes some or all of them, and only once", async () => {
    const { run, refusal, mod, units } = await afterUnitBattle();
    expect((await refusal("nation replenish", { name: "Yarrow", units: "4 infantry" })).words).toContain("3 infantry");
    expect((await run("nation replenish", { name: "Yarrow", units: "1 infantry" })).words).toContain("2 infantry");
    await run("nation adjust", { name: "Yarrow", units: "+1 infantry", settle: true, reason });
    await run("nation replenish", { name: "Yarrow" });
    await refusal("nation replenish", { name: "Yarrow" });
    await mod.press(await refusal("log void", { code: "1", reason }), "Void anyway");
    expect([await units("Kest"), await units("Yarrow")]).toEqual(Array(2).fill({ infantry: 10, tanks: 4 }));
  });

  test.each(["name,infantry,tanks\nKest,10,4\nTotal,10,4", "name,infantry,tanks,gold\nKest,10,4,500"])(
    "imports a file with no troops: %j",
    async (text) => {
      const { mod, refusal, run } = await openCampaign();
      await add(mod, starter("unit-types"));
      await mod.press(await refusal("nation import", { file: fileOf(text) }), "None");
      expect((await run("nation list")).data.nations).toMatchObject([
        { name: "Kest", troops: 0, units: { infantry: 10, tanks: 4 } },
      ]);
      await run("nation import", { file: fileOf("name,tanks\nKest,5\nYarrow,2") });
      expect((await run("nation list")).words).toContain("Yarrow: 2 tanks");
    },
  );

  test("lists its battles, also after its rulebook is removed", async () => {
    const { run, mod } = await afterUnitBattle();
    await mod.run("rulebook remove", { name: "steel" });
    expect((await run("log list")).words).toContain("Kest v Yarrow");
  });
});

describe("the limit on troops", () => {
  test.each([
    ["calendar advance", { years: 1 }],
    ["nation replenish", { name: "Kest" }],
    ["log void", { code: "1", reason }],
  ])("holds through /%s, so that the export can be imported", async (command, options) => {
    const { run, nation, refusal } = await openCampaign({ Kest: 10 ** 12, Yarrow: 900_000 });
    await run("calendar set", { date: "1 August 1914" });
    await run("battle wwi land", { attacker: "Kest 400k", defender: "Yarrow 400k" });
    await run("war peace", { war: "1" });
    await run("nation adjust", { name: "Kest", troops: `+${10 ** 12 - (await nation("Kest")).troops - 1}`, reason });
    await run(command, options);
    expect((await nation("Kest")).troops).toBe(10 ** 12);
    const file = fileOf(textOf(await run("nation export")));
    expect((await refusal("nation import", { file })).words).toContain("would change nothing");
  });
});

describe("a month's end", () => {
  test.each([
    ["1915-01-31", "1 month", ["1915-02-28", "1915-03-31", "1915-04-30", "1915-05-31"]],
    ["1915-01-30", "1 month", ["1915-02-28", "1915-03-30"]],
    ["1915-02-28", "1 month", ["1915-03-28"]],
    ["1916-02-29", "2 years", ["1918-02-28", "1920-02-29"]],
  ])("is kept from %s, by turns of %s", async (date, length, later) => {
    const { run } = await openCampaign();
    await run("calendar set", { date, "turn-length": length });
    for (const next of later) expect((await run("calendar advance")).data.ledger.calendar.date).toBe(next);
  });

  test("is kept by a rolled turn and a move by hand, until a date is set", async () => {
    const { mod, roll } = await openGame(TWO_NATIONS);
    const date = async () => (await mod.must("calendar show")).data.calendar.date;
    await mod.must("calendar set", { date: "1915-01-31" });
    await roll();
    await mod.must("calendar set", { turn: 9 });
    await mod.must("calendar advance", { months: 2 });
    await roll();
    expect(await date()).toBe("1915-05-31");
    await roll();
    await mod.must("calendar set", { date: "1915-06-30" });
    await roll();
    expect(await date()).toBe("1915-07-30");
  });
});

test("a correction shows in the report on its battle's turn, and in no later one", async () => {
  const { mod, roll } = await openGame({ Kest: { troops: "9000" }, Yarrow: { troops: "8000" } });
  await add(mod, TOLL);
  const fight = (toll) => mod.must("battle toll roll", { attacker: "Kest 5,000", defender: "Yarrow 5,000", toll });
  await fight(100);
  await fight(20);
  await roll();
  await fight(7);
  await mod.must("log void", { code: "1", reason });
  await mod.must("log amend", { code: "2", option: "toll", value: "21", reason });
  await roll();

  const report = async (turn) => (await mod.must("turn report", { turn })).data.report;
  expect((await report(1)).battles.map(({ state }) => state)).toEqual(["void", "done"]);
  expect((await report(1)).nations[0]).toMatchObject({ lost: { troops: 21 }, left: { troops: 8979 } });
  expect((await report(2)).nations[0]).toMatchObject({ lost: { troops: 7 }, left: { troops: 8972 } });
});
