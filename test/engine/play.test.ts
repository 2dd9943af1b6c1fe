import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { percentOf, shareOut, sum } from "../../src/engine/arithmetic.ts";
import { playDictated } from "../../src/engine/practice.ts";
import { choiceSetting } from "../../src/reading/choice-setting.ts";
import { flag, integer } from "../../src/reading/fields.ts";
import { readInput } from "../../src/reading/input.ts";

const battleOf = (resolve) => ({ ruleset: { id: "test" }, action: { id: "rule", resolve }, input: {}, settings: {} });
const question = { prompt: "Again?", options: [{ id: "yes", label: "Yes", side: "both" }], default: "yes" };
const silent = () => "";

describe("the table", () => {
  const twoSteps = battleOf((_, table) => ({
    first: table.roll(6, silent),
    answer: table.choose(question),
    second: table.roll(8, silent),
  }));

  test("an unanswered question ends the step, with no outcome", () => {
    expect(playDictated(twoSteps, [3])).toMatchObject({ outcome: null, question, rolls: [{ sides: 6, faces: [3] }] });
  });

  test("a step's rolls are its own, while the trail holds every step's", () => {
    const { rolls, trail, outcome } = playDictated(twoSteps, [3, 7], ["yes"]);
    expect(outcome).toEqual({ first: 3, answer: "yes", second: 7 });
    expect(rolls).toEqual([{ sides: 8, faces: [7] }]);
    expect(trail.map(({ type }) => type)).toEqual(["roll", "answer", "roll"]);
  });

  test("an answer that was not offered, or not needed, is refused", () => {
    expect(() => playDictated(twoSteps, [3, 7], ["no"])).toThrow('"no" is not an answer here. Choose yes.');
    expect(() => playDictated(twoSteps, [3, 7], ["yes", "yes"])).toThrow("1 answer unused");
  });

  test.each([
    ["returns", () => ({})],
    ["rolls on", (table) => ({ face: table.roll(6, silent) })],
  ])("a rule that swallows the pause and %s fails loudly", (_, carryOn) => {
    const swallowing = battleOf((_, table) => {
      try {
        return { answer: table.choose(question) };
      } catch {
        return carryOn(table);
      }
    });
    expect(() => playDictated(swallowing, [1])).toThrow("caught the pause");
  });

  test("a rule that sorts its dice does not reorder the record", () => {
    const sorting = battleOf((_, table) => ({ sorted: table.rollMany(3, 6, silent).sort() }));
    expect(playDictated(sorting, [5, 1, 3]).rolls).toEqual([{ sides: 6, faces: [5, 1, 3] }]);
  });

  test("a setting that the battle did not record cannot be read", () => {
    const unlisted = choiceSetting({ key: "test.x", description: "", choices: { a: "" }, default: "a" });
    const reading = battleOf((_, table) => ({ value: table.setting(unlisted) }));
    expect(() => playDictated(reading, [])).toThrow("not among those in force");
  });
});

describe("options", () => {
  const schema = z.object({ quick: flag("").optional(), level: integer("", { min: 2, max: 2000 }).optional() });

  test('"false" is false, and an unknown word is neither', () => {
    expect(readInput(schema, { quick: "false" })).toEqual({ quick: false });
    expect(() => readInput(schema, { quick: "maybe" })).toThrow('quick "maybe": It must be true or false.');
  });

  test.each(["1.5", "1,500", "1", "two", ""])("a level of %j is refused by name, with a right one", (level) => {
    expect(() => readInput(schema, { level })).toThrow(new RegExp(`^level "${level}": .*\nFor example, level:2$`));
  });

  test("a mistyped option is refused, not ignored", () => {
    expect(() => readInput(schema, { levle: 3 })).toThrow('There is no option "levle". Did you mean "level"?');
  });
});

describe("arithmetic", () => {
  test("a percent is rounded half up, exactly, at every size", () => {
    fc.assert(
      fc.property(fc.integer({ min: 0, max: 50e12 }), fc.integer({ min: 0, max: 300 }), (amount, percent) => {
        expect(percentOf(amount, percent)).toBe(Number((BigInt(amount) * BigInt(percent) + 50n) / 100n));
      }),
    );
  });

  test("shares add up, and none exceeds its force", () => {
    const forces = fc.array(fc.integer({ min: 1, max: 1e12 }), { minLength: 1, maxLength: 50 });
    fc.assert(
      fc.property(forces, fc.integer({ min: 0, max: 100 }), (troops, percent) => {
        const total = percentOf(sum(troops), percent);
        const shares = shareOut(total, troops);
        expect(sum(shares)).toBe(total);
        expect(shares.every((share, index) => share >= 0 && share <= troops[index])).toBe(true);
      }),
    );
  });

  test("a tied remainder goes to the first listed", () => {
    expect(shareOut(2, [1, 1, 1])).toEqual([1, 1, 0]);
  });
});
