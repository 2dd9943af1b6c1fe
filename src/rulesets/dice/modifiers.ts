import { Refusal } from "../../engine/refusal.ts";
import { grouped } from "../../engine/words.ts";
import { COMPARISONS, type Comparison, facesMeeting, type Pool } from "./expression.ts";
import { MAX_SIDES } from "./limits.ts";
import type { Tokens } from "./tokens.ts";

/** Reads one modifier into the pool, if it comes next and the pool does not have it yet. */
export type Modifier = (pool: Pool, tokens: Tokens) => boolean;

export const explode: Modifier = (pool, tokens) => {
  if (pool.explodes || !tokens.take("!")) return false;
  pool.explodes = true;
  return true;
};

export const keep: Modifier = (pool, tokens) => {
  const end = !pool.keep && tokens.take("kh", "kl");
  if (end) pool.keep = { end, count: tokens.takeNumber() ?? 1 };
  return Boolean(end);
};

export const drop: Modifier = (pool, tokens) => {
  // In "d6 d6" an operator is missing, and no die is dropped.
  if (tokens.peek() === "d" && (tokens.peekNumber(1) === undefined || !tokens.touches)) return false;
  const dropped = !pool.keep && tokens.take("dl", "dh", "d");
  if (!dropped) return false;
  const count = tokens.takeNumber() ?? 1;
  if (count < 1 || count >= pool.count)
    throw new Refusal("Drop at least one die and leave at least one, as in 4d6dl1.");
  pool.keep = { end: dropped === "dh" ? "kl" : "kh", count: -count };
  return true;
};

export const reroll: Modifier = (pool, tokens) => {
  const kind = !pool.reroll && tokens.take("r", "ro");
  if (!kind) return false;
  const comparison = tokens.take(...COMPARISONS) ?? "=";
  const { low, high } = facesMeeting(pool, comparison, takeFace(tokens, "a face to reroll", "4d6r1"));
  if (low > high) throw new Refusal("That die has no such face to reroll.");
  pool.reroll = { low, high, once: kind === "ro" };
  return true;
};

/** Version 1 counts dice against any target. */
export const countAlways: Modifier = (pool, tokens) => {
  const comparison = !pool.target && tokens.take(...COMPARISONS);
  if (comparison) pool.target = { comparison, face: takeFace(tokens, "a face to compare with", "8d6>=4") };
  return Boolean(comparison);
};

export const TESTS: ReadonlyMap<string, Comparison> = new Map([
  ...COMPARISONS.map((comparison) => [comparison, comparison] as const),
  ["t", ">="],
]);

/** Counts dice against a target, unless the target only makes sense for their total, as in `2d6>=7`. */
export const countIfMeant: Modifier = (pool, tokens) => {
  const [comparison, face] = [TESTS.get(tokens.peek()), tokens.peekNumber(1)];
  if (pool.target || !comparison || face === undefined) return false;
  const { low, high } = facesMeeting(pool, comparison, face);
  const tellsFacesApart = low <= high && high - low + 1 < pool.sides;
  if (!tellsFacesApart || (tokens.peek() !== "t" && endsArithmetic(tokens))) return false;
  tokens.take(tokens.peek());
  pool.target = { comparison, face: takeFace(tokens, "a face to compare with", "8d6>=4") };
  return true;
};

/** True in `5+d20>=12`, but not in `5+(8d6>=4)`, nor in `4d6>=4 + 2d8>=5`, where each handful has its own target. */
function endsArithmetic({ all, taken }: Tokens): boolean {
  const before = all.slice(0, taken);
  const times = (wanted: string): number => before.filter((token) => token === wanted).length;
  const isOnlyTarget = all.filter((token, at) => TESTS.has(token) && !all[at - 1]?.startsWith("r")).length === 1;
  return isOnlyTarget && times("(") === times(")") && ["+", "-", "*", "/"].some((sign) => before.includes(sign));
}

function takeFace(tokens: Tokens, what: string, example: string): number {
  const face = tokens.takeNumber();
  if (face === undefined) throw tokens.expected(what, example);
  if (face > MAX_SIDES) throw new Refusal(`No face is higher than ${grouped(MAX_SIDES)}.`);
  return face;
}
