// Whether some words are a nation's name. Any words could be, so these only decide whether Umpire asks first.

import type { Party } from "../../engine/sides.ts";
import { DISCORD_TAG } from "../count.ts";
import { nameKey } from "../names.ts";
import {
  anyOf,
  GRAMMAR,
  JOINED_NAMES,
  NAME_PLURALS,
  PARTICLES,
  PARTS,
  ROLES,
  SHARE,
  TOGETHER,
  TOTALS,
  TROOP_LABELS,
  words,
} from "../vocabulary.ts";
import { KIND, THING } from "./beside.ts";

const AROUND_TOTAL = anyOf(TROOP_LABELS, ROLES.keys(), words("grand sub in a of for our my allied side"));
const TOTAL = new RegExp(
  `^(?:(?:${AROUND_TOTAL} ){0,3}${anyOf(TOTALS)}(?: ${AROUND_TOTAL}){0,3}|${anyOf(TOGETHER)})$`,
  "iu",
);
const NO_NATION = new RegExp(`^(?:${THING}|(?:${anyOf(PARTS)} )?${anyOf(PARTS)}|\\S+ flank)(?: \\d+)?$`, "iu");
const ONLY_KIND = new RegExp(`^${KIND}$`, "iu");
const LIST_MARK = new RegExp(`${anyOf(JOINED_NAMES)}|( ?[,+/] ?(?:and |& )?| (?:and|&) )`, "giu");

/** Things that also name teams, as in "Gold 500; Silver 400". */
const TEAMS = words("Gold Navy Fighters Bombers Rockets Jets");
const SAYS_MORE = /[:：]|(?<!^the) (?:vs|versus|against|attacks|defends|lost|loses|deployed|led by|under \S+ \S+)\b/i;
const TAGS = new RegExp(DISCORD_TAG, "gu");
const PRONOUNS = words("i i'm im we we're my our they their its his her");

export function isTotal(name: string): boolean {
  return TOTAL.test(name);
}

function isKind(name: string): boolean {
  return ONLY_KIND.test(name);
}

/** "Tanks", "Total" and "Left wing" are no allies, nor is "Kest tanks" beside Kest. */
export function isNoNation(name: string, force: readonly Pick<Party, "name">[] = []): boolean {
  if (name === force[0]?.name && TEAMS.has(name)) return false;
  const key = nameKey(name).replace(/'s /, " ");
  const owner = force.map((ally) => `${nameKey(ally.name)} `).find((ally) => key.startsWith(ally));
  const rest = key.slice(owner?.length);
  return (
    isTotal(name) || ROLES.has(key) || NO_NATION.test(key) || NO_NATION.test(rest) || (isLower(name) && isKind(name))
  );
}

/**
 * A name has a capital in every word but its "of" and "the", or is all in one case and has none of English's small
 * words. `oneCapital` also allows what a phone makes of "terra voltera", unless a later word looks like a verb.
 */
export function isName(typed: string, oneCapital = false): boolean {
  const name = typed.replace(TAGS, " ").trim().replace(/ +/g, " ");
  const isOneCase = name === name.toLowerCase() || name === name.toUpperCase();
  const text = isOneCase ? name.toLowerCase() : name;
  const [first = "", ...rest] = text.replace(/^the /, "").split(" ");
  if (SHARE.test(text) || SAYS_MORE.test(name) || PRONOUNS.has(first.toLowerCase())) return false;
  const small = rest.filter((word, index) => isLower(word) && !(PARTICLES.has(word) && index < rest.length - 1));
  if (small.some((word) => GRAMMAR.has(word) || PARTICLES.has(word) || ROLES.get(word)?.form === "does")) return false;
  if (isOneCase) return !small.some((word) => /\p{L}{4}(?:ed|ing|ly)$/u.test(word));
  if (isLower(first) && !PARTICLES.has(first)) return false;
  const isNoun = (word: string): boolean => NAME_PLURALS.has(word) || /^\p{L}+(?<!s|ed|ing|ly)$/u.test(word);
  return small.length === 0 || (oneCapital && !name.includes(",") && rest.every(isLower) && small.every(isNoun));
}

/** "2nd" and "@kest" have no capital to give. */
export function isLower(text: string): boolean {
  return /(?<![\p{L}\p{Nd}@])\p{Ll}/u.test(text) && !/\p{Lu}/u.test(text);
}

type Counted = Pick<Party, "name" | "troops">;

/**
 * Whether a later item of a force is another nation, and not a remark on the first, such as "leaving 2,000".
 * After a comma that takes capitals. After a semicolon or a line break, only a sign against it raises a doubt.
 */
export function isAlly({ name, troops = 0 }: Counted, first: Counted, afterComma: boolean): boolean {
  const key = nameKey(name);
  if (afterComma) return isName(name) && !isLower(name) && !isKind(name) && isName(key) && !GRAMMAR.has(key);
  const isOddOneOut = isLower(name) && !isLower(first.name);
  const isDwarfed = troops < 1000 && troops * 100 <= (first.troops ?? 0);
  if (isOddOneOut && (isDwarfed || /\p{L}{4}(?:ed|ing)$/u.test(name))) return false;
  return isName(name, true) && !GRAMMAR.has(name);
}

/** The names in "Rook, Ashby and Pell". Nothing if an "and" could as well be inside one of them. */
export function namesIn(list: string): string[] | undefined {
  const marks = [...list.matchAll(LIST_MARK)].filter(([, mark]) => mark !== undefined);
  if (marks.slice(0, -1).some(([mark]) => /and|&/i.test(mark))) return undefined;
  const starts = [0, ...marks.map((mark) => mark.index + mark[0].length)];
  const names = starts.map((start, index) => list.slice(start, marks[index]?.index));
  return names.includes("") ? undefined : names;
}
