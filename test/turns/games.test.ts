import { expect, onTestFinished, test } from "vitest";
import { seedSecrets } from "../support/secrets.ts";
import { fileOf } from "../support/table.ts";
import { KINDS } from "./position.ts";
import { ANN, BOB, CAT, DAN, fixWeather, openGame } from "./support.ts";

// Whole games, in which nobody types a number after the set-up. The totals are summed here from the outcomes alone.

const SIDES = ["attacker", "defender"];

/** What the battles took from each nation and army, by its name: troops, and each kind of unit. */
function lossesIn(battles) {
  const lost = {};
  const take = ({ name, army }, kind, count) => {
    for (const holder of army ? [name, army.name] : [name])
      lost[holder] = { ...lost[holder], [kind]: (lost[holder]?.[kind] ?? 0) + count };
  };
  for (const { input, outcome } of battles) {
    for (const side of SIDES) {
      const parties = [input[side] ?? []].flat();
      for (const [place, party] of parties.entries()) take(party, "troops", outcome.losses?.[side][place] ?? 0);
      const units = (outcome.sunk ?? outcome.lost ?? outcome.unitsLost)?.[side] ?? {};
      for (const [kind, count] of Object.entries(units)) take(parties[0], kind, count);
    }
    if (typeof outcome.damage === "number") take({ name: input.defender.name }, "economy", outcome.damage);
  }
  return lost;
}

/** Notes what everyone holds now, and gives the check that they later hold that less `lost`. */
async function holdings(game, nations, armies) {
  // One that has lost everything is disbanded, and no command shows it.
  const onFile = async (name) => [...(await game.table.game()).armies.values()].find((army) => army.name === name);
  const look = () => Promise.all([...nations.map(game.nation), ...armies.map(onFile)]);
  const before = await look();
  return async (lost, returned = {}) => {
    for (const [place, { name, troops, units }] of (await look()).entries()) {
      const had = before[place];
      expect(troops, name).toBe(had.troops - (lost[name]?.troops ?? 0) + (returned[name] ?? 0));
      for (const [kind, count] of Object.entries(had.units))
        expect(units[kind] ?? 0, `${name} ${kind}`).toBe(count - (lost[name]?.[kind] ?? 0));
    }
  };
}

test("three turns of the Great War", async () => {
  onTestFinished(seedSecrets());
  const game = await openGame(
    {
      Germany: {
        troops: "900k",
        owner: ANN,
        units: "12 battleships, 30 fighters, 40 observers, 40 zeppelins",
        armies: {
          "First Army": { holds: "400k" },
          "Eighth Army": { holds: "300k" },
          "High Seas Fleet": { holds: "12 battleships", place: "North Sea" },
          Jasta: { holds: "30 fighters, 40 observers" },
          Airships: { holds: "40 zeppelins" },
        },
      },
      France: {
        troops: "800k",
        owner: BOB,
        units: "10 fighters",
        armies: { "Verdun Corps": { holds: "350k", entrenched: true }, Storks: { holds: "10 fighters" } },
      },
      Britain: {
        troops: "300k",
        owner: CAT,
        units: "14 battleships, 500 economy",
        armies: { "Grand Fleet": { holds: "14 battleships", place: "north sea" } },
      },
      Russia: { troops: "1m", owner: DAN, armies: { Steamroller: { holds: "350k" } } },
    },
    { length: "3 months" },
  );
  // Clear skies, in which fleets always find each other.
  await fixWeather(game, "clear,100,0,yes,75,0,0,0");
  const armies = [
    "First Army",
    "Eighth Army",
    "High Seas Fleet",
    "Jasta",
    "Verdun Corps",
    "Storks",
    "Grand Fleet",
    "Steamroller",
  ];
  const expectHoldings = await holdings(game, ["Germany", "France", "Britain", "Russia"], armies);
  const order = (member, action, attacker, defender) =>
    game.as(member).must(`order wwi ${action}`, { attacker, defender });
  await game.mod.must("war declare", { attacker: "Germany", defender: "France; Britain; Russia" });

  await order(ANN, "land", "First Army", "Verdun Corps");
  await order(ANN, "air", "Jasta", "Storks");
  const first = await game.roll();
  expect(first.battles.map(({ action }) => action)).toEqual(["weather", "air", "search", "naval", "land"]);
  const [, , search, naval, land] = first.battles;
  expect(search.input.weeks).toBe(13);
  expect([naval.input.advantage ?? null, naval.input.light]).toEqual([search.outcome.advantage, search.outcome.light]);
  expect(land.input).toMatchObject({
    weather: "clear",
    "attacker-modifiers": ["surprise", "observers"],
    "defender-modifiers": ["entrenched"],
  });

  await game.as(CAT).must("army edit", { name: "Grand Fleet", place: "Scapa Flow" });
  await order(ANN, "land", "Eighth Army", "Steamroller");
  await order(DAN, "land", "Steamroller", "Eighth Army");
  await order(ANN, "bomb", "Airships", "Britain");
  const second = await game.roll();
  expect(second.battles.map(({ action }) => action)).toEqual(["weather", "bomb", "land"]);
  expect(second.battles[2].input.meeting).toBe(true);
  expect(second.battles[2].input["attacker-modifiers"]).toBeUndefined();
  const { returning } = land.outcome;
  expect(second.report.nations).toEqual(
    expect.arrayContaining([expect.objectContaining({ name: "France", returned: returning.defender })]),
  );

  await order(BOB, "land", "France", "First Army");
  const third = await game.roll();
  expect(third.report).toMatchObject({
    turn: 3,
    date: "1915-02-01",
    lapsed: [],
    next: { turn: 4, date: "1915-05-01" },
  });

  const returned = {};
  for (const { input, outcome } of [land, second.battles[2]]) {
    for (const side of SIDES)
      returned[input[side][0].name] = (returned[input[side][0].name] ?? 0) + outcome.returning[side];
  }
  await expectHoldings(lossesIn([first, second, third].flatMap(({ battles }) => battles)), returned);
  for (const { name, lost } of first.report.nations) expect(lost.troops).toBe(lossesIn(first.battles)[name].troops);
});

test("three turns of 1965", async () => {
  const game = await openGame(
    {
      "United States": {
        troops: "200k",
        owner: ANN,
        armies: { Marines: { holds: "100k" }, Cavalry: { holds: "90k" } },
      },
      "North Vietnam": { troops: "300k", owner: BOB, morale: "popular, homes", armies: { Regulars: { holds: "40k" } } },
      Australia: { troops: "90k", owner: CAT },
      China: { troops: "500k", owner: DAN, armies: { Volunteers: { holds: "60k", tier: 2 } } },
    },
    {
      wars: [
        ["United States", "North Vietnam"],
        ["China", "Australia"],
      ],
    },
  );
  await game.mod.must("nation edit", { name: "North Vietnam", traits: "terrain: jungle" });
  const expectHoldings = await holdings(
    game,
    ["United States", "North Vietnam", "Australia", "China"],
    ["Marines", "Cavalry", "Regulars", "Volunteers"],
  );
  const battles = [];
  for (let turn = 1; turn <= 3; turn++) {
    for (const [member, attacker, defender] of [
      [ANN, "Marines", "Regulars"],
      [ANN, "Cavalry", "Regulars"],
      [DAN, "Volunteers", "Australia"],
    ]) {
      await game.as(member).must("order 1965 engage", { attacker, defender });
    }
    const rolled = (await game.roll()).battles;
    const [onRegulars] = rolled.filter(({ input }) => input.defender[0].army?.name === "Regulars");
    expect(onRegulars.input.attacker.map(({ army }) => army.name)).toEqual(["Marines", "Cavalry"]);
    expect(onRegulars.input.terrain).toEqual(["jungle"]);
    battles.push(...rolled);
  }
  expect(battles.length).toBeGreaterThan(3);
  await expectHoldings(lossesIn(battles));
});

test("three turns of a server's own rulebook, with its units", async () => {
  const game = await openGame({});
  await game.mod.press(await game.mod.must("rulebook add", { file: fileOf(KINDS, "kinds.txt") }), "Add");
  const owners = { Ash: ANN, Elm: BOB, Oak: CAT, Yew: DAN };
  for (const [name, owner] of Object.entries(owners)) {
    await game.mod.must("nation add", { name, owner, troops: 0, units: "90 infantry, 20 tanks" });
    await game.as(owner).must("army add", { nation: name, name: `${name} Host`, holds: "60 infantry, 12 tanks" });
  }
  const nations = Object.keys(owners);
  const expectHoldings = await holdings(
    game,
    nations,
    nations.map((name) => `${name} Host`),
  );
  await game.mod.must("war declare", { attacker: "Ash; Oak", defender: "Elm; Yew" });
  const battles = [];
  for (let turn = 1; turn <= 3; turn++) {
    await game.as(ANN).must("order kinds roll", { attacker: "Ash Host", defender: "Elm Host" });
    await game.as(DAN).must("order kinds roll", { attacker: "Yew Host", defender: "Oak Host" });
    battles.push(...(await game.roll()).battles);
  }
  expect(battles).toHaveLength(6);
  const lost = lossesIn(battles);
  await expectHoldings(
    Object.fromEntries(Object.entries(lost).map(([name, { troops: _, ...units }]) => [name, units])),
  );
});
