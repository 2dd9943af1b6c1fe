import { Refusal } from "../../engine/refusal.ts";
import { grouped, quoted } from "../../engine/words.ts";
import { splitRolls, type TypedRolls } from "./comments.ts";
import { type Notation, poolsOf } from "./expression.ts";
import { diceIn } from "./limits.ts";
import { countIfMeant, drop, explode, keep, reroll, TESTS } from "./modifiers.ts";
import { type Dialect, parseNotation } from "./notation.ts";
import { askAboutRepeats, askAboutWords, asNotation } from "./plain-words.ts";
import { inWords } from "./words.ts";

// The log keeps every face of every handful for ever.
const MAX_ROLLS = 10;
const MAX_HANDFULS = 300;
const LARGE = { sides: 100, dice: 2000 };

const VERSION_2: Dialect = {
  token: /\d{1,3}(?:,\d{3})+(?!\d)|\d+|[kd][hl]|r[or]|[<>=]=|\S/giu,
  // biome-ignore format: a row to each meaning
  synonyms: new Map([
    ["к", "d"], ["д", "d"], ["w", "d"],
    ["k", "kh"], ["rr", "r"],
    ["−", "-"], ["–", "-"], ["×", "*"], ["÷", "/"],
    ["≥", ">="], ["≤", "<="], ["==", "="],
  ]),
  products: ["*", "/"],
  namedDice: new Map([
    ["%", { sides: 100 }],
    ["f", { sides: 3, fate: true }],
  ]),
  modifiers: [explode, keep, drop, reroll, countIfMeant],
  tests: TESTS,
  sequel: ["+, -, *, / or a comment after #", "2d6*10 + 3 # 2nd volley"],
};

const VERSION_3: Dialect = {
  ...VERSION_2,
  // Three decimals could be a thousand, as in "1.000".
  token: new RegExp(String.raw`\d+\.\d\d?(?!\d)|${VERSION_2.token.source}`, "giu"),
  products: ["*", "x", "/"],
  bounds: true,
};

export interface Read extends Omit<TypedRolls, "rolls"> {
  notations: Notation[];
  /** How many it rolls before any explode or are rerolled, repeats included. */
  dice: number;
  /** How each roll was read. */
  words: string[];
}

export function readRolls(fullWidth: string): Read {
  const typed = fullWidth.replace(/[！-～]/g, (character) => character.normalize("NFKC"));
  const split = splitRolls(typed, asNotation);
  const read = readIn(VERSION_3, split);
  for (const [index, notation] of read.notations.entries()) {
    const roll = split.rolls[index];
    if (!roll) continue;
    refuseIdleTest(notation);
    askAboutRepeats(typed, roll);
    askAboutWords(typed, roll, notation);
    if (roll.unmarked) read.words.push(`${quoted(roll.unmarked)} is taken as a comment, and changes nothing.`);
  }
  return read;
}

/** Kept for replay. */
export function readRollsV2(typed: string): Read {
  return readIn(
    VERSION_2,
    splitRolls(typed, (roll) => roll),
  );
}

/** "d20>5<15" would count one die and compare that count with 15, which nobody means. */
function refuseIdleTest({ expression, tests: [test, second] }: Notation): void {
  const isCount = expression.type === "pool" && expression.target && !expression.explodes;
  const isPastCount = isCount && test?.target.type === "number" && test.target.value > expression.count;
  if (isPastCount || (second && second.comparison[0] === test?.comparison[0]) || second?.comparison === "=") {
    throw new Refusal("To roll between two numbers, put the dice in the middle, as in 5<d20<15.");
  }
}

function readIn(dialect: Dialect, { rolls, bare, comment }: TypedRolls): Read {
  if (rolls.length > MAX_ROLLS)
    throw new Refusal(`The limit is ${MAX_ROLLS} rolls at once. To repeat one, write 20x d6.`);
  const notations = rolls.map(({ notation, edge }) => withEdge(parseNotation(notation, dialect), edge));
  const dice = diceIn(notations);
  if (dice > MAX_HANDFULS) refuseBulky(notations);
  return { notations, dice, words: notations.map(inWords), bare, comment };
}

/** Advantage and disadvantage give the roll's d20 a second die. */
function withEdge(notation: Notation, edge: "adv" | "dis" | undefined): Notation {
  if (!edge) return notation;
  const d20 = poolsOf(notation).find(({ sides }) => sides === 20);
  if (!d20 || d20.count > 1 || d20.keep) throw new Refusal(`${edge} needs a single d20, as in d20+2 ${edge}.`);
  d20.count = 2;
  d20.keep = { end: edge === "adv" ? "kh" : "kl", count: 1 };
  return notation;
}

function refuseBulky(notations: readonly Notation[]): void {
  let [handfuls, large] = [0, 0];
  for (const notation of notations) {
    for (const { count, sides } of poolsOf(notation)) {
      handfuls += notation.repeats;
      if (sides > LARGE.sides) large += notation.repeats * count;
    }
  }
  if (handfuls > MAX_HANDFULS) {
    throw new Refusal(`The limit is ${MAX_HANDFULS} handfuls, with repeats. Join like dice: 3d6 for d6+d6+d6.`);
  }
  if (large > LARGE.dice)
    throw new Refusal(`The limit is ${grouped(LARGE.dice)} dice of more than ${LARGE.sides} sides.`);
}
