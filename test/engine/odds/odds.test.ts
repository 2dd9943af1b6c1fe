import { describe, expect, test, vi } from "vitest";
import { enumerate } from "../../../src/engine/odds/enumerate.ts";
import { oddsOf } from "../../../src/engine/odds/index.ts";
import { marginOf, simulate } from "../../../src/engine/odds/simulate.ts";
import { Refusal } from "../../../src/engine/refusal.ts";
import { declareBattle } from "../../../src/reading/input.ts";
import { kalranian } from "../../../src/rulesets/kalranian/index.ts";
import { wwi } from "../../../src/rulesets/wwi/index.ts";
import { finish, goOn, oddsOfToy, toy, won } from "./toy.ts";

const kalranianRoll = (attacker, defender) => declareBattle(kalranian, kalranian.actions[0], { attacker, defender });
const land = wwi.actions.find(({ id }) => id === "land");

describe("exact odds", () => {
  test.each([
    ["100", "100", 0.5, 0.5],
    ["120", "100", 0.6, 0.4],
    ["140", "100", 0.7, 0.3],
    ["100", "160", 0.2, 0.8],
  ])("Kalranian %s against %s is the d10's share of faces", (ours, theirs, attacker, defender) => {
    const odds = finish(oddsOf(kalranianRoll(ours, theirs)));
    expect(odds).toMatchObject({ exact: true, attacker, defender, runs: 50_000, margin: 0 });
  });

  test("an even Kalranian side loses each percent to 50 in 3 battles of 200, and each above in 1", () => {
    const { losses } = finish(oddsOf(kalranianRoll("100", "100")));
    expect(losses.attacker).toEqual({ least: 1, low: 7, median: 34, high: 80, most: 100 });
  });

  test.each([
    ["100k", 0.2],
    ["150k", 0.49],
    ["200k", 0.74],
    ["300k", 0.92],
  ])("WWI land with %s against 100k is won %d of the time", (troops, attacker) => {
    const odds = finish(oddsOf(declareBattle(wwi, land, { attacker: troops, defender: "100k" })));
    expect(odds).toMatchObject({ exact: true, attacker });
  });

  test("paths of different lengths keep their own weights", () => {
    const odds = oddsOfToy((table) => {
      const first = table.roll(3);
      return first === 1 ? { winner: null } : won(table.roll(first === 2 ? 7 : 10) === 1);
    });
    expect(odds).toMatchObject({ exact: true, runs: 18, attacker: 17 / 210, defender: 123 / 210 });
    expect(odds.results).toContainEqual({ label: "draw", chance: 1 / 3, winner: null });
  });

  test("a rule without dice has one certain result", () => {
    expect(oddsOfToy(() => won(true))).toMatchObject({ exact: true, runs: 1, attacker: 1, defender: 0 });
  });

  test("an enumeration that fails on its very last path reports nothing of itself", () => {
    const rule = (table) => won(table.roll(10) === 10 && table.roll(1_000_000) > 0);
    expect(finish(enumerate(toy(rule)))).toBeUndefined();
    const odds = oddsOfToy(rule);
    expect(odds.exact).toBe(false);
    expect(Math.abs(odds.attacker - 0.1)).toBeLessThan(odds.margin);
  });
});

describe("simulated odds", () => {
  test("fall within their margin of the exact answer as often as they say, and the same each time", () => {
    // All have the same bonus, and each a seed of its own. A true margin misses over 5 of 40 one time in 70.
    const all = Array.from({ length: 40 }, (_, more) => finish(simulate(kalranianRoll(`${1400 + more}`, "1000"))));
    expect(all.filter(({ attacker, margin }) => Math.abs(attacker - 0.7) >= margin).length).toBeLessThanOrEqual(5);
    expect(all.reduce((total, { attacker }) => total + attacker, 0) / all.length).toBeCloseTo(0.7, 2);
    expect(Math.max(...all.map(({ margin }) => margin))).toBeLessThan(0.02);
    expect(finish(simulate(kalranianRoll("1400", "1000")))).toEqual(all[0]);
  });

  test.each([1, 2, 5, 14, 100])("the margin of %d runs covers any true chance 95 times in 100", (runs) => {
    for (let truth = 0.001; truth < 0.5; truth += 0.001) {
      let covered = 0;
      let binomial = (1 - truth) ** runs;
      for (let wins = 0; wins <= runs; wins++) {
        if (Math.abs(wins / runs - truth) <= marginOf(wins / runs, runs)) covered += binomial;
        binomial *= ((runs - wins) / (wins + 1)) * (truth / (1 - truth));
      }
      expect(covered).toBeGreaterThanOrEqual(0.95);
    }
  });

  test("a heavy battle is played fewer times, with a pause after each", () => {
    const work = oddsOf(
      toy((table) => {
        table.work(990_000);
        return won(table.rollMany(10_000, 6)[0] > 3);
      }),
    );
    let pauses = 0;
    let step = work.next();
    for (; !step.done; step = work.next()) pauses += 1;
    expect(step.value.runs).toBe(pauses);
    expect(pauses).toBeLessThan(150);
  });

  test("a battle that never ends is cut off and has no winner", () => {
    const odds = oddsOfToy((table) => {
      for (;;) table.choose(goOn);
    });
    expect(odds).toMatchObject({ exact: false, unfinished: 1, attacker: 0, defender: 0, assumed: ["Fight on"] });
  });
});

test("odds write no words and read each setting once", () => {
  const wording = vi.fn();
  const setting = { key: "toy.needs", default: "5", read: vi.fn(Number) };
  const rule = (table) => {
    table.note(wording);
    table.rollMany(2, 2, wording);
    return won(table.roll(6, wording) >= table.setting(setting));
  };
  expect(oddsOfToy(rule, [setting]).attacker).toBe(1 / 3);
  expect(wording).not.toHaveBeenCalled();
  expect(setting.read).toHaveBeenCalledOnce();
});

test("a rule's refusal passes through", () => {
  const refuse = () => {
    throw new Refusal("No.");
  };
  expect(() => oddsOfToy(refuse)).toThrow(Refusal);
});
