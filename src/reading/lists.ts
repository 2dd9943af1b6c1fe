// Reading and completing words from a known list, whether in an option or a table's cell.

import { oneLine, quoted } from "../engine/words.ts";
import { matching, notAmong } from "./names.ts";

/** One value that autocomplete offers. */
export interface Suggestion {
  value: string;
  meaning?: string;
}

/** Reads "Dense Urban" as `dense-urban`, and refuses anything unlisted with the nearest matches. */
export function parseWord<Word extends string>(typed: string, words: readonly Word[]): Word {
  const wanted = oneLine(typed).toLowerCase().replace(/[ _]/g, "-");
  const word = words.find((candidate) => candidate === wanted);
  if (word === undefined) throw notAmong(words, typed, `${quoted(typed)} is not on the list.`);
  return word;
}

export function splitList(typed: string): string[] {
  return typed
    .split(/[,;]/)
    .map(oneLine)
    .filter((item) => item !== "");
}

export function suggestWord(typed: string, meanings: Readonly<Record<string, string>>): Suggestion[] {
  return matching(typed, Object.keys(meanings)).map((value) => ({ value, meaning: meanings[value] }));
}

/** Completes the last item of a list. Once that item is whole, offers the list as it is and then with one more. */
export function suggestList(typed: string, meanings: Readonly<Record<string, string>>): Suggestion[] {
  const items = splitList(typed.toLowerCase());
  const last = /[,;]\s*$/.test(typed) ? "" : (items.pop() ?? "");
  const extend = (before: string[], partial: string): Suggestion[] =>
    suggestWord(partial, meanings)
      .filter(({ value }) => !before.includes(value))
      .map(({ value, meaning }) => ({ value: [...before, value].join(", "), meaning }));
  return [...extend(items, last), ...(Object.hasOwn(meanings, last) ? extend([...items, last], "") : [])];
}
