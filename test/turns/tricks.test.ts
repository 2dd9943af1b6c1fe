// Ways to win unfairly, each played through the real commands.
import { expect, test } from "vitest";
import { fileOf, OTHER_MOD } from "../support/table.ts";
import { ANN, AT_WAR, BOB, CAT, fixWeather, MAP, openFront, openGame, TWO_NATIONS } from "./support.ts";

const LAND = "order wwi land";
const ASSAULT = { attacker: "First Army", defender: "Verdun Corps" };
const ASH_AND_ELM = { wars: [["Ash", "Elm"]] };

test("five orders of one man each cost their target nothing", async () => {
  const { as, roll, army } = await openGame(TWO_NATIONS, AT_WAR);
  for (let order = 0; order < 5; order++)
    await as(ANN).must("order kalranian roll", { ...ASSAULT, attacker: "Germany 1" });
  const { battles, report } = await roll();
  expect(battles).toEqual([]);
  expect(report.lapsed).toMatchObject(Array(5).fill({ why: "called off, as far too weak" }));
  expect((await army("Verdun Corps")).troops).toBe(300_000);
});

test("in Kalranian a small attack meets only as many as earn the full bonus", async () => {
  const { as, roll } = await openGame(TWO_NATIONS, AT_WAR);
  await as(ANN).must("order kalranian roll", { ...ASSAULT, attacker: "Germany 30k" });
  expect((await roll()).battles).toMatchObject([{ input: { defender: [{ troops: 48_000 }] }, outcome: { bonus: 60 } }]);
});

test("disbanding and re-forming the target dodges no attack", async () => {
  const { as, roll, army } = await openGame(TWO_NATIONS, AT_WAR);
  await as(ANN).must(LAND, ASSAULT);
  expect((await as(BOB).must("army disband", { name: "Verdun Corps" })).private).toBe(true);
  await as(BOB).must("army add", { nation: "France", name: "Phoenix", holds: "300k" });
  const { battles, words } = await roll();
  expect(battles.at(-1).input.defender).toMatchObject([{ troops: 300_000, army: { name: "Verdun Corps" } }]);
  expect(words).toContain("France disbands Verdun Corps");
  expect((await army("Phoenix")).troops).toBe(300_000);
});

test("a newcomer who forms an army at once neither dodges an attack on the reserve nor sends its troops twice", async () => {
  const { as, roll } = await openGame(TWO_NATIONS, AT_WAR);
  await as(ANN).must(LAND, { attacker: "Germany 400k", defender: "France" });
  const runaways = (nation, holds) => ({ nation, name: `${nation}'s Runaways`, holds });
  expect((await as(ANN).run("army add", runaways("Germany", "400k"))).words).toContain("leave only 100,000");
  await as(BOB).must("army add", runaways("France", "499,999"));
  expect((await roll()).battles[1].input.defender).toMatchObject([{ troops: 1 }, { troops: 499_999 }]);
});

test("an army over War Dice's limit fights with the most that the game allows", async () => {
  const { as, mod } = await openGame(
    {
      Ash: { troops: "900k", owner: ANN },
      Elm: { troops: "2m", owner: BOB, armies: { Horde: { holds: "1,000,001" } } },
    },
    ASH_AND_ELM,
  );
  await as(ANN).must("order wardice fight", { attacker: "Ash 100,000", defender: "Horde", "retreat-at": 1 });
  await mod.press(await mod.must("turn close"), "Roll all");
  expect((await mod.must("log show", { code: "1" })).data.input.defender).toMatchObject([{ troops: 1_000_000 }]);
});

test("an army too large for a rulebook's dice is fought all the same, with both sides halved", async () => {
  const game = await openGame(
    { Ash: { troops: "150k", owner: ANN }, Elm: { troops: "300k", owner: BOB } },
    ASH_AND_ELM,
  );
  const text = "rulebook 1: Buckets\neach loses count(dice(troops, 6) >= 6)\nattacker wins";
  await game.mod.press(await game.mod.must("rulebook add", { file: fileOf(text, "buckets.txt") }), "Add");
  await game.as(ANN).must("order buckets roll", { attacker: "Ash", defender: "Elm" });
  await game.mod.press(await game.mod.must("turn close"), "Roll all");
  const { input, outcome } = (await game.mod.must("log show", { code: "1" })).data;
  expect(outcome.winner).toBe("attacker");
  expect(input.defender[0].troops / input.attacker[0].troops).toBeCloseTo(2);
});

test("two allies who order the same attack fight one battle, and win it together", async () => {
  const host = (owner, holds, place, name) => ({
    troops: "100k",
    tier: 3,
    owner,
    armies: { [name]: { holds, place } },
  });
  const { as, roll, standing } = await openGame(
    {
      Ash: host(ANN, "30k", "Brook", "Lions"),
      Elm: host(BOB, "40k", "Crag", "Bears"),
      Oak: host(CAT, "31k", "Dale", "Hawks"),
    },
    { game: "1965", wars: [["Ash; Oak", "Elm"]], places: { ...MAP, Dale: { owner: "Oak", beside: ["Crag"] } } },
  );
  await as(ANN).must("move", { force: "Lions", to: "Crag" });
  await as(CAT).must("order 1965 engage", { attacker: "Hawks", defender: "Bears" });
  expect((await roll()).battles).toHaveLength(1);
  expect(await standing()).toMatchObject({ Crag: "Oak", Lions: "Crag", Hawks: "Crag", Bears: null });
});

test("the attacker sets no terms and picks no defenders, and the defender's own traits count", async () => {
  const { as, mod, roll } = await openFront({
    places: { ...MAP, Crag: { ...MAP.Crag, traits: { terrain: "hills" } } },
    bears: { traits: "factor: 1.5; fort-capacity: 40k", fortification: "bunkers" },
    elm: { armies: { Stags: { holds: "1k", place: "Crag" } } },
  });
  await mod.must("nation add", { name: "Spain", troops: "1m" });
  for (const [given, why] of [
    [{ "attacker-factor": 100 }, "no option"],
    [{ terrain: "open" }, "no option"],
    [{ attacker: "Lions [tier 1]" }, "Leave out the brackets"],
    [{ defender: "Bears; Spain" }, "one force and one target"],
  ]) {
    expect(
      (await as(ANN).run("order 1965 engage", { attacker: "Lions", defender: "Bears", ...given })).words,
    ).toContain(why);
  }
  expect((await as(ANN).run("move", { force: "Lions", to: "Crag", choices: "factor: 100" })).words).toContain(
    "has no choices",
  );
  expect((await as(ANN).run("army edit", { name: "Lions", traits: "factor: 100" })).words).toContain(
    "Only a moderator",
  );
  await as(ANN).must("order 1965 engage", { attacker: "Lions", defender: "Stags" });
  expect((await roll()).battles[0].input).toMatchObject({
    defender: [{ army: { name: "Bears" } }, { army: { name: "Stags" } }],
    terrain: ["hills"],
    fortification: "bunkers",
    "fort-capacity": 40_000,
    "defender-factor": 1.5,
  });
});

test("a War Dice fight needs no answer: it is played to its end, by each side's choices", async () => {
  const { as, roll } = await openGame(
    { Ash: { troops: 2500, owner: ANN }, Elm: { troops: 2500, owner: BOB } },
    ASH_AND_ELM,
  );
  await as(ANN).must("order wardice fight", { attacker: "Ash", defender: "Elm", "retreat-at": 100 });
  await as(BOB).must("hold", { force: "Elm", choices: "retreat-at: 1; spends: rate" });
  const { battles, report } = await roll();
  expect(battles).toMatchObject([
    { input: { "defender-spends": "rate" }, unattended: { choices: { defender: { "retreat-at": "1" } } } },
  ]);
  expect(report.battles).toMatchObject([{ state: "done" }]);
});

test("84 one-ship fleets search once, and share their losses", async () => {
  const fleets = (name) =>
    Object.fromEntries(
      Array.from({ length: 42 }, (_, index) => [`${name} ${index + 1}th`, { holds: "1 cruiser", place: "North Sea" }]),
    );
  const game = await openGame(
    {
      Ash: { units: "42 cruisers", owner: ANN, armies: fleets("Ash's") },
      Elm: { units: "42 cruisers", owner: BOB, armies: fleets("Elm's") },
    },
    ASH_AND_ELM,
  );
  await fixWeather(game, "clear,100,0,yes,75,0,0,0");
  const { battles } = await game.roll();
  expect(battles.map(({ action }) => action)).toEqual(["weather", "search", "naval"]);
  const { input, outcome } = battles[2];
  expect(input["defender-ships"]).toEqual({ cruisers: 42 });
  const { armies } = await game.table.game();
  const afloat = [...armies.values()].filter(({ disbanded }) => !disbanded);
  expect(afloat).toHaveLength(84 - outcome.sunk.attacker.cruisers - outcome.sunk.defender.cruisers);
  expect(afloat.every(({ units }) => units.cruisers === 1)).toBe(true);
  expect((await game.mod.must("verify", { code: "3" })).data.verified).toBe(true);
});

test("a moderator who has read the plan can change nothing before the roll", async () => {
  const { as, mod, roll, standing, table } = await openFront({ elm: { owner: OTHER_MOD } });
  const elm = as(OTHER_MOD);
  await mod.must("battle 1965 engage", { attacker: "Ash 10", defender: "Elm 10" });
  const order = await as(ANN).must("move", { force: "Lions", to: "Crag" });
  const plan = await elm.must("turn close");
  const rulebook = await mod.must("rulebook add", { file: fileOf("rulebook 1: Mine\ndefender wins", "mine.txt") });
  const before = await table.entries();
  for (const reply of [
    await elm.run("nation edit", { name: "Elm", morale: "revered, homes" }),
    await elm.run("nation adjust", { name: "Ash", troops: "-99k", reason: "Plague" }),
    await elm.run("army edit", { name: "Lions", holds: "1" }),
    await elm.run("army edit", { name: "Bears", holds: "+50k" }),
    await elm.run("war peace", { war: "1" }),
    await elm.run("setup rule", { setting: "turn.mismatch", value: "1" }),
    await elm.run("setup rulesets", { rulesets: "wwi" }),
    await elm.run("battle 1965 engage", { attacker: "Elm 60k", defender: "Lions" }),
    await elm.run("battle 1965 engage", { attacker: "China 9", defender: "India 9" }),
    await elm.run("calendar advance"),
    await elm.run("move", { force: "Bears", to: "Dale" }),
    await mod.run("log void", { code: "1", reason: "A slip" }),
    await mod.press(rulebook, "Add"),
    await as(ANN).press(order, "Withdraw"),
  ]) {
    expect(reply.words).toContain("Turn 1 is closed");
  }
  expect(await table.entries()).toEqual(before);
  await roll(plan);
  expect((await standing()).Crag).toBe("Ash");
});

test("a decline by a moderator who plays waits for approval, and expires at Roll all", async () => {
  const { as, mod, roll, standing } = await openFront({ elm: { owner: OTHER_MOD } });
  const elm = as(OTHER_MOD);
  const propose = async () => {
    await as(ANN).must("move", { force: "Lions", to: "Crag" });
    const plan = await elm.must("turn close");
    return elm.submit(await elm.press(plan, String(plan.data.plan[0].seq)), { reason: "Too rude" });
  };
  const approved = await propose();
  for (const member of [OTHER_MOD, CAT]) expect((await as(member).press(approved, "Approve")).refused).toBe(true);
  expect((await as(ANN).press(approved, "Approve")).refused).toBeUndefined();
  expect((await roll()).battles).toEqual([]);

  const expired = await propose();
  await roll();
  expect((await standing()).Crag).toBe("Ash");
  expect((await mod.press(expired, "Approve")).words).toContain("the order stood");
});

test("a moderator who plays cannot void the weather alone, nor seize a rival's nation to drop its orders", async () => {
  const { as, mod, roll, nation } = await openGame(
    { ...TWO_NATIONS, France: { ...TWO_NATIONS.France, owner: OTHER_MOD } },
    AT_WAR,
  );
  const france = as(OTHER_MOD);
  await mod.must("battle wwi weather");
  expect((await france.must("log void", { code: "1", reason: "Wet" })).data.waiting).toBe(true);

  await as(ANN).must(LAND, ASSAULT);
  const sheet = fileOf(`name,troops,owner\nGermany,900000,<@${CAT}>\n`);
  const imported = await france.run("nation import", { file: sheet });
  expect((imported.refused ? imported : await france.press(imported, "Import")).words).toContain(
    "waits for the end of the turn",
  );
  expect((await france.must("nation edit", { name: "Germany", owner: CAT })).words).toContain(
    "takes effect when the turn ends",
  );
  expect((await france.must("army edit", { name: "Verdun Corps", traits: "modifiers: fortress" })).private).toBe(true);
  expect((await roll()).battles).toMatchObject([{ input: { "defender-modifiers": ["entrenched"] } }]);
  expect((await nation("Germany")).owner).toBe(CAT);
});

test("a halted army attacks no more that turn, and a beaten one loses its trenches", async () => {
  const { as, roll, army } = await openFront({ lions: { holds: "20k", fortification: "entrenched" } });
  await as(ANN).must("move", { force: "Lions", to: "Crag" });
  await as(ANN).must("move", { force: "Lions", to: "Dale" });
  const { battles, report } = await roll();
  expect(battles).toMatchObject([{ outcome: { verdict: "defender-halts" } }]);
  expect(report.lapsed).toEqual([{ what: "Lions (Ash) → Dale, step 2", why: "it had been beaten" }]);
  expect((await army("Lions")).traits).toEqual({});

  const routed = await openGame(
    {
      ...TWO_NATIONS,
      France: {
        ...TWO_NATIONS.France,
        armies: { "Verdun Corps": { holds: "40k", entrenched: true, traits: "modifiers: -20" } },
      },
    },
    AT_WAR,
  );
  await routed.as(ANN).must(LAND, ASSAULT);
  expect((await routed.roll()).battles.at(-1).outcome.winner).toBe("attacker");
  expect([...(await routed.table.game()).armies.values()].at(-1).traits).toEqual({ modifiers: "-20" });
});

test("trenches take hold only once an army has held all turn", async () => {
  const { as, roll, army } = await openGame(TWO_NATIONS, AT_WAR);
  await as(ANN).must("army edit", { name: "First Army", entrenched: true });
  await as(ANN).must(LAND, ASSAULT);
  expect((await roll()).report.lapsed).toMatchObject([{ why: "it did not hold all turn" }]);
  await as(ANN).must("hold", { force: "First Army", choices: "entrenched" });
  expect((await army("First Army")).traits).toEqual({});
  await roll();
  expect((await army("First Army")).traits).toEqual({ entrenched: "yes" });
});

test("troops cannot cross the map by leaving one army and joining another in the same turn", async () => {
  const { as, roll, army, mod } = await openFront({ elm: { troops: "30k" } });
  await roll();
  await as(BOB).must("army disband", { name: "Bears" });
  await mod.must("nation adjust", { name: "Elm", troops: "+1k", reason: "Recruits" });
  await as(BOB).must("army add", { nation: "Elm", name: "Stags", holds: "1k", place: "Dale" });
  await mod.must("nation adjust", { name: "Elm", troops: "-1k", reason: "Deserters" });
  expect((await roll()).report.lapsed).toMatchObject([{ why: "the reserve had nothing left for it" }]);
  await as(BOB).must("army add", { nation: "Elm", name: "Wolves", holds: "30k", place: "Dale" });
  await roll();
  expect((await army("Wolves")).troops).toBe(30_000);
});

test("an owner can refill an army that has a moderator's trait, and neither swell it nor shed the trait", async () => {
  const { as, mod, roll, army } = await openFront({ lions: { tier: 2 }, places: undefined });
  for (const reply of [
    await as(ANN).run("army edit", { name: "Lions", holds: "+1" }),
    await as(ANN).run("army edit", { name: "Lions", holds: "-1" }),
    await as(ANN).run("army disband", { name: "Lions" }),
  ]) {
    expect(reply.words).toContain("set Lions's tier when it had 50,000");
  }
  await mod.must("battle 1965 engage", { attacker: "Lions", defender: "Bears" });
  await roll();
  const short = 50_000 - (await army("Lions")).troops;
  for (let twice = 0; twice < 2; twice++) await as(ANN).must("army edit", { name: "Lions", holds: `+${short}` });
  await roll();
  expect((await army("Lions")).troops).toBe(50_000);
});

test("the turn's weather cannot be rolled in hiding, to be revealed only if it suits", async () => {
  const { mod } = await openGame(TWO_NATIONS);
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
  ]) {
    expect(reply.words).toContain("has fought this turn, in #1");
  }
});
