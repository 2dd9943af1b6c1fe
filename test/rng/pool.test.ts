import { expect, test } from "vitest";
import { chiSquaredTail } from "../../src/commands/log/fairness.ts";
import { sum } from "../../src/engine/arithmetic.ts";
import { simulationDice } from "../../src/rng/dice.ts";
import { hash } from "../../src/rng/hash.ts";
import { poolsOf } from "../../src/rng/pool.ts";

const DRAWS = 20_000;

/** The exact chance of each total, built up a die at a time. */
function bruteForce(count, sides, worth) {
  let chances = [1];
  for (let die = 0; die < count; die++) {
    const next = Array(chances.length + sides).fill(0);
    for (let total = 0; total < chances.length; total++) {
      for (let face = 1; face <= sides; face++) next[total + worth(face)] += chances[total] / sides;
    }
    chances = next;
  }
  return chances;
}

test.each([
  ["sum", 300, 6, (face) => face],
  ["sum", 150, 10, (face) => face],
  ["sum", 5, 6, (face) => face],
  ["sum", 18, 6, (face) => face],
  ["sum", 6, 2, (face) => face],
  ["successes", 400, 6, (face) => Number(face >= 4)],
  ["aces", 120, 10, (face) => Number(face === 10)],
  ["ones", 72, 6, (face) => Number(face === 1)],
])("the %s of %dd%d, drawn as a pool, falls as brute force says", (_, count, sides, worth) => {
  const drawPool = poolsOf(simulationDice(hash("pool")));
  const chances = bruteForce(count, sides, worth);
  const seen = chances.map(() => 0);
  let drawn = 0;
  for (let draw = 0; draw < DRAWS; draw++) {
    let total = 0;
    drawPool(count, sides, (face, times) => {
      total += worth(face) * times;
      drawn += times;
    });
    seen[total] += 1;
  }
  const terms = chances.flatMap((chance, total) =>
    chance * DRAWS < 10 ? [] : (seen[total] - chance * DRAWS) ** 2 / (chance * DRAWS),
  );
  expect(drawn).toBe(count * DRAWS);
  expect(chiSquaredTail(sum(terms), terms.length)).toBeGreaterThan(0.001);
});
