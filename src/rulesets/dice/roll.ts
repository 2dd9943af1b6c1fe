import { z } from "zod";
import { sum } from "../../engine/arithmetic.ts";
import type { Tray } from "../../engine/handful.ts";
import { Refusal } from "../../engine/refusal.ts";
import { type Action, defineAction } from "../../engine/ruleset.ts";
import { grouped, shortened } from "../../engine/words.ts";
import { text } from "../../reading/fields.ts";
import { type Expression, MAX_DICE, type Notation, parseNotation } from "./notation.ts";
import { nameOfPool, rollPool } from "./pool.ts";

const MAX_LENGTH = 200;
const DICE_ON_CARD = 50;
const TOTALS_IN_VERDICT = 10;

const OPERATORS = {
  "+": { sign: "+", apply: (left: number, right: number) => left + right },
  "-": { sign: "−", apply: (left: number, right: number) => left - right },
  // Adding zero turns the −0 of 0 × −1 into 0.
  "*": { sign: "×", apply: (left: number, right: number) => left * right + 0 },
};

export const roll: Action = defineAction({
  id: "roll",
  description: "Roll ordinary dice",
  input: z.object({ dice: text("Such as 2d6+3, d% or 4d6kh3", "2d6+3", MAX_LENGTH) }),
  examples: [{ dice: "2d6+3" }, { dice: "6x 4d6kh3" }, { dice: "8d6>=4" }, { dice: "(3d6! + d%) * 10" }],
  sides: () => ({}),

  resolve(input, table) {
    const { repeats, expression, dice } = notationOf(input.dice);
    const tray: Tray = { table, bulk: dice > DICE_ON_CARD, spare: MAX_DICE - dice, ranOut: false };
    const totals: number[] = [];
    while (totals.length < repeats) {
      const worked = evaluate(expression, tray);
      const { value } = worked;
      if (expression.type !== "pool") table.note(() => `${workingOf(worked)} = ${figure(value)}`);
      else if (tray.bulk) table.note(() => `${nameOfPool(expression)} = ${figure(value)}`);
      totals.push(value);
    }
    if (tray.ranOut) table.note(() => `Explosions stopped at the limit of ${grouped(MAX_DICE)} dice.`);
    return { total: sum(totals), totals };
  },

  report({ dice }, { total, totals }) {
    const notation = shortened(dice, 60);
    if (totals.length === 1) return { verdict: `${notation} = ${figure(total)}` };
    const each = totals.map(figure).join(" · ");
    const inAll = `${figure(total)} in all`;
    if (totals.length <= TOTALS_IN_VERDICT) return { verdict: `${notation} = ${each} (${inAll})` };
    return { verdict: `${notation} = ${inAll}`, sections: [{ title: "Totals", lines: [each] }] };
  },
  result: ({ total }) => figure(total),
});

function notationOf(dice: string): Notation {
  try {
    return parseNotation(dice);
  } catch (error) {
    throw error instanceof Refusal ? new Refusal(error.message, "dice") : error;
  }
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

function figure(value: number): string {
  return grouped(value).replace("-", "−");
}
