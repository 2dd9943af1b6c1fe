import { SIDES } from "../../../engine/sides.ts";
import { MOST } from "../limits.ts";
import type { Formula } from "../read/formula.ts";
import { compare } from "../run/exact.ts";
import { Words } from "../run/values.ts";
import type { Scope } from "./scope.ts";

/** 1 for never below zero, −1 for never above, 0 for always zero, and NaN for whatever cannot be told from the text. */
export function signOf(formula: Formula, scope: Scope, known = new Map<string, number>()): number {
  const sign = (inner: Formula): number => signOf(inner, scope, known);
  switch (formula.type) {
    case "value":
      return formula.value instanceof Words ? Number.NaN : Number(Boolean(formula.value));
    case "negative":
      return -sign(formula.inner);
    case "brackets":
    case "percent":
      return sign(formula.inner);
    case "sum":
      return formula.rest.reduce((left, { operator, operand }) => {
        if (operator === "^") return left === 1 ? 1 : Number.NaN;
        if (operator === "+" || operator === "-")
          return either(left, operator === "+" ? sign(operand) : -sign(operand));
        return left * sign(operand);
      }, sign(formula.first));
    case "call": {
      const { key } = formula.name;
      if (["round", "floor", "ceil", "places", "units"].includes(key))
        return formula.parts.slice(0, 1).map(sign)[0] ?? 0;
      if (["if", "min", "max"].includes(key))
        return formula.parts
          .slice(key === "if" ? 1 : 0)
          .map(sign)
          .reduce(either, 0);
      return ["lookup", "sum", "product"].includes(key) ? Number.NaN : 1;
    }
    case "name": {
      const { key } = formula.name;
      const found = known.get(key) ?? (known.size > MOST.depth || isHeading(key, scope) ? Number.NaN : undefined);
      if (found !== undefined) return found;
      // A name that is worked out from itself could be anything.
      known.set(key, Number.NaN);
      const variables = [undefined, ...SIDES].flatMap((side) => scope.find(side, key) ?? []);
      const signs = [...variables.flatMap(({ formulas }) => formulas.map(sign)), ...declaredSigns(key, scope)];
      const result = variables.length > 0 ? signs.reduce(either, 0) : 1;
      known.set(key, result);
      return result;
    }
    default:
      return 1;
  }
}

function either(a: number, b: number): number {
  return a * b >= 0 ? Math.sign(a + b) : Number.NaN;
}

function isHeading(key: string, { kinds }: Scope): boolean {
  return kinds?.columns.has(key.replaceAll("_", " ")) === true;
}

function declaredSigns(key: string, { book }: Scope): number[] {
  return [...book.kept, ...book.actions.flatMap(({ inputs }) => inputs)]
    .filter(({ name }) => name.key === key)
    .map(({ kind }) => (kind.type === "yes or no" || ("min" in kind && compare(kind.min, 0) >= 0) ? 1 : Number.NaN));
}
