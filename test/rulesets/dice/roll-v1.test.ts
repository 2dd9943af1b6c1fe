import { DiceRoll, NumberGenerator } from "@dice-roller/rpg-dice-roller";
import fc from "fast-check";
import { expect, test } from "vitest";
import { practise } from "../../../src/commands/practice.ts";
import { sum } from "../../../src/engine/arithmetic.ts";
import { catalogueOf } from "../../../src/engine/catalogue.ts";
import { play, reportOf } from "../../../src/engine/play.ts";
import { Refusal } from "../../../src/engine/refusal.ts";
import { declareBattle } from "../../../src/reading/input.ts";
import { hash } from "../../../src/rng/hash.ts";
import { plainDiceV1 } from "../../../src/rulesets/dice/index.ts";
import { resolve } from "../../support/rules.ts";
import { expression } from "./notations.ts";

const declare = (dice) => declareBattle(plainDiceV1, plainDiceV1.actions[0], { dice });
const roll = (notation, dice?) => resolve(plainDiceV1, "roll", { dice: notation }, { dice });
const texts = ({ trail }) => trail.filter(({ bulk }) => !bulk).map(({ text }) => text);
const report = (played) => reportOf(played.battle, played);

test.each([
  ["2d6+3", [4, 5], 12],
  ["d%", [100], 100],
  [" 2 D 6 KH ", [2, 5], 5],
  ["2d20kl", [17, 3], 3],
  ["d4 + d6 * 2", [1, 3], 7],
  ["(d4 + d6) * 2", [1, 3], 8],
  ["10 - d4 − 3", [2], 5],
  ["-d4 * -2", [3], 6],
  ["0 * -d4", [3], 0],
  ["2d6!", [6, 6, 6, 1, 2], 21],
  ["2d6!kh3", [6, 1, 6, 2], 14],
  ["3d6>=4", [3, 4, 5], 2],
  ["3d6>4", [3, 4, 5], 1],
  ["3d6<=4", [3, 4, 5], 2],
  ["3d6<4", [3, 4, 5], 1],
  ["3d6=4", [4, 4, 5], 2],
  ["2d6!>=5", [5, 6, 5], 3],
  ["3d6>=2kl2", [1, 2, 3], 1],
])("%s with faces %j totals %i", (notation, faces, total) => {
  expect(roll(notation, faces).outcome).toEqual({ total, totals: [total] });
});

test.each(["3x d6+1", "3#d6+1", "3 X d6+1"])("%s repeats the whole expression", (notation) => {
  const played = roll(notation, [1, 2, 3]);
  expect(played.outcome).toEqual({ total: 9, totals: [2, 3, 4] });
  expect(report(played).verdict).toBe(`${notation} = 2 · 3 · 4 (9 in all)`);
});

test("many repeats list their totals below the verdict", () => {
  expect(report(roll("11x d1"))).toEqual({
    verdict: "11x d1 = 11 in all",
    sections: [{ title: "Totals", lines: [Array(11).fill(1).join(" · ")] }],
  });
});

test("dropped dice stay visible", () => {
  const played = roll("4d6kh3", [3, 6, 3, 5]);
  expect(texts(played)).toEqual(["3 6 [3] 5: total 14"]);
  expect(report(played).verdict).toBe("4d6kh3 = 14");
});

test("the working shows each explosion, then the arithmetic", () => {
  expect(texts(roll("(d6!-9)*2", [6, 2]))).toEqual(["1 explodes", "6! 2: total 8", "(8 − 9) × 2 = −2"]);
});

test("more than 50 dice go to the attached trail and leave their totals on the card", () => {
  expect(texts(roll("51d1"))).toEqual(["51d1 = 51"]);
  expect(texts(roll("50d1+d1"))).toEqual(["50 (50d1) + 1 (d1) = 51"]);
});

test.each(["d6!", "10000d6!", "100x 99d6! + d6!"])("the explosions of %s stop at 10,000 dice and say so", (dice) => {
  const played = play(declare(dice), [{ dice: (sides) => sides }]);
  expect(sum(played.rolls.map(({ faces }) => faces.length))).toBe(10_000);
  expect(played.outcome.total).toBe(60_000);
  expect(texts(played).at(-1)).toBe("Explosions stopped at the limit of 10,000 dice.");
});

test.each([
  ["", "It is empty"],
  ["+", "At the start I expected dice or a number"],
  ["2d6+", 'After "2d6+" I expected dice or a number, as in 2d6+3, but it ends there.'],
  ["2d6x3", 'After "2d6" I expected +, - or *, as in 2d6*10 + 3, but found "x3".'],
  ["d6 2", 'found "2"'],
  ["d6!!", 'found "!"'],
  ["4d6kh3kl1", 'found "kl1"'],
  ["1.5d6", 'found ".5d6"'],
  ["2d", "a number of sides"],
  ["(d6", "a closing bracket"],
  ["8d6>=", "a face to compare with"],
  ["20", "no dice"],
  ["0d6", "at least one die"],
  ["d0", "from 1 to 1,000,000 sides"],
  ["d1000001", "from 1 to 1,000,000 sides"],
  ["d1!", "explode for ever"],
  ["2d6kh3", "keep from 1 to 2"],
  ["2d6kl0", "keep from 1 to 2"],
  ["10001d6", "10,000 in all"],
  ["2x 5000d6 + d6", "10,000 in all"],
  ["101x d6", "from 1 to 100 times"],
  ["d6 * 999999999999999", "could pass the limit"],
  ["d6 + 0 * 9007199254740993", "could pass the limit"],
  ["d1000000! * 1000000", "could pass the limit"],
  [`d6${"+1".repeat(100)}`, "200 characters"],
])("%j is refused before any die, with the reason and an example", async (notation, reason) => {
  const withNoDice = practise(catalogueOf([plainDiceV1]), { command: "roll", options: { dice: notation }, dice: [] });
  await expect(withNoDice).rejects.toThrow(reason);
  await expect(withNoDice).rejects.toThrow("For example, dice:2d6+3");
});

test("any text is either refused up front or rolls to an exact total", () => {
  const piece = fc.constantFrom(..."d d6 d6 % ! kh kl >= < = + - * ( ) x # 0 1 2 999999 💥".split(" "), " ");
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 8 }), (pieces) => {
      const notation = pieces.join("");
      let drawn = 0;
      try {
        return Number.isSafeInteger(
          play(declare(notation), [{ dice: (sides) => (drawn++ % sides) + 1 }]).outcome.total,
        );
      } catch (error) {
        return error instanceof Refusal && drawn === 0;
      }
    }),
    { numRuns: 3000 },
  );
});

function isAccepted(notation) {
  try {
    return Boolean(declare(notation));
  } catch (error) {
    if (/could pass the limit|200 characters/.test(error.message)) return false;
    throw error;
  }
}

test("totals agree with rpg-dice-roller fed the same faces", () => {
  fc.assert(
    fc.property(expression.filter(isAccepted), fc.string().map(hash), (notation, seed) => {
      const { rolls, outcome } = resolve(plainDiceV1, "roll", { dice: notation }, { seed });
      const faces = rolls.flatMap((rolled) => rolled.faces);
      // The library's generator takes its engine's word modulo the number of sides.
      NumberGenerator.generator.engine = { next: () => (faces.shift() ?? 1) - 1 };
      expect(outcome.total).toBe(new DiceRoll(notation).total + 0);
      expect(faces).toEqual([]);
    }),
    { numRuns: 500 },
  );
});
