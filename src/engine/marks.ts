import { z } from "zod";
import { listed } from "./words.ts";

/** `what` was rolled for the whole turn in `battle`, and gave `stands`. */
const settled = { what: z.string(), stands: z.string(), battle: z.int() };

/** Something irregular about how a battle was rolled, which its card always shows. */
export const mark = z.discriminatedUnion("code", [
  /** The rules were changed between its request and its roll. */
  z.object({ code: z.literal("outdated") }),
  z.object({ code: z.literal("rolled-again"), ...settled }),
  z.object({ code: z.literal("overruled"), ...settled, typed: z.string() }),
  z.object({ code: z.literal("unearned"), names: z.array(z.string()), modifier: z.string() }),
]);

export type Mark = z.output<typeof mark>;

export function writeMark(mark: Mark): string {
  if (mark.code === "outdated") return "Under rules that had been replaced";
  if (mark.code === "unearned")
    return `${listed(mark.names)}: ${mark.modifier} ${mark.modifier.endsWith("s") ? "were" : "was"} not earned this turn.`;
  const stands = `This turn's ${mark.what} is ${mark.stands} (#${mark.battle})`;
  return mark.code === "overruled" ? `${stands}, not ${mark.typed}.` : `A reroll. ${stands}, and stands.`;
}
