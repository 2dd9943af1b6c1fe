import { expect, test } from "vitest";
import { proofCode } from "../../src/log/code.ts";
import { fileOf, MOD, OTHER_MOD } from "../support/table.ts";
import { ANN, BOB, CAT, fixWeather, openGame, TWO_NATIONS } from "./support.ts";

const LAND = "order wwi land";
const ASSAULT = { attacker: "First Army", defender: "Verdun Corps" };
const COUNTER = { attacker: "Verdun Corps", defender: "First Army" };
/** The moderator plays France. */
const PLAYED = { ...TWO_NATIONS, France: { ...TWO_NATIONS.France, owner: MOD } };
const FLEETS = {
  Germany: {
    troops: 0,
    owner: ANN,
    units: "12 battleships",
    armies: { Hochsee: { holds: "12 battleships", place: "Sea" } },
  },
  Britain: {
    troops: 0,
    owner: BOB,
    units: "14 battleships",
    armies: { Grand: { holds: "14 battleships", place: "Sea" } },
  },
};

const actionsIn = ({ data }) => data.plan.map(({ action, orders }) => `${action} ${orders.length}`).sort();

test.each([
  ["1", ["land 1", "land 1"]],
  ["149,999", ["land 1", "land 1"]],
  ["150k", ["land 2"]],
])("a token force cannot stand in for its army in a meeting: %s", async (troops, items) => {
  const { as, mod } = await openGame(TWO_NATIONS);
  await as(ANN).must(LAND, ASSAULT);
  await as(BOB).must(LAND, { ...COUNTER, attacker: `Verdun Corps: ${troops}` });
  expect(actionsIn(await mod.must("turn close"))).toEqual([...items, "weather 0"]);
});

test.each([
  ["gas", {}, true],
  ["search", { weeks: 1 }, true],
  ["naval", { "attacker-ships": "1 battleship" }, true],
  ["naval", {}, false],
])("only a whole fleet's battle takes the place of a search: %s %o", async (action, options, searches) => {
  const { as, mod } = await openGame(FLEETS);
  await mod.must("war declare", { attacker: "Germany", defender: "Britain" });
  await as(ANN).must(`order wwi ${action}`, { attacker: "Hochsee", defender: "Grand", ...options });
  expect(actionsIn(await mod.must("turn close")).includes("search 0")).toBe(searches);
});

test("an army that cannot come to its meeting is attacked all the same", async () => {
  const game = await openGame(TWO_NATIONS);
  await fixWeather(game);
  await game.as(ANN).must(LAND, ASSAULT);
  await game.as(BOB).must(LAND, COUNTER);
  const plan = await game.mod.must("turn close");
  await game.mod.must("nation edit", { name: "France", owner: CAT });
  const { battles, report } = await game.roll(plan);
  expect(battles.at(-1)).toMatchObject({ names: { attacker: ["Germany"] }, input: { meeting: false } });
  expect(report.lapsed).toMatchObject([{ why: expect.stringContaining("changed hands") }]);
});

test.each([
  ["1965 engage", { attacker: "First Army [tier 1]" }, "Leave out the notes"],
  ["1965 engage", { "attacker-morale": "revered" }, "Leave out attacker-morale"],
  ["1965 engage", { "attacker-fatigue": 0 }, "no option"],
  ["1965 engage", { "fort-capacity": 1 }, "no option"],
  ["wardice fight", { attacker: "First Army 900", "attacker-kind": "immortal" }, "Leave out attacker-kind"],
  ["wardice fight", { attacker: "First Army 900", "attacker-level": 99 }, "Leave out attacker-level"],
  ["wardice fight", { attacker: "First Army 900", defender: `Belgium <@${ANN}>` }, "Leave out the mention"],
  ["magnitude roll", { "attacker-magnitude": 9 }, "Leave out attacker-magnitude"],
])("a player's order cannot overrule the ledger: %s %o", async (action, options, why) => {
  const { as } = await openGame({ ...TWO_NATIONS, Belgium: { troops: 900 } });
  expect((await as(ANN).run(`order ${action}`, { ...ASSAULT, ...options })).words).toContain(why);
});

test("a moderator cannot order another player's army against their own", async () => {
  const { mod } = await openGame(PLAYED);
  expect((await mod.run(LAND, { ...ASSAULT, attacker: "First Army 9" })).words).toContain("Germany has a player");
});

test("the plan marks claims, token and repeated orders on whatever page, and names who was not done", async () => {
  const { as, mod } = await openGame(TWO_NATIONS);
  await as(BOB).press(
    await as(BOB).must(LAND, { ...COUNTER, attacker: "Verdun Corps 9", "attacker-modifiers": "+3" }),
    "Done",
  );
  for (let order = 0; order < 8; order++) await as(ANN).must("order kalranian roll", ASSAULT);
  const plan = await mod.must("turn close");
  expect(plan.words).toContain("This force has 8 orders");
  expect(plan.words).toContain("Look first at 1, 2, 3, 4, 5, 6, 7, 8 and 10");
  expect(plan.card.sections).toMatchObject([{ lines: ["Germany"] }]);
  const last = await mod.press(plan, "2");
  expect(last.words).toContain("Its options are its author's word");
  expect(last.words).toContain("under a tenth of its target");

  const declined = await mod.submit(await mod.press(last, "Decline 10"), { reason: "No" });
  expect(declined).toMatchObject({ replaces: true, words: expect.stringContaining("(settled)") });
  expect(declined.buttons.map(({ label }) => label)).not.toContain("Decline 10");
});

test("rules that were bent for one order or request, and then put back, are marked", async () => {
  const game = await openGame(PLAYED);
  const { mod } = game;
  const add = async (winner) =>
    mod.press(await mod.must("rulebook add", { file: fileOf(`rulebook 1: Ours\n${winner} wins`, "ours.txt") }), "Add");
  await add("attacker");
  await mod.must("order ours roll", COUNTER);
  await add("defender");
  await fixWeather(game);
  const request = await mod.must("request wwi land", COUNTER);
  await mod.must("setup table", { table: "wwi.weather", reset: true });

  const plan = await mod.must("turn close");
  for (const { words } of [plan, await game.roll(plan), await mod.press(request, "Roll")])
    expect(words).toContain("rules that had been replaced");
});

test("the report lists whatever was done by hand after the orders were opened", async () => {
  const game = await openGame(PLAYED);
  const { mod } = game;
  await game.as(ANN).must(LAND, ASSAULT);
  await mod.must("nation adjust", { name: "France", troops: "+1", reason: "Before the close" });
  const plan = await mod.must("turn close");
  await mod.must("war declare", { attacker: "France", defender: "Germany", name: "Revanche" });
  await mod.must("nation adjust", { name: "Germany", troops: "-1", reason: "Influenza" });
  await fixWeather(game);
  await mod.must("battle kalranian roll", { attacker: "France 10", defender: "Germany 10" });
  const { report, words } = await game.roll(plan);
  expect(report.afterClose.map(({ by, what }) => `${by} ${what}`)).toEqual([
    `${MOD} changed Revanche`,
    `${MOD} changed Germany`,
    `${MOD} changed wwi.weather`,
    `${MOD} fought #1 by hand`,
  ]);
  expect(words).toContain("after the orders were opened");
});

test("the turn's weather cannot be rolled in hiding, to be revealed only if it suits", async () => {
  const { mod } = await openGame(PLAYED);
  expect((await mod.run("battle wwi weather", { hidden: true })).words).toContain("made in the open");
});

test("a turn that could never end is not closed", async () => {
  const { mod } = await openGame(TWO_NATIONS);
  await mod.must("calendar set", { date: "9999-12-20" });
  expect((await mod.run("turn close")).words).toContain("The calendar runs");
  await mod.must("calendar set", { date: "1914-12-20" });
});

test("an army cannot be named so as to take the place of an enemy's troops", async () => {
  const { as, mod } = await openGame({ ...TWO_NATIONS, Ash: { troops: 900 } });
  const form = (name) => as(BOB).run("army add", { nation: "France", name, holds: "7" });
  expect((await form("Ash 500")).words).toContain("some of Ash's troops");
  await form("Elm 500");
  await mod.must("nation add", { name: "Elm", troops: 900 });
  const { data } = await mod.must("battle kalranian roll", { attacker: "Elm 500; France 9", defender: "Ash 500" });
  expect(data.input.attacker[0]).toEqual({ name: "Elm", troops: 500 });
});

test("tired troops are not rested by being formed into an army", async () => {
  const { as, mod } = await openGame(TWO_NATIONS);
  await mod.must("battle 1965 engage", { attacker: "Germany 9,000 [tier 2]", defender: "France 9,000" });
  for (const reply of [
    await as(BOB).run("army add", { nation: "France", name: "Fresh", holds: "9k" }),
    await as(BOB).run("army edit", { name: "Verdun Corps", holds: "+9k" }),
  ])
    expect(reply.words).toContain("has fought this turn, in #1");
});

test("an owner who moves troops into or out of a moderator's decree is marked, and the moderators are pinged", async () => {
  const { as, mod } = await openGame(TWO_NATIONS);
  await mod.must("setup role", { role: "77" });
  await mod.must("army edit", { name: "First Army", tier: 5 });
  expect((await as(ANN).must("army edit", { name: "First Army", place: "Metz" })).ping).toBeUndefined();
  expect((await as(BOB).must("army disband", { name: "Verdun Corps" })).ping).toBeUndefined();
  for (const reply of [
    await as(ANN).must("army edit", { name: "First Army", holds: "+1k" }),
    await as(ANN).must("army disband", { name: "First Army" }),
  ])
    expect(reply).toMatchObject({ ping: { roles: ["77"] }, words: expect.stringContaining("set its tier") });
});

test("a withdrawal's code gives nothing of its order away", async () => {
  const { as, table } = await openGame(TWO_NATIONS);
  await as(ANN).press(await as(ANN).must(LAND, { ...ASSAULT, title: "Schlieffen" }), "Withdraw");
  const code = proofCode((await table.entries()).at(-1).hash);
  for (const command of ["verify", "log show", "log reveal"])
    expect(JSON.stringify(await as(OTHER_MOD).run(command, { code }))).not.toMatch(/Schlieffen|Verdun|First Army/);
});

test("in 1965 an attacker cannot leave out the works that its target holds, which stay behind if it moves", async () => {
  const game = await openGame({ ...TWO_NATIONS, Germany: { ...TWO_NATIONS.Germany, tier: 2 } });
  const dig = { name: "Verdun Corps", place: "Verdun", fortification: "deep-bunkers" };
  expect((await game.as(BOB).run("army edit", dig)).words).toContain("Only a moderator");
  await game.mod.must("army edit", dig);
  await game.as(ANN).must("order 1965 engage", ASSAULT);
  expect((await game.roll()).battles[0].input.fortification).toBe("deep-bunkers");

  const worksAgainst = async (defender) =>
    (await game.mod.must("odds 1965 engage", { attacker: "Germany", defender })).data.input.fortification;
  expect(await worksAgainst("Verdun Corps 9; France 9")).toBeUndefined();
  await game.as(BOB).must("army edit", { name: "Verdun Corps", place: "Metz" });
  expect(await worksAgainst("Verdun Corps")).toBeUndefined();
});
