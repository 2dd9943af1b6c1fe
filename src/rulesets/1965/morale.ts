import { z } from "zod";
import { Refusal } from "../../engine/refusal.ts";
import { quoted } from "../../engine/words.ts";
import { field, type Suggestion } from "../../reading/fields.ts";
import { parseWord, splitList, suggestList } from "../../reading/lists.ts";
import { MORALE, meaningsOf } from "./factors.ts";

export type Morale = keyof typeof MORALE;

/** At most one of each group can be true of the same troops. */
const GROUPS: readonly (readonly Morale[])[] = [
  ["revered", "popular", "neutral", "unpopular", "rebellion"],
  ["homes-hated-enemy", "homes"],
  ["cause"],
  ["unsure"],
  ["unwilling-volunteer", "unwilling-conscript", "gunpoint"],
];

const WORDS = GROUPS.flat();
const MEANINGS = meaningsOf(MORALE);

export function moraleField(description: string): z.ZodType<Morale[]> {
  const recorded = z.array(z.enum(WORDS)).refine((morale) => !clashIn(morale), "Those contradict each other.");
  const parse = (typed: string): Morale[] => parseMorale(splitList(typed));
  return field({ type: "text", description, example: "popular, homes", suggest }, parse, recorded);
}

export function parseMorale(items: readonly string[]): Morale[] {
  const morale = items.map((item) => parseWord(item, WORDS));
  const [first, second] = clashIn(morale) ?? [];
  if (!first || !second) return morale;
  if (first === second) throw new Refusal(`${quoted(first)} is listed twice.`);
  throw new Refusal(`${quoted(first)} and ${quoted(second)} contradict each other. Keep one of them.`);
}

function clashIn(items: readonly string[]): string[] | undefined {
  return GROUPS.map((group) => items.filter((item) => group.some((word) => word === item))).find(
    (members) => members.length > 1,
  );
}

function suggest(typed: string): Suggestion[] {
  return suggestList(typed, MEANINGS).filter(({ value }) => !clashIn(splitList(value)));
}
