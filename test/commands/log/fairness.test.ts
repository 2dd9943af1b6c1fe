import { expect, test } from "vitest";
import { chiSquaredTail, recordOf, worstOf } from "../../../src/commands/log/fairness.ts";
import { simulationDice } from "../../../src/rng/dice.ts";
import { hash } from "../../../src/rng/hash.ts";

test.each([
  [0, 5, 1],
  [3.8415, 1, 0.05],
  [9.2103, 2, 0.01],
  [16.919, 9, 0.05],
  [27.877, 9, 0.001],
  [123.225, 99, 0.05],
  [10 ** 9, 99, 0],
])("chi-squared of %d on %d degrees has the tabulated tail %d", (statistic, freedom, tail) => {
  expect(chiSquaredTail(statistic, freedom)).toBeCloseTo(tail, 5);
});

test("faces are pooled when rolls are few, and not judged when too few", () => {
  expect(recordOf([2, 2, 2, 2, 2, 0, 0, 0, 0, 0]).chance).toBeCloseTo(0.001565, 5);
  expect(recordOf([9, 0, 0, 0, 0, 0]).chance).toBeNull();
});

test("fair dice of several kinds are called uneven about one time in twenty", () => {
  const dice = simulationDice(hash("fairness"));
  const rolled = (sides) => {
    const counts = new Array(sides).fill(0);
    for (let roll = 0; roll < 120; roll++) counts[dice(sides) - 1] += 1;
    return recordOf(counts);
  };
  const servers = Array.from({ length: 2000 }, () => worstOf([6, 10, 50, 100].map(rolled)));
  const alarms = servers.filter(({ chance }) => chance < 0.05).length;
  expect(alarms).toBeGreaterThan(65);
  expect(alarms).toBeLessThan(135);
});
