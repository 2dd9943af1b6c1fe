import { z } from "zod";
import { sum } from "../../engine/arithmetic.ts";
import { type Action, defineAction } from "../../engine/ruleset.ts";
import { grouped } from "../../engine/words.ts";
import { text } from "../../reading/fields.ts";
import { rollAll, trayFor } from "./evaluate.ts";
import { blamingDice, diceIn, MAX_DICE, MAX_LENGTH } from "./limits.ts";
import { countAlways, explode, keep } from "./modifiers.ts";
import { type Dialect, parseNotation } from "./notation.ts";
import { reportTotals } from "./report.ts";
import { figure } from "./words.ts";

const DIALECT: Dialect = {
  token: /\d+|k[hl]|[<>]=|\S/giu,
  synonyms: new Map([["−", "-"]]),
  products: ["*"],
  namedDice: new Map([["%", { sides: 100 }]]),
  modifiers: [explode, keep, countAlways],
  tests: new Map(),
  sequel: ["+, - or *", "2d6*10 + 3"],
};

/** Kept for replay. */
export const rollV1: Action = defineAction({
  id: "roll",
  description: "Roll ordinary dice",
  input: z.object({ dice: text("Such as 2d6+3, d% or 4d6kh3", "2d6+3", MAX_LENGTH) }),
  examples: [{ dice: "2d6+3" }, { dice: "6x 4d6kh3" }, { dice: "8d6>=4" }, { dice: "(3d6! + d%) * 10" }],
  sides: () => ({}),

  resolve(input, table) {
    const { notations, dice } = blamingDice(() => {
      const notations = [parseNotation(input.dice, DIALECT)];
      return { notations, dice: diceIn(notations) };
    });
    const tray = trayFor(table, dice);
    const { totals } = rollAll(notations, tray, table);
    if (tray.ranOut) table.note(() => `Explosions stopped at the limit of ${grouped(MAX_DICE)} dice.`);
    return { total: sum(totals), totals };
  },

  report: ({ dice }, { totals }) => reportTotals(dice, { totals, successes: [] }),
  result: ({ total }) => figure(total),
});
