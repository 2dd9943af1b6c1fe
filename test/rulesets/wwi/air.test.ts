import { expect, test } from "vitest";
import { wwiV1 } from "../../../src/rulesets/wwi/index.ts";
import { resolve } from "../../support/rules.ts";
import { fight, NAMES } from "./support.ts";

const air = (attacker, defender, dice, more = {}) =>
  fight("air", { "attacker-aircraft": attacker, "defender-aircraft": defender, ...more }, dice).outcome;

test("fighters fight, the survivors intercept, and what gets through bombs", () => {
  // 25% and 50% of 20 fighters; then 42% of the 10 left, against 30 at 1:3. Only the Zeppelins still make a group.
  expect(air("20 fighters, 20 zeppelins, 10 bombers", "20 fighters", [5, 9, 10, 7])).toEqual({
    winner: "attacker",
    lost: {
      attacker: { fighters: 5, zeppelins: 3, bombers: 1, observers: 0 },
      defender: { fighters: 10, zeppelins: 0, bombers: 0, observers: 0 },
    },
    observing: { attacker: false, defender: false },
    damage: { attacker: 4, defender: 0 },
  });
});

test("each enemy fighter left intercepts one observer, and any others get through", () => {
  expect(air("20 fighters, 2 observers", "3 fighters", [1, 2]).observing.attacker).toBe(true);
  const past = (observers) => air(`${observers} observers`, "1 fighter", [1]);
  expect([past(1).lost.attacker.observers, past(1).observing.attacker]).toEqual([0, false]);
  expect([past(2).lost.attacker.observers, past(2).observing.attacker]).toEqual([0, true]);
});

test("under version 1, one fighter stops a hundred observers", () => {
  const options = { ...NAMES, "attacker-aircraft": "100 observers", "defender-aircraft": "1 fighter" };
  expect(resolve(wwiV1, "air", options, { dice: [1] }).outcome.observing.attacker).toBe(false);
});

test("an unopposed raid rolls only its bombing", () => {
  expect(air("25 zeppelins, 1 observer", "none", [10, 1])).toMatchObject({
    winner: null,
    observing: { attacker: true },
    damage: { attacker: 9 },
  });
});

test("weather blunts both the fighters and the bombing", () => {
  expect(air("20 fighters", "20 fighters, 20 bombers", [9, 1, 2, 7], { weather: "rain" })).toMatchObject({
    lost: { attacker: { fighters: 8 }, defender: { fighters: 1, bombers: 1 } },
    damage: { defender: 3 },
  });
});

test("a raid too small for a roll does no damage, and one with no units is refused", () => {
  const { outcome, report } = fight("bomb", { zeppelins: 9 }, []);
  expect(outcome).toMatchObject({ results: [], damage: 0, leftover: { zeppelins: 9 } });
  expect(report.sections[0].lines).toEqual(["9 Zeppelins"]);
  expect(() => fight("bomb", {})).toThrow("nothing to bomb with");
});

test("a modified roll below 1 does no damage", () => {
  expect(fight("bomb", { destroyers: 60 }, [3, 4, 10]).outcome).toMatchObject({ results: [0, 1, 7], damage: 5 });
});

test("the side that keeps the greater share of its fighters wins, and any fighter beats none", () => {
  expect(air("30 fighters", "20 fighters", [10, 1]).winner).toBe("defender");
  expect(air("1 fighter", "none", []).winner).toBe("attacker");
});
