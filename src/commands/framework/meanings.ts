import { mentionsAsWords } from "../../cards/layout/mentions.ts";
import { oneLine, shortened } from "../../engine/words.ts";
import type { Suggestion } from "../../reading/fields.ts";
import { nameKey } from "../../reading/names.ts";

/** Discord's limit on a suggestion, both as it is shown and as it is sent. */
export const MAX_SUGGESTION = 100;
const DOT = " · ";
const DOTS = / ·(?= |$)/g;
const FIGURES = /\d+(?:,\d{3})*/g;
const COUNT = /^\d[\d,.]*[kmb]?(?![\p{L}\d])/iu;

/** A suggestion as it stands in Discord's list, and in the box once it is picked. */
export function shownAs(suggestion: Suggestion): string {
  return [suggestion.value, shownMeaning(suggestion)].filter(Boolean).join(DOT);
}

function shownMeaning({ value, meaning = "" }: Suggestion): string {
  const room = MAX_SUGGESTION - value.length - DOT.length;
  return room < 5 ? "" : shortened(oneLine(mentionsAsWords(meaning)), room);
}

export function hasDot(typed: unknown): typed is string {
  return typeof typed === "string" && typed.search(DOTS) >= 0;
}

/** The places where a meaning might begin. */
export function dotsIn(typed: string): number[] {
  return Array.from(typed.matchAll(DOTS), ({ index }) => index);
}

/** `offered` is what the text before the dot suggests. A dot that none of it explains is the user's own, and stays. */
export function withoutMeaningAt(dot: number, typed: string, offered: Suggestion[], takesCount: boolean): string {
  const before = typed.slice(0, dot);
  const after = typed.slice(dot + DOT.length);
  const picked = offered
    .filter(({ value }) => nameKey(value) === nameKey(before))
    .map(shownMeaning)
    .filter(Boolean);
  for (const meaning of picked) {
    const found = after.startsWith(meaning) ? meaning : withAnyFigures(meaning).exec(after)?.[0];
    if (found) return before + after.slice(found.length);
  }
  // The meaning was rubbed out, wholly or in part.
  if (takesCount && picked.length > 0 && COUNT.test(after)) return `${before} ${after}`;
  return picked.some((meaning) => meaning.startsWith(after)) ? before : typed;
}

/** A pasted command has the figures of the day when it was picked. */
function withAnyFigures(meaning: string): RegExp {
  return new RegExp(`^${meaning.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(FIGURES, FIGURES.source)}`);
}
