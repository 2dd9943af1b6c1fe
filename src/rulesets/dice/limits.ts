import { Ambiguity, Refusal } from "../../engine/refusal.ts";
import { grouped } from "../../engine/words.ts";
import { type Expression, type Notation, OPERATORS, offsetOf, type Pool, poolsOf } from "./expression.ts";

export const MAX_DICE = 10_000;
export const MAX_SIDES = 1_000_000;
export const MAX_REPEATS = 100;
export const MAX_LENGTH = 200;

const MAX_TOTAL = 10 ** 15;

/** Makes a refusal from `read` quote what was typed. */
export function blamingDice<T>(read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw error instanceof Refusal && !(error instanceof Ambiguity) ? new Refusal(error.message, "dice") : error;
  }
}

export function checkPool(pool: Pool): void {
  const { count, sides, explodes, reroll, keep } = pool;
  const settling = reroll && !reroll.once ? sides - (reroll.high - reroll.low + 1) : sides;
  if (settling === 0) throw new Refusal("Every face would be rerolled, for ever. Use ro to reroll once.");
  if (explodes && settling === 1 && (reroll?.high !== sides || reroll.once)) {
    throw new Refusal(`${sides === 1 ? "A d1" : "With those rerolls, it"} would explode for ever. Leave out the !.`);
  }
  if (keep && (keep.count === 0 || keep.count > maxDice(pool))) {
    throw new Refusal(`${count}d${sides} can keep from 1 to ${grouped(maxDice(pool))} of its dice, as in 4d6kh3.`);
  }
}

/** How many dice the rolls draw before any explode or are rerolled. Refuses what is past a limit. */
export function diceIn(notations: readonly Notation[]): number {
  let dice = 0;
  let reach = 0;
  for (const notation of notations) {
    const own = poolsOf(notation).reduce((total, { count }) => total + count, 0);
    if (own === 0) throw new Refusal("There are no dice in that. A die is a d and its sides, as in d20.");
    dice += notation.repeats * own;
    const targets = notation.tests.map(({ target }) => target);
    reach += notation.repeats * Math.max(...[notation.expression, ...targets].map(reachOf));
  }
  if (dice > MAX_DICE) throw new Refusal(`That is too many dice. The limit is ${grouped(MAX_DICE)} in all.`);
  if (reach > MAX_TOTAL)
    throw new Refusal(`The total could pass the limit of ${grouped(MAX_TOTAL)}. Use smaller numbers.`);
  return dice;
}

function maxDice({ count, explodes }: Pool): number {
  return explodes ? MAX_DICE : count;
}

/** How many of `rolled` dice the pool keeps. */
function keptOf({ keep }: Pool, rolled: number): number {
  if (!keep) return rolled;
  return keep.count < 0 ? rolled + keep.count : Math.min(keep.count, rolled);
}

/** No value met while working the expression out is further from zero than this. Refuses a divisor that could be zero. */
function reachOf(expression: Expression): number {
  switch (expression.type) {
    case "number":
      // At least 1, so that multiplying by zero does not hide a huge factor.
      return Math.max(1, expression.value);
    case "pool":
      return keptOf(expression, maxDice(expression)) * (expression.target ? 1 : expression.sides);
    case "brackets":
    case "negative":
      return reachOf(expression.inner);
    case "*":
      return reachOf(expression.left) * reachOf(expression.right);
    case "/": {
      const [least, most] = boundsOf(expression.right);
      if (least <= 0 && most >= 0) throw new Refusal("That could divide by zero.");
      return Math.max(reachOf(expression.left), reachOf(expression.right));
    }
    default:
      return reachOf(expression.left) + reachOf(expression.right);
  }
}

function boundsOf(expression: Expression): [least: number, most: number] {
  switch (expression.type) {
    case "number":
      return [expression.value, expression.value];
    case "pool": {
      const faces = expression.target ? [0, 1] : [1, expression.sides].map((face) => face + offsetOf(expression));
      return extremes("*", faces, [keptOf(expression, expression.count), keptOf(expression, maxDice(expression))]);
    }
    case "brackets":
      return boundsOf(expression.inner);
    case "negative":
      return extremes("-", [0], boundsOf(expression.inner));
    default:
      return extremes(expression.type, boundsOf(expression.left), boundsOf(expression.right));
  }
}

function extremes(sign: keyof typeof OPERATORS, lefts: number[], rights: number[]): [number, number] {
  const values = lefts.flatMap((left) => rights.map((right) => OPERATORS[sign].apply(left, right)));
  return [Math.min(...values), Math.max(...values)];
}
