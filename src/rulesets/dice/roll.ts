import { z } from "zod";
import { sum } from "../../engine/arithmetic.ts";
import type { Tray } from "../../engine/handful.ts";
import { type Action, defineAction, type Outcome } from "../../engine/ruleset.ts";
import type { Table } from "../../engine/table.ts";
import { grouped, shortened } from "../../engine/words.ts";
import { text } from "../../reading/fields.ts";
import { rollAll, trayFor } from "./evaluate.ts";
import { blamingDice, MAX_DICE, MAX_LENGTH } from "./limits.ts";
import { type Read, readRolls, readRollsV2 } from "./read.ts";
import { reportTotals } from "./report.ts";
import { figure, successOf } from "./words.ts";

/** Each throw is a line of the log, however few dice it has. */
const MAX_THROWS = 600;
const LONGEST_REASON = 100;

interface Result extends Outcome {
  total: number;
  totals: number[];
  /** Every total that has a target met it. */
  success?: boolean;
  /** For each of several totals, when any has a target. */
  successes?: (boolean | null)[];
}

export const roll: Action = rollAction(readRolls);
export const rollV2: Action = rollAction(readRollsV2);

function rollAction(read: (dice: string) => Read): Action {
  const readingOf = (dice: string): Read => blamingDice(() => read(dice));
  return defineAction({
    id: "roll",
    description: "Roll ordinary dice",
    input: z.object({ dice: text("Such as 2d6+3, 4d6k3, d20+2 adv or 2d6>=7", "2d6+3", MAX_LENGTH) }),
    examples: [
      { dice: "2d6+3" },
      { dice: "6x 4d6kh3" },
      { dice: "8d6>=4" },
      { dice: "(3d6! + d%) * 10" },
      { dice: "d20+3>=12 adv; 4d6ro1/2 # the ambush" },
    ],
    sides: () => ({}),

    resolve(input, table): Result {
      const { notations, dice } = readingOf(input.dice);
      const tray = trayFor(table, dice);
      tray.table = countingThrows(table, tray);
      const { totals, successes } = rollAll(notations, tray, table);
      if (tray.ranOut)
        table.note(
          () => `Explosions and rerolls stopped at the limit of ${grouped(MAX_DICE)} dice or ${MAX_THROWS} throws.`,
        );

      const outcome = { total: sum(totals), totals };
      if (!notations.some(({ tests }) => tests.length > 0)) return outcome;
      return { ...outcome, success: !successes.includes(false), ...(totals.length > 1 && { successes }) };
    },

    report(input, { totals, success = null, successes = [success] }) {
      const { words, bare } = readingOf(input.dice);
      const { verdict, sections = [] } = reportTotals(bare, { totals, successes });
      return { verdict, sections: [{ title: "Read as", lines: words }, ...sections] };
    },
    result: ({ total, success }) => (success === undefined ? figure(total) : successOf(success)),
    title(input) {
      const { comment } = readingOf(input.dice);
      return comment && shortened(comment, LONGEST_REASON);
    },
  });
}

/** Stops explosions and rerolls once the roll has made `MAX_THROWS` throws. */
function countingThrows(table: Table, tray: Tray): Tray["table"] {
  let throws = 0;
  return {
    rollMany(count, sides, reads, bulk) {
      if (++throws >= MAX_THROWS) tray.spare = 0;
      return table.rollMany(count, sides, reads, bulk);
    },
  };
}
