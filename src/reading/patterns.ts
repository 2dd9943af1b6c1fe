// A long pattern takes V8 tens of milliseconds to compile, and it keeps the result only while the pattern is held.

import { recentlyUsed } from "../engine/recent.ts";

/** In characters of source. */
const kept = recentlyUsed<RegExp>(300_000, ({ source }) => source.length);

/** For a pattern that depends on the game. */
export function patternOf(source: string, flags: string): RegExp {
  const key = `${flags} ${source}`;
  return kept.get(key) ?? kept.set(key, new RegExp(source, flags));
}

/** As `matchAll`, which would copy the pattern. It must be global, and never match nothing. */
export function matchesOf(pattern: RegExp, text: string): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) matches.push(match);
  return matches;
}
