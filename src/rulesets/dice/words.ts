import { capitalised, grouped, shortened } from "../../engine/words.ts";
import { type Comparison, type Expression, type Notation, offsetOf, type Pool } from "./expression.ts";

const LONGEST = 240;
const SIGNS = { "+": "plus", "-": "minus", "*": "times", "/": "divided by" };
const MEETING = { ">=": "% or more", "<=": "% or less", ">": "more than %", "<": "less than %", "=": "exactly %" };

export function figure(value: number): string {
  return value < 0 ? `−${grouped(-value)}` : grouped(value);
}

export function meeting(comparison: Comparison, target: string): string {
  return MEETING[comparison].replace("%", target);
}

export function successOf(success: boolean): string {
  return success ? "success" : "failure";
}

/** How a roll was read, so that nobody has to know the notation to see what it did. */
export function inWords({ repeats, expression, tests }: Notation): string {
  const rolled = `${capitalised(shortened(phrase(expression), LONGEST))}${repeats > 1 ? `, ${repeats} times over` : ""}.`;
  const needs = tests.map(({ comparison, target }) => meeting(comparison, shortened(phrase(target), LONGEST)));
  return needs.length > 0 ? `${rolled} It succeeds on ${needs.join(" and ")}.` : rolled;
}

function phrase(expression: Expression): string {
  switch (expression.type) {
    case "number":
      return figure(expression.value);
    case "pool":
      return poolPhrase(expression);
    case "brackets":
      return `(${phrase(expression.inner)})`;
    case "negative":
      return `minus ${phrase(expression.inner)}`;
    default: {
      const words = `${phrase(expression.left)} ${SIGNS[expression.type]} ${phrase(expression.right)}`;
      return expression.type === "/" ? `${words} (rounded down)` : words;
    }
  }
}

function poolPhrase(pool: Pool): string {
  const { count, sides, fate, explodes, reroll, keep, target } = pool;
  const noun = count > 1 ? "dice" : "die";
  let dice = `${count > 1 ? grouped(count) : "one"} ${fate ? `Fate ${noun}` : `${noun} of ${grouped(sides)} sides`}`;
  if (reroll) {
    const faces =
      reroll.low === reroll.high
        ? shown(pool, reroll.low)
        : `${shown(pool, reroll.low)} to ${shown(pool, reroll.high)}`;
    dice += ` (rerolling each ${faces} ${reroll.once ? "once" : "until it is not"})`;
  }
  if (explodes) dice += ` (each ${shown(pool, sides)} adds a die)`;
  if (keep) {
    const [kept, dropped] = keep.end === "kh" ? ["highest", "lowest"] : ["lowest", "highest"];
    const many = Math.abs(keep.count) > 1 ? ` ${grouped(Math.abs(keep.count))}` : "";
    dice = `${keep.count < 0 ? `all but the ${dropped}` : `the ${kept}`}${many} of ${dice}`;
  }
  if (target) return `how many show ${meeting(target.comparison, figure(target.face))}, of ${dice}`;
  return (keep ? keep.count === 1 : count === 1 && !explodes) ? dice : `the sum of ${dice}`;
}

function shown(pool: Pool, face: number): string {
  return figure(face + offsetOf(pool));
}
