// Many turns of random legal orders, in every game, with a map and without.
import { readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { relationsOf } from "../../src/campaign/war/relations.ts";
import { Refusal } from "../../src/engine/refusal.ts";
import { canBeOrdered } from "../../src/engine/ruleset.ts";
import { simulationDice } from "../../src/rng/dice.ts";
import { hash } from "../../src/rng/hash.ts";
import { sealChanges } from "../../src/turns/changes.ts";
import { giveOrder } from "../../src/turns/orders.ts";
import { bodyOf, summaryOf } from "../log/forge.ts";
import { seedSecrets } from "../support/secrets.ts";
import { KINDS, openPosition, standingIn } from "./position.ts";

const NATIONS = ["Ash", "Elm", "Oak", "Yew"];
const LAND = ["Brook", "Crag", "Dale", "Fen", "Glen", "Heath", "Moor", "Nook"];
const SEAS = ["Sound", "Firth"];
const TURNS = 3;

const GAMES = {
  kalranian: { holds: (die) => ({ troops: die(9) ** 5 }) },
  wardice: { holds: (die) => ({ troops: 60 + die(30) ** 2 }), choices: { "retreat-at": "20" } },
  wwi: {
    holds: (die) => ({ troops: die(9) ** 5, units: die(3) === 1 ? { fighters: die(30), zeppelins: die(30) } : {} }),
    choices: { gas: "yes" },
    fleets: true,
  },
  1965: { holds: (die) => ({ troops: die(9) ** 5 }), traits: { tier: "3" } },
  magnitude: {
    holds: (die) => ({ troops: 0, units: { hp: die(3) }, traits: { magnitude: `${die(3)}` } }),
    choices: { degree: "5" },
  },
  kinds: { holds: (die) => ({ troops: 0, units: { infantry: die(12), tanks: die(4) } }), rulebook: KINDS },
};

function randomPosition(game, map, die) {
  const pick = (items) => items[die(items.length) - 1];
  const { holds, traits = {}, fleets, rulebook } = GAMES[game];
  const land = LAND.map((name, index) => [
    name,
    { owner: NATIONS[index % 5] ?? null, neighbours: index ? [LAND[index - 1], LAND[die(index) - 1]] : [] },
  ]);
  const seas = SEAS.map((name, index) => [
    name,
    { sea: true, neighbours: [...LAND.filter(() => die(3) === 1), ...SEAS.slice(0, index)] },
  ]);
  const armies = land.flatMap(([place, { owner }]) =>
    owner ? [1, 2].map(() => ({ nation: owner, place, ...holds(die) })) : [],
  );
  const ships = fleets
    ? NATIONS.map((nation) => ({ nation, place: pick(SEAS), troops: 0, units: { cruisers: die(20) } }))
    : [];
  return {
    game,
    rulebook,
    settings: { "turn.steps": `${die(3)}`, ...(map === "reserves" && { "turn.reserve": "fights" }) },
    wars: [[["Ash", "Oak"], ["Elm"]]],
    reserves: Object.fromEntries(NATIONS.map((name) => [name, holds(die).troops * 3])),
    units: Object.fromEntries(NATIONS.map((name) => [name, holds(die).units])),
    traits: Object.fromEntries(NATIONS.map((name) => [name, traits])),
    places: map === "no map" ? {} : Object.fromEntries([...land, ...seas]),
    armies: Object.fromEntries([...armies, ...ships].map((army, index) => [`Host ${index + 1}`, army])),
  };
}

/** Tries orders at random, and keeps those that are not refused. */
function giveRandomOrders({ chain, ruleset, author }, die) {
  const pick = (items) => items[die(items.length) - 1];
  const { game } = chain;
  const armies = [...game.armies.values()].filter(({ disbanded }) => !disbanded);
  const forces = [
    ...armies.map(({ nation, id }) => ({ nation, army: id })),
    ...[...game.nations.keys()].map((nation) => ({ nation, army: null })),
  ];
  const actions = ruleset.actions.filter((action) => canBeOrdered(ruleset, action));
  const wishes = [];
  for (let tries = 0; tries < 60; tries++) {
    const force = pick(forces);
    const by = {
      ...author(game.nations.get(force.nation).name),
      accepted: { includes: (text) => !text.startsWith("replace") },
    };
    const common = { ...force, ruleset: ruleset.id, choices: GAMES[ruleset.id]?.choices ?? {} };
    const wish = pick([
      ...(game.places.size > 0 ? [1, 2, 3].map(() => ({ ...common, type: "move", to: die(game.places.size) })) : []),
      { ...common, type: "attack", action: pick(actions).id, target: pick(forces) },
      { ...common, type: "attack", action: pick(actions).id, target: pick(forces) },
    ]);
    try {
      if (force.army && die(25) === 1) {
        const grows = {
          type: "edit",
          ...force,
          holds: { troops: { sign: pick(["+", "-"]), count: die(500) }, units: {} },
          traits: {},
        };
        sealChanges(chain, by, [die(3) === 1 ? { type: "disband", ...force } : grows]);
      } else
        wishes.push(
          giveOrder(chain, by, ruleset, die(15) === 1 ? { ...force, type: "hold", choices: {} } : wish).order,
        );
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  }
  return wishes;
}

const EVERY_WAY = Object.keys(GAMES).flatMap((game) => ["a map", "reserves", "no map"].map((map) => [game, map]));

test.each(EVERY_WAY)("turns of %s with %s keep the books, the ground and every order", (id, map) => {
  onTestFinished(seedSecrets());
  let fought = 0;
  for (let season = 0; season < 2; season++) {
    const die = simulationDice(hash(`${id} ${map} ${season}`));
    const position = openPosition(randomPosition(id, map, die));
    const { chain } = position;
    for (let turn = 1; turn <= TURNS; turn++) {
      giveRandomOrders(position, die);
      const [before, from] = [chain.game, chain.added.length];
      position.roll(turn, chain);
      const added = chain.added.slice(from);
      const bodies = (kind) => added.filter((entry) => entry.kind === kind).map(bodyOf);

      const ended = bodies("result").flatMap(({ orders }) => orders);
      expect(ended.toSorted()).toEqual([...before.orders.keys()].toSorted());
      expect(chain.game.orders.size).toBe(0);

      const lost = {};
      for (const { start, outcome } of bodies("step")) {
        for (const side of ["attacker", "defender"]) {
          for (const [index, count] of (outcome.losses?.[side] ?? []).entries()) {
            const { name, units } = start.input[side][index];
            if (!units) lost[name] = (lost[name] ?? 0) + count;
          }
        }
        fought++;
      }
      for (const { id, name, troops } of chain.game.nations.values())
        expect(troops, name).toBe(before.nations.get(id).troops - (lost[name] ?? 0));
      for (const left of Object.values(standingIn(chain.game).reserves)) expect(left).toBeGreaterThanOrEqual(0);

      // Who was friendly is fixed by the wars as they stood once the turn's own were declared.
      const wars = new Map([...before.wars, ...(bodies("roll")[0].ledger?.wars ?? []).map((war) => [war.id, war])]);
      const { friendly } = relationsOf({ ...before, wars });
      for (const { name, nation, place, disbanded } of chain.game.armies.values()) {
        const ground = [...chain.game.places.values()].find((one) => one.name === place);
        if (ground && !ground.sea && !disbanded) expect(friendly(nation, ground.owner), name).toBe(true);
      }
    }
    expect(summaryOf(chain.added).entries).toBe(chain.added.length);
  }
  expect(fought).toBeGreaterThan(3);
});

test("the order in which orders were given changes no ending's chance", () => {
  onTestFinished(seedSecrets());
  const ROLLS = 100;
  const land = (owner, ...neighbours) => ({ owner, neighbours });
  const army = (nation, place) => ({ nation, place, troops: 5000 });
  // Three ties: allies at Crag, strangers at Fen, and enemies across the border of Heath and Moor.
  const given = {
    rulebook: readFileSync(new URL("../fixtures/cases/rulebooks/weight.txt", import.meta.url), "utf8"),
    wars: [[["Ash", "Oak"], ["Elm"]]],
    reserves: { Ash: 0, Elm: 0, Oak: 0, Yew: 0 },
    places: {
      ...{ Brook: land("Ash"), Dale: land("Oak"), Crag: land(null, "Brook", "Dale") },
      ...{ Glen: land("Yew"), Fen: land(null, "Brook", "Glen"), Heath: land("Ash"), Moor: land("Elm", "Heath") },
    },
    armies: {
      ...{ A: army("Ash", "Brook"), B: army("Oak", "Dale"), C: army("Ash", "Brook"), D: army("Yew", "Glen") },
      ...{ E: army("Ash", "Heath"), F: army("Elm", "Moor") },
    },
  };
  const orders = Object.entries({ A: "Crag", B: "Crag", C: "Fen", D: "Fen", E: "Moor", F: "Heath" });

  for (const ordered of [orders, orders.toReversed()]) {
    const { chain, author, ruleset, ids, roll } = openPosition(given);
    for (const [name, to] of ordered) {
      const { nation } = given.armies[name];
      const force = { nation: ids.nations[nation], army: ids.armies[name] };
      giveOrder(chain, author(nation), ruleset, {
        type: "move",
        ...force,
        to: ids.places[to],
        ruleset: "weight",
        choices: {},
      });
    }
    const wins = { Crag: 0, Fen: 0, Heath: 0 };
    for (let seed = 0; seed < ROLLS; seed++) {
      const { game } = roll(seed);
      const { owners } = standingIn(game);
      wins.Crag += Number(owners.Crag === "Ash");
      wins.Fen += Number(owners.Fen === "Ash");
      wins.Heath += Number(game.battles[0].input.attacker[0].name === "Ash");
    }
    // Three standard deviations either side of even.
    for (const [place, count] of Object.entries(wins))
      expect(Math.abs(count - ROLLS / 2), place).toBeLessThanOrEqual(15);
  }
});
