import fc from "fast-check";
import { expect, test } from "vitest";
import { play, reportOf } from "../../../src/engine/play.ts";
import { Refusal } from "../../../src/engine/refusal.ts";
import { attempt } from "../../../src/reading/attempt.ts";
import { declareBattle } from "../../../src/reading/input.ts";
import { hash } from "../../../src/rng/hash.ts";
import { plainDice, plainDiceV1, plainDiceV2 } from "../../../src/rulesets/dice/index.ts";
import { readRolls } from "../../../src/rulesets/dice/read.ts";
import { readCases, resolve } from "../../support/rules.ts";
import { ANN, openTable } from "../../support/table.ts";
import { expression } from "./notations.ts";

const declare = (dice) => declareBattle(plainDice, plainDice.actions[0], { dice });
const roll = (notation, dice?) => resolve(plainDice, "roll", { dice: notation }, { dice });
const report = (played) => reportOf(played.battle, played);

const CASES = [...readCases("dice"), ...readCases("dice-words")];

test.each(CASES)("$options.dice gives what its case says", ({ options, dice, expect: outcome }) => {
  expect(roll(options.dice, dice).outcome).toMatchObject(outcome);
});

test.each([
  ["4d6d1", [6, 1, 6, 2], 14],
  ["4d6dh1", [6, 1, 6, 2], 9],
  ["2d6!dl1", [6, 1, 2], 8],
  ["d20 dis", [4, 17], 4],
  ["d20adv+d4", [4, 17, 2], 19],
  ["1d20+1 stealth with advantage", [4, 17], 18],
  ["4d6, drop the lowest two for strength", [6, 1, 6, 2], 12],
  ["4d6 keep 3 best + 1", [6, 1, 6, 2], 15],
  ["2d6 exploding", [6, 1, 2], 9],
  ["2d6 plus 3", [6, 1], 10],
  ["2d6*1.5", [6, 1], 10],
  ["1.5 x 2d6 * 2", [6, 1], 21],
  ["d20/2.5", [11], 4],
  ["3d6x5", [1, 2, 3], 30],
  ["8d1 fire damage", [1, 1, 1, 1, 1, 1, 1, 1], 8],
  ["2d6r1", [1, 1, 1, 5, 2], 7],
  ["2d6ro<3", [2, 4, 1], 5],
  ["d6r1!", [1, 6, 1, 3], 9],
  ["3dFkh2", [1, 2, 3], 1],
  ["3dF>=0", [1, 2, 3], 2],
  ["-d6/2", [3], -2],
  ["d100/d4×2", [45, 2], 44],
  ["2W6 + Д4", [1, 2, 3], 6],
  ["3d6 ! + 2", [1, 6, 1, 1], 11],
  ["d20>=12", [15], 1],
  ["2+(3d6>=4)", [1, 4, 5], 4],
  ["2+3d6t4", [1, 4, 5], 4],
  ["2d6>=4 + 2d8>=5", [4, 4, 5, 1], 3],
])("%s with faces %j totals %i, and has no success", (notation, faces, total) => {
  expect(roll(notation, faces).outcome).toEqual({ total, totals: [total] });
});

test.each([
  ["2d6>=1", [1, 1], 2, true],
  ["2d6=7", [3, 4], 7, true],
  ["5+d20>=12", [7], 12, true],
  ["(2d6)>=4", [1, 2], 3, false],
  ["d20+d4>=3", [1, 1], 2, false],
  ["4dF>=-1", [1, 1, 2, 2], -2, false],
  ["d20+1 > d20+2", [9, 8], 10, false],
  ["3d6>=4>=2", [4, 5, 1], 2, true],
  ["5<d20<15", [10], 10, true],
  ["5<d20<15", [15], 15, false],
  ["9>=2d6>=4", [1, 2], 3, false],
  ["10<d20", [11], 11, true],
  ["-1<=2dF<=1", [1, 1], -2, false],
])("%s with faces %j compares its total of %i", (notation, faces, total, success) => {
  expect(roll(notation, faces).outcome).toEqual({ total, totals: [total], success });
});

test("each of several rolls has its own success", () => {
  const played = roll("2x 2d6>=7, d8", [3, 4, 1, 1, 5]);
  expect(played.outcome).toEqual({ total: 14, totals: [7, 2, 5], success: false, successes: [true, false, null] });
  expect(report(played).verdict).toBe("2x 2d6>=7; d8 → 7 ✓ · 2 ✗ · 5 (1 of 2 met)");
});

test.each([
  ["d20+5 # 2nd try; adv", "d20+5", "2nd try; adv"],
  ["6#d6 # stats", "6#d6", "stats"],
  ["d20 ! 3 guards", "d20", "3 guards"],
  ["2d6 [fire #2] + d4 [cold]", "2d6 + d4", "fire #2, cold"],
  ["d20 run, you fools!", "d20", "run, you fools!"],
  ["d20 attack; 2d6 kill", "d20; 2d6", "attack, kill"],
  ["d20 dexterity", "d20", "dexterity"],
  ["к6 к атаке", "к6", "к атаке"],
  ["d20, adv", "d20 adv", undefined],
  ["2 D 6 KH;", "2 D 6 KH", undefined],
])("%s is the roll %s and the comment %s", (typed, bare, comment) => {
  expect(readRolls(typed)).toMatchObject({ bare, comment });
});

test.each([
  ["2d6>=7", "The sum of 2 dice of 6 sides. It succeeds on 7 or more."],
  ["8d6>=4", "How many show 4 or more, of 8 dice of 6 sides."],
  ["d20+2 adv", "The highest of 2 dice of 20 sides plus 2."],
  ["4d6ro1dl1", "The sum of all but the lowest of 4 dice of 6 sides (rerolling each 1 once)."],
])("the card says in words how it read %s", (notation, words) => {
  expect(report(roll(notation)).sections[0]).toEqual({ title: "Read as", lines: [words] });
});

test.each([
  "4d6 ignore the worst",
  "2d20 best",
  "d20 twice",
  "d20 w/ advantage",
  "3d6 reroll ones",
  "2d6 plus three",
  "4d6 descarta el menor",
  "4d6k3 x6",
])("%s is asked about, and each answer rolls", (typed) => {
  const { readings } = attempt(() => readRolls(typed));
  expect(readings.length).toBeGreaterThan(0);
  for (const { options } of readings) expect(readRolls(options.dice).dice).toBeGreaterThan(0);
});

test("words that may be a comment are one at the press of a button", async () => {
  const ann = (await openTable()).as(ANN);
  const asked = await ann.run("roll", { dice: "3d6 Kest storms the walls" });
  expect((await ann.press(asked, "Just roll 3d6")).card.title).toBe("Roll #1 · Kest storms the walls");
});

test.each([
  ["4d6 drop lowest", [5, 2, 6, 3], { total: 16 }],
  ["5<d20<15", [10], { total: 5, success: false }],
])("%s replays under version 2 as it was recorded", (dice, faces, outcome) => {
  expect(resolve(plainDiceV2, "roll", { dice }, { dice: faces }).outcome).toMatchObject(outcome);
});

test("a comment is the recorded roll's reason", async () => {
  const { card } = await (await openTable()).as(ANN).run("roll", { dice: "d20+5 # stealth" });
  expect(card.title).toBe("Roll #1 · stealth");
});

test.each([
  ["d6/0", "divide by zero"],
  ["d6/(d4-1)", "divide by zero"],
  ["d6/dF", "divide by zero"],
  ["d6/(3d6>=4)", "divide by zero"],
  ["d6/(d4/2)", "divide by zero"],
  ["d1r1", "for ever"],
  ["d6r<7", "for ever"],
  ["d2r1!", "for ever"],
  ["d6r7", "no such face"],
  ["2d6d2", "leave at least one"],
  ["4d6 d1", 'found "d1"'],
  ["2d6 d%", 'found "d%"'],
  ["d20 vs 15", "a comment after #"],
  ["d20 + strength", "dice or a number"],
  ["d6*1,5+d6", 'found ",5+d6"'],
  ["2d6 adv", "a single d20"],
  ["d20 adv dis", "one adv or one dis"],
  ["(2d6>=7)*2", "outside the brackets"],
  ["d6; 5", "no dice"],
  ["d20>5<15", "in the middle"],
  ["5<d20>15", "in the middle"],
  ["d6+1.5", "a multiplication"],
  ["2d6*1.000", 'found ".000"'],
  ["d6/0.0", "divide by zero"],
  ["2d6+2d8 drop lowest", "only a comment"],
  ["100x d6+d6+d6+d6", "300 handfuls"],
  ["2001d1000", "2,000 dice of more than 100 sides"],
])("%s is refused from its notation alone", (notation, reason) => {
  expect(() => readRolls(notation)).toThrow(reason);
});

test.each(["10000d100", "100x d1000000r<1000000", "100x 20d2!+20d2!+20d2!"])("%s stores under 50 KB", (notation) => {
  expect(JSON.stringify(resolve(plainDice, "roll", { dice: notation }, { seed: hash("") }).rolls).length).toBeLessThan(
    50_000,
  );
});

test("any text is either refused up front or rolls to an exact total", () => {
  const piece = fc.constantFrom(
    ..."d d6 d6 2d20 dF % ! k dl r ro t adv 1.5 drop lowest >= < = + - * / ( ) [ ] x # ; , 0 1 2 999999 💥".split(" "),
    " ",
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 8 }), (pieces) => {
      let drawn = 0;
      try {
        return Number.isSafeInteger(
          play(declare(pieces.join("")), [{ dice: (sides) => (drawn++ % sides) + 1 }]).outcome.total,
        );
      } catch (error) {
        return error instanceof Refusal && drawn === 0;
      }
    }),
    { numRuns: 3000 },
  );
});

/** Version 1 counted dice against a target that tells no faces apart, or that was meant for a sum. */
function isSensible(notation) {
  const targets = [...notation.matchAll(/d(\d+|%)([<>=]+)/g)];
  const onSum = targets.length === 1 && /[-+*]/.test(notation.slice(0, targets[0].index));
  return notation.length <= 60 && !onSum && targets.every(([, sides]) => !["2", "4"].includes(sides));
}

test("what version 1 read sensibly gives the same dice and total", () => {
  const played = (ruleset, dice, seed) => {
    try {
      const { rolls, outcome } = resolve(ruleset, "roll", { dice }, { seed });
      return { rolls, outcome };
    } catch (error) {
      return error.message;
    }
  };
  const spaced = (notation, gap) => notation.replace(/[-+*!]|k[hl]/g, `${gap}$&`);
  fc.assert(
    fc.property(
      expression.filter(isSensible),
      fc.constantFrom("", "3x ", "2#"),
      fc.constantFrom("", " "),
      fc.string().map(hash),
      (notation, repeats, gap, seed) => {
        const typed = repeats + spaced(notation, gap);
        expect(played(plainDice, typed, seed)).toEqual(played(plainDiceV1, typed, seed));
      },
    ),
    { numRuns: 500 },
  );
});
