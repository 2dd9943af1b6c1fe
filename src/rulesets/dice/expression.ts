import type { Handful } from "../../engine/handful.ts";

export const COMPARISONS = [">=", "<=", ">", "<", "="] as const;

export type Comparison = (typeof COMPARISONS)[number];

export const MEETS: Record<Comparison, (value: number, target: number) => boolean> = {
  ">=": (value, target) => value >= target,
  "<=": (value, target) => value <= target,
  ">": (value, target) => value > target,
  "<": (value, target) => value < target,
  "=": (value, target) => value === target,
};

export const OPERATORS = {
  "+": { sign: "+", apply: (left: number, right: number) => left + right },
  "-": { sign: "−", apply: (left: number, right: number) => left - right },
  // Adding zero turns the −0 of 0 × −1 into 0.
  "*": { sign: "×", apply: (left: number, right: number) => left * right + 0 },
  "/": { sign: "÷", apply: (left: number, right: number) => Math.floor(left / right) + 0 },
};

/** A handful in a roll. Whatever order they are written in, it rerolls, explodes, keeps, then counts. */
export interface Pool extends Handful {
  type: "pool";
  /** A Fate die is a d3 less 2. */
  fate?: true;
  target?: { comparison: Comparison; face: number };
}

export type Expression =
  | Pool
  | { type: "number"; value: number }
  | { type: "brackets" | "negative"; inner: Expression }
  | { type: "+" | "-" | "*" | "/"; left: Expression; right: Expression };

/** One roll, as it was written. */
export interface Notation {
  repeats: number;
  expression: Expression;
  /** The total must pass all of these. "5<d20<15" has two. */
  tests: Test[];
}

export interface Test {
  comparison: Comparison;
  target: Expression;
}

/** What is added to a face to give its value. */
export function offsetOf({ fate }: Pool): number {
  return fate ? -2 : 0;
}

/** The faces of the pool's dice that meet a target, as a range. `low` is above `high` when there are none. */
export function facesMeeting(pool: Pool, comparison: Comparison, value: number): { low: number; high: number } {
  const face = value - offsetOf(pool);
  const low = { ">=": face, ">": face + 1, "=": face, "<": 1, "<=": 1 }[comparison];
  const high = { "<=": face, "<": face - 1, "=": face, ">": pool.sides, ">=": pool.sides }[comparison];
  return { low: Math.max(low, 1), high: Math.min(high, pool.sides) };
}

/** Left to right, which is the order in which they are drawn. */
export function poolsOf({ expression, tests }: Notation): Pool[] {
  return [expression, ...tests.map(({ target }) => target)].flatMap(poolsIn);
}

function poolsIn(part: Expression): Pool[] {
  if (part.type === "pool") return [part];
  if (part.type === "number") return [];
  return "inner" in part ? poolsIn(part.inner) : poolsIn(part.left).concat(poolsIn(part.right));
}
