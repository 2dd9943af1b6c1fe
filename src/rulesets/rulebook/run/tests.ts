import type { Comparison } from "../read/formula.ts";
import { compare } from "./exact.ts";
import type { Fight } from "./fight.ts";
import { isSame, numberOf, type Value } from "./values.ts";

export const SIGNS: Record<Comparison, string> = { "=": "=", "<>": "≠", "<": "<", "<=": "≤", ">": ">", ">=": "≥" };

export function meets(fight: Fight, a: Value, comparison: Comparison, b: Value): boolean {
  if (comparison === "=" || comparison === "<>") return isSame(a, b) === (comparison === "=");
  const order = fight.sum(compare, numberOf(a), numberOf(b));
  if (order === 0) return comparison === "<=" || comparison === ">=";
  return order < 0 === (comparison === "<" || comparison === "<=");
}
