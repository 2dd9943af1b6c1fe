// What the cases do not reach: each game's own terms, fleets, armies on a map, and voids.
import { expect, test } from "vitest";
import { ANN, BOB, CAT, fixWeather, MAP, openFront, openGame } from "./support.ts";

async function openCoast(ash = {}, elm = {}) {
  const side = (owner, armies) => ({
    troops: "100k",
    units: "30 cruisers, 30 fighters, 30 zeppelins, 500 economy",
    owner,
    armies,
  });
  const game = await openGame(
    { Ash: side(ANN, { Lions: { holds: "90k", place: "Brook" }, ...ash }), Elm: side(BOB, elm) },
    {
      game: "wwi",
      wars: [["Ash", "Elm"]],
      places: { ...MAP, Ocean: { sea: true, beside: ["Sound", "Far"] }, Far: { owner: "Ash" } },
    },
  );
  await fixWeather(game, "clear,100,0,yes,75,0,0,0");
  return game;
}

test("a crossing needs a friendly fleet in that sea, which may sail there in the same turn", async () => {
  const { as, roll, standing } = await openCoast({ Armada: { holds: "9 cruisers", place: "Ocean" } });
  await as(ANN).must("move", { force: "Lions", to: "Dale" });
  expect((await roll()).report.lapsed).toMatchObject([{ why: "no friendly fleet held the sea" }]);
  await as(ANN).must("move", { force: "Lions", to: "Dale" });
  await as(ANN).must("move", { force: "Armada", to: "Sound" });
  expect((await roll()).words).toContain("Dale: Ash takes it from Elm, unopposed");
  expect(await standing()).toMatchObject({ Lions: "Dale", Armada: "Sound" });
});

test("a naval order does not skip the search, and ships bombard only what is in reach", async () => {
  const { as, roll } = await openCoast(
    { Armada: { holds: "10 cruisers", place: "Ocean" } },
    { Picket: { holds: "10 cruisers", place: "Sound" } },
  );
  expect((await as(ANN).run("order wwi bomb", { attacker: "Armada", defender: "Elm" })).words).toContain(
    "no land in reach",
  );
  await as(ANN).must("order wwi naval", { attacker: "Armada", defender: "Picket" });
  expect((await roll()).report.lapsed).toMatchObject([{ why: "the two fleets were not in one sea" }]);
  await as(ANN).must("order wwi naval", { attacker: "Armada", defender: "Picket" });
  await as(BOB).must("move", { force: "Picket", to: "Ocean" });
  expect((await roll()).battles).toMatchObject([
    { action: "weather" },
    { action: "search" },
    { action: "naval", input: { attacker: { name: "Ash" } } },
  ]);
});

test("a raid from the air first meets all its target's fighters", async () => {
  const { as, roll, nation } = await openCoast(
    { Airships: { holds: "30 zeppelins", place: "Far" } },
    { Storks: { holds: "10 fighters", place: "Crag" } },
  );
  await as(ANN).must("order wwi bomb", { attacker: "Airships", defender: "Elm" });
  const [, { action, input, outcome }] = (await roll()).battles;
  expect([action, input["attacker-aircraft"], input["defender-aircraft"]]).toEqual([
    "air",
    { zeppelins: 30 },
    { fighters: 30 },
  ]);
  expect((await nation("Elm")).units.economy).toBe(500 - outcome.damage.attacker);
});

test("in WWI opposed attacks are a meeting, with each side's gas and only the modifiers that it can have", async () => {
  const { as, mod, roll } = await openCoast(
    {},
    { Bears: { holds: "80k", place: "Crag", entrenched: true, traits: "modifiers: tanks, fortress" } },
  );
  await mod.must("army edit", { name: "Lions", traits: "modifiers: veterans, river" });
  await as(ANN).must("move", { force: "Lions", to: "Crag" });
  await as(BOB).must("move", { force: "Bears", to: "Brook", choices: "gas" });
  expect((await roll()).battles[1].input).toMatchObject({
    meeting: true,
    gas: "defender",
    "attacker-modifiers": ["veterans", "surprise"],
    "defender-modifiers": ["tanks"],
  });
});

test("in 1965 a crossing is a landing, and a marginal win takes no land", async () => {
  const { as, roll, standing } = await openFront({ lions: { holds: "78k" }, bears: { place: "Dale" } });
  await as(ANN).must("move", { force: "Lions", to: "Dale" });
  const { battles, words } = await roll();
  expect(battles).toMatchObject([{ input: { terrain: ["landing"] }, outcome: { verdict: "attacker-marginal" } }]);
  expect(words).toContain("takes no land");
  expect(await standing()).toMatchObject({ Dale: "Elm", Lions: "Brook", Bears: "Dale" });
});

test("with no map, an overwhelming attack is fought by only ten times the defenders", async () => {
  const { as, roll } = await openFront({ places: undefined, bears: { holds: "100" } });
  await as(ANN).must("order 1965 engage", { attacker: "Lions", defender: "Bears" });
  expect((await roll()).battles[0].input.attacker).toMatchObject([{ troops: 1000 }]);
});

test("with no map, the forces that attack together also defend together", async () => {
  const { as, roll } = await openFront({
    places: undefined,
    lions: { holds: "20k" },
    elm: { armies: { Stags: { holds: "30k" } } },
  });
  await as(ANN).must("order 1965 engage", { attacker: "Lions", defender: "Bears" });
  for (const attacker of ["Bears", "Stags"]) await as(BOB).must("order 1965 engage", { attacker, defender: "Ash" });
  const onBears = (await roll()).battles.find(({ input }) => input.attacker[0].name === "Ash");
  expect(onBears.input.defender.map(({ army }) => army.name)).toEqual(["Bears", "Stags"]);
});

test("on a map an army is formed only on its nation's land, and moves only by an order", async () => {
  const { as } = await openCoast();
  for (const [command, given, why] of [
    ["army add", { nation: "Ash", name: "Hawks", holds: "1k" }, "formed only on Ash's land: Brook or Far"],
    ["army add", { nation: "Ash", name: "Hawks", holds: "1k", place: "Crag" }, "formed only on Ash's land"],
    ["army add", { nation: "Ash", name: "Hawks", holds: "1k", place: "Brok" }, 'Did you mean "Brook"'],
    ["army add", { nation: "Ash", name: "Hawks", holds: "1k", place: "Sound" }, "is a sea"],
    ["army add", { nation: "Ash", name: "Hawks", holds: "1 cruiser", place: "Brook" }, "stands in a sea"],
    ["army add", { nation: "Ash", name: "Hawks", holds: "1k, 1 cruiser", place: "Brook" }, "holds only ships"],
    ["army edit", { name: "Lions", place: "Far" }, "Use /move"],
    ["army edit", { name: "Lions", clear: "place" }, "Use /move"],
    ["move", { force: "Ash 1k", to: "Crag" }, "only armies fight"],
  ]) {
    expect((await as(ANN).run(command, given)).words).toContain(why);
  }
  expect((await as(BOB).must("turn show")).words).toContain("Elm has land and nothing to defend it with");
  expect((await as(ANN).must("turn show")).words).not.toContain("nothing to defend");
});

test("an army on land that is no longer friendly retreats at the roll", async () => {
  const { mod, roll, standing } = await openFront({ wars: [], ash: { alliance: "Pact" }, elm: { alliance: "Pact" } });
  await mod.must("army edit", { name: "Lions", place: "Crag" });
  await mod.must("nation edit", { name: "Elm", clear: "alliance" });
  expect((await roll()).words).toContain("Lions: Crag → Brook");
  expect((await standing()).Lions).toBe("Brook");
});

test("an alliance and other traits go through a spreadsheet and back", async () => {
  const { mod } = await openGame({
    Oak: { troops: 9, owner: CAT, alliance: "Pact", traits: "modifiers: veterans, +1; leadership: 3" },
  });
  const [{ name, data }] = (await mod.must("nation export")).files;
  const other = await openGame({});
  await other.mod.must("nation import", { file: { name, read: async () => data } });
  expect((await other.table.game()).nations.get(1)).toMatchObject({
    alliance: "Pact",
    traits: { modifiers: "veterans, +1", leadership: "3" },
  });
});

test("a void gives back the land and the armies' places with the losses", async () => {
  const { as, mod, roll, standing, army } = await openFront({
    places: { Brook: MAP.Brook, Crag: MAP.Crag },
    bears: { holds: "20k", fortification: "entrenched" },
  });
  const before = await standing();
  await as(ANN).must("move", { force: "Lions", to: "Crag" });
  await roll();
  expect(await standing()).toMatchObject({ Crag: "Ash", Bears: null });
  expect(
    (await mod.run("log amend", { code: "1", option: "defender-factor", value: "9", reason: "Heroes" })).words,
  ).toContain("who holds the land");
  await mod.must("log void", { code: "1", reason: "A slip" });
  expect(await standing()).toEqual(before);
  expect(await army("Bears")).toMatchObject({ troops: 20_000, traits: { fortification: "entrenched" } });
  expect((await mod.must("turn report")).data.report.taken).toEqual([]);
  await roll();
});

test("a void names what has moved since, and leaves the land alone if it goes on", async () => {
  const { as, mod, roll, standing } = await openFront();
  await as(ANN).must("move", { force: "Lions", to: "Crag" });
  await as(ANN).must("move", { force: "Lions", to: "Brook" });
  await roll();
  const asked = await mod.run("log void", { code: "1", reason: "A slip" });
  expect(asked.words).toContain("Lions has moved to Brook since this battle");
  await mod.press(asked, "Void anyway");
  expect(await standing()).toMatchObject({ Crag: "Ash", Bears: "Dale" });
});

test("an amendment that leaves the land as it is keeps the turn's dice and choices", async () => {
  const { as, mod, roll, army } = await openFront();
  await as(ANN).must("move", { force: "Lions", to: "Crag" });
  await roll();
  const before = await army("Bears");
  await mod.must("log amend", { code: "1", option: "attacker-factor", value: "2", reason: "Heroes" });
  expect((await army("Bears")).troops).toBeLessThan(before.troops);
  expect((await mod.must("verify", { code: "1" })).data.verified).toBe(true);
  await roll();
});
