import type { Tray } from "../../engine/handful.ts";
import type { Table } from "../../engine/table.ts";
import { type Expression, MEETS, type Notation, OPERATORS, type Test } from "./expression.ts";
import { MAX_DICE } from "./limits.ts";
import { nameOfPool, rollPool } from "./pool.ts";
import { figure, meeting, successOf } from "./words.ts";

const DICE_ON_CARD = 50;

/** For each roll and each of its repeats. A roll whose total has no target has null for its success. */
export interface Rolled {
  totals: number[];
  successes: (boolean | null)[];
}

export function trayFor(table: Table, dice: number): Tray {
  return { table, bulk: dice > DICE_ON_CARD, spare: MAX_DICE - dice, ranOut: false };
}

export function rollAll(notations: readonly Notation[], tray: Tray, table: Table): Rolled {
  const rolled: Rolled = { totals: [], successes: [] };
  for (const { repeats, expression, tests } of notations) {
    for (let repeat = 0; repeat < repeats; repeat++) {
      const worked = evaluate(expression, tray);
      const { value } = worked;
      if (expression.type !== "pool") table.note(() => `${workingOf(worked)} = ${figure(value)}`);
      else if (tray.bulk) table.note(() => `${nameOfPool(expression)} = ${figure(value)}`);
      rolled.totals.push(value);
      rolled.successes.push(tests.length > 0 ? passes(value, tests, tray, table) : null);
    }
  }
  return rolled;
}

function passes(total: number, tests: readonly Test[], tray: Tray, table: Table): boolean {
  const targets = tests.map(({ comparison, target }) => ({ comparison, value: evaluate(target, tray).value }));
  const success = targets.every(({ comparison, value }) => MEETS[comparison](total, value));
  table.note(() => {
    const needs = targets.map(({ comparison, value }) => meeting(comparison, figure(value)));
    return `${figure(total)}, needing ${needs.join(" and ")}: ${successOf(success)}`;
  });
  return success;
}

/** A value with the arithmetic that gave it, built together so that they cannot disagree. */
interface Worked {
  value: number;
  parts: (Worked | number | string)[];
}

function evaluate(expression: Expression, tray: Tray): Worked {
  switch (expression.type) {
    case "number":
      return { value: expression.value, parts: [expression.value] };
    case "pool": {
      const value = rollPool(expression, tray);
      // With its dice off the card, nothing else would say which pool a figure came from.
      return { value, parts: tray.bulk ? [value, ` (${nameOfPool(expression)})`] : [value] };
    }
    case "brackets": {
      const inner = evaluate(expression.inner, tray);
      return { value: inner.value, parts: ["(", inner, ")"] };
    }
    case "negative": {
      const inner = evaluate(expression.inner, tray);
      return { value: 0 - inner.value, parts: ["−", inner] };
    }
    default: {
      const left = evaluate(expression.left, tray);
      const right = evaluate(expression.right, tray);
      const { sign, apply } = OPERATORS[expression.type];
      return { value: apply(left.value, right.value), parts: [left, ` ${sign} `, right] };
    }
  }
}

function workingOf(part: Worked | number | string): string {
  if (typeof part === "object") return part.parts.map(workingOf).join("");
  return typeof part === "number" ? figure(part) : part;
}
