import { expect, test } from "vitest";
import { oddsOf } from "../../../src/engine/odds/index.ts";
import { play } from "../../../src/engine/play.ts";
import { declareBattle } from "../../../src/reading/input.ts";
import { simulationDice } from "../../../src/rng/dice.ts";
import { hash } from "../../../src/rng/hash.ts";
import { kalranian } from "../../../src/rulesets/kalranian/index.ts";
import { language } from "../../../src/rulesets/rulebook/index.ts";
import { wwi } from "../../../src/rulesets/wwi/index.ts";
import { rulebookIn } from "./support.ts";

const BATTLES = 10_000;
const ourKalranian = language.compile(language.starters.find(({ id }) => id === "kalranian").text);

/** The inputs on which two games differ in their dice, winner or losses. */
function disagreements(builtIn, actionId, own, inputFor) {
  const pick = simulationDice(hash(actionId));
  const actions = [builtIn.actions.find(({ id }) => id === actionId), own.actions[0]];
  const battles = [builtIn, own].map((ruleset, index) =>
    declareBattle(ruleset, actions[index], actions[index].examples[0]),
  );
  const winners = new Set();
  const differing = Array.from({ length: BATTLES }, (_, number) => ({ number, input: inputFor(pick) })).filter(
    ({ number, input }) => {
      const seed = hash(String(number));
      const [theirs, ours] = battles.map((battle) => {
        const { rolls, outcome } = play({ ...battle, input }, [{ dice: simulationDice(seed) }], true);
        winners.add(outcome.winner);
        return JSON.stringify([rolls, outcome.winner, outcome.losses]);
      });
      return theirs !== ours;
    },
  );
  expect([...winners]).toEqual(expect.arrayContaining(["attacker", "defender"]));
  return differing;
}

/** Small multiples of one size, so that the edges of bands and columns come up often. */
function forces(pick, allies) {
  const size = 10 ** (pick(7) - 1);
  const side = (name) =>
    Array.from({ length: pick(allies) }, (_, ally) => ({ name: name + ally, troops: size * pick(20) + pick(2) - 1 }));
  return { attacker: side("Kest"), defender: side("Yarrow") };
}

test("Kalranian as a rulebook agrees with the built-in game on 10,000 battles", () => {
  expect(disagreements(kalranian, "roll", ourKalranian, (pick) => forces(pick, 1))).toEqual([]);
});

test("WWI land as a rulebook agrees with the built-in game on 10,000 battles", () => {
  const inputFor = (pick) => {
    const some = () => ["surprise", "artillery", "veterans", "green", "unsupplied"].filter(() => pick(4) === 1);
    const weather = ["clear", "overcast", "rain", "fog", "snow", "storm"][pick(6) - 1];
    return {
      ...forces(pick, 3),
      "attacker-modifiers": some(),
      "defender-modifiers": some(),
      meeting: pick(4) === 1,
      weather,
    };
  };
  expect(disagreements(wwi, "land", language.compile(rulebookIn("trenches.txt")), inputFor)).toEqual([]);
});

function odds(ruleset, options) {
  const work = oddsOf(declareBattle(ruleset, ruleset.actions[0], options));
  for (let step = work.next(); ; step = work.next()) if (step.done) return step.value;
}

test("one round of Risk, three dice against two, falls 2,890, 2,611 and 2,275 ways in 7,776", () => {
  const throwOnce = rulebookIn("three-against-two.txt").replace(/if defender.troops = 0\n.*$/s, "");
  const verdicts = 'if beaten = 2\ndraw "two"\notherwise if beaten = 1\ndraw "one"\notherwise\ndraw "none"\nend';
  const { exact, results } = odds(language.compile(throwOnce + verdicts), { attacker: "3", defender: "2", throws: 1 });
  expect(exact).toBe(true);
  expect(results.map(({ label, chance }) => [label, chance])).toEqual([
    ["two", 2890 / 7776],
    ["one", 2611 / 7776],
    ["none", 2275 / 7776],
  ]);
});

test("odds are charged for steps, so a game with few dice and much work is simulated", () => {
  const busy = (sums) => language.compile(`rulebook 1: Slog\nx = d200 + d100 + if(no, 0${"+0".repeat(sums)}, 0)`);
  const forces = { attacker: "3", defender: "2" };
  expect([1, 9000].map((sums) => odds(busy(sums), forces).exact)).toEqual([true, false]);
});
