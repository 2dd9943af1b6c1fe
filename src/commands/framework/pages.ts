import type { z } from "zod";
import type { Button } from "../../cards/message.ts";
import { Refusal } from "../../engine/refusal.ts";
import { integer } from "../../reading/fields.ts";
import type { Call, Press, Reply } from "./command.ts";

export const page: z.ZodDefault<z.ZodType<number>> = integer("Which page", { min: 1, max: 1_000_000 }).default(1);

export interface Page {
  /** The items on it, from `start` up to but not including `end`. */
  start: number;
  end: number;
  footer: string[];
  buttons: Button[];
}

/** A page past the last gives the last. The buttons' ids are `prefix:page`. */
export function pageOf(prefix: string, wanted: number, items: number, size: number): Page {
  const pages = Math.max(1, Math.ceil(items / size));
  const number = Math.min(wanted, pages);
  return {
    start: (number - 1) * size,
    end: Math.min(items, number * size),
    footer: pages > 1 ? [`Page ${number} of ${pages}`] : [],
    buttons: [
      ...(number > 1 ? [{ id: `${prefix}:${number - 1}`, label: "Previous" }] : []),
      ...(number < pages ? [{ id: `${prefix}:${number + 1}`, label: "Next" }] : []),
    ],
  };
}

/** Handles `verb:page` and `verb:id:page`. */
export function turning(verb: string, show: (call: Call, page: number, id: number) => Reply | Promise<Reply>): Press {
  return {
    verb,
    async run(args, call) {
      if (!/^([1-9]\d{0,8}:)?[1-9]\d{0,8}$/.test(args.join(":"))) throw new Refusal("That button leads to no page.");
      return { ...(await show(call, Number(args.at(-1)), Number(args[0]))), replaces: true };
    },
  };
}
