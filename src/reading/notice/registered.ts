// The server's own nations, found in a notice whatever words their names hold.

import { MAX_NAME } from "../forces/contingent.ts";
import { nameKey } from "../names.ts";
import { GRAMMAR, HAS, LINKS, PARTICLES, ROLES } from "../vocabulary.ts";
import type { Marks } from "./marks.ts";
import { CHATTER, SPEAKER } from "./vocabulary.ts";

export interface Registered {
  name: string;
  typed: string;
}

// "Area 51,000" does not hold "Area 51", and "Kest's" holds "Kest".
const PIECES = /<@!?\d+>|[\p{L}\p{M}\p{N}]+(?:(?:-|(?<=\d)[,.](?=\d))[\p{L}\p{M}\p{N}]+)*|./gsu;

/** `nations` gives the registered name for each name or alias. The longest that fits is taken. */
export function withNationsMarked(
  text: string,
  nations: ReadonlyMap<string, string>,
  found: Marks<Registered>,
): string {
  const pieces = text.match(PIECES) ?? [];
  const keys = keysOf(text);
  const openings = new Set([...nations.keys()].map((spelling) => keysOf(spelling)[0]));
  const byKey = new Map([...nations].map(([spelling, name]) => [keysOf(spelling).join(""), { spelling, name }]));
  let marked = "";
  for (let from = 0; from < pieces.length; ) {
    let longest = { to: from + 1, name: "" };
    const last = openings.has(keys[from]) ? keys.length : from;
    for (let to = from + 1, key = keys[from] ?? ""; to <= last && key.length <= MAX_NAME; key += keys[to++]) {
      const nation = byKey.get(key);
      if (nation && canName(key, pieces[from] === nation.spelling)) longest = { to, name: nation.name };
    }
    const typed = pieces.slice(from, longest.to).join("");
    marked += longest.name ? found.hide({ name: longest.name, typed }) : typed;
    from = longest.to;
  }
  return marked;
}

function keysOf(text: string): string[] {
  return (text.match(PIECES) ?? []).map((piece) => nameKey(piece) || piece);
}

/** The alias "US" is not the "us" of "roll for us". */
function canName(key: string, isExact: boolean): boolean {
  const isWord = [GRAMMAR, PARTICLES, LINKS, HAS, SPEAKER, CHATTER].some((list) => list.has(key));
  return /\p{L}/u.test(key) && !ROLES.has(key) && (isExact || !isWord);
}
