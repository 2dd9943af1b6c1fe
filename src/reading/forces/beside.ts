// The words beside a count that Umpire understands: "Attacker: Norvane sends over 50k elite infantry".

import { Refusal } from "../../engine/refusal.ts";
import type { Side } from "../../engine/sides.ts";
import { quoted } from "../../engine/words.ts";
import { DISCORD_TAG, type Figure, figuresIn } from "../count.ts";
import {
  AFTERWORDS,
  anyOf,
  EACH,
  EQUIPMENT,
  GRAMMAR,
  HAS,
  HEDGES,
  LINKS,
  PARTS,
  QUALIFIERS,
  ROLES,
  SENDS,
  SHARE,
  SOLDIERS,
  STATISTICS,
  TOGETHER,
  TOTALS,
  TROOP_LABELS,
  UNITS,
  WITH,
} from "../vocabulary.ts";

/** What the words beside a count say. */
export interface Said {
  side?: Side | undefined;
  /** The kind of soldier, as typed. */
  kind?: string | undefined;
  /** The count is of each of several nations, or of them all. */
  of?: "each" | "all" | undefined;
  /** Words after the count that were not understood. */
  unread?: string | undefined;
  /** Words stood between the name and the count, so it is a sentence and no plain "Name count". */
  isProse?: boolean;
}

/** The source of a pattern for "infantry" or "heavy cavalry". */
export const KIND: string = `(?:${anyOf(QUALIFIERS)} ){0,2}${anyOf(SOLDIERS)}`;

/** The source of a pattern for "heavy tanks" or "morale". */
export const THING: string = `(?:${anyOf(QUALIFIERS)} ){0,2}${anyOf(EQUIPMENT, STATISTICS)}(?: (?:pieces|level|count))?`;

/** The source of a pattern for "an army of" and "its", which may stand just before a count. */
export const LEAD_IN: string = String.raw`(?<!\p{L})(?:(?:an?|its|their|his|her) )?(?:army|forces?|host|garrison|strength) of|(?<=\p{L} )(?:an?|its|their)(?= )`;

/** How far from a count such words are looked for. */
export const NEARBY = 80;

const ROLE = anyOf(ROLES.keys());
const TOTAL = `(?:in )?${anyOf(TOTALS, TOGETHER)}`;
const ROLE_VERBS = [...ROLES].flatMap(([word, { form }]) => (form === "does" || form === "doing" ? word : []));

const FOOTNOTES = /(?<=\p{Nd}[\p{L} ]{0,20})(?<! )(?:\[(?:\d{1,3}|[a-z]|note \d+|citation needed)\])+/gu;

/** A wiki's "12,000[1]". */
export function withoutFootnotes(text: string): string {
  return text.replace(FOOTNOTES, "");
}

const DESCRIBED = new RegExp(`^((?: [\\p{Ll}-]+,?){1,3}?) ${anyOf(UNITS, SOLDIERS, ["veterans", "forces"])}`, "u");
const CHANGES_COUNT = new RegExp(
  anyOf(GRAMMAR, PARTS, HEDGES, WITH, EQUIPMENT, [
    "and",
    "of",
    "in",
    "for",
    "enemy",
    "captured",
    "extra",
    "additional",
  ]),
  "u",
);
const LAST_WORD = new RegExp(
  `^[ -](?:(?<each>${anyOf(EACH)})|(?<total>${TOTAL})(?! ?:| \\p{Nd})|${anyOf(AFTERWORDS)})`,
  "u",
);

/** Reads as many words after a count as it understands. `kinds` finds a kind of soldier, as its first group. */
export function wordsAfter(count: Figure, tail: string, kinds: RegExp): Said & { length: number } {
  const [ofKind, kind] = kinds.exec(tail) ?? [];
  const [described = "", adjectives = ""] = DESCRIBED.exec(tail) ?? [];
  // Any word may describe soldiers, but in "2 millon men" it is a slip for a number.
  const isDescribed = !/^\p{Nd}{1,2}$/u.test(count.text) && !CHANGES_COUNT.test(adjectives) && !SHARE.test(adjectives);
  const nouns = ofKind ?? (isDescribed ? described : "");
  const last = LAST_WORD.exec(tail.slice(nouns.length));
  const of = last?.groups?.each ? "each" : last?.groups?.total ? "all" : undefined;
  return { length: nouns.length + (last?.[0].length ?? 0), kind, of };
}

const SOLDIERS_FOLLOW = new RegExp(`^ (?:of )?(${KIND})(?: ${anyOf(UNITS)})?`, "iu");
const THINGS_FOLLOW = new RegExp(`^ ${THING}(?![ -]\\p{L})`, "u");
const ENDING = new RegExp(
  String.raw`^(?<close> ?[)\]）])?(?: \(?(?:(?<tag>${ROLE})|(?<each>${anyOf(EACH)}))\)?)?(?: ?${DISCORD_TAG})*[.!]?$`,
  "iu",
);
const LABEL = new RegExp(
  String.raw`^(?:[([](${ROLE})[)\]]:? ?|(${ROLE})(?: ?[:：=] ?| [-–—|] )|(attacker|defender) (?!of |for )(?=\p{L}{3}[^:]*$)|(?:nation|country|name|ally|allies) ?: ?)`,
  "iu",
);

/** Leaves the name and the count. What stands before a colon is the name, whatever its words. */
export function withoutKnownWords(typed: string): Said & { text: string } {
  const count = figuresIn(typed).at(-1);
  if (!count) return { text: typed };
  const [things] = THINGS_FOLLOW.exec(typed.slice(count.end)) ?? [];
  if (things) throw new Refusal(`${quoted(count.text + things)} is not a count of troops. Leave it out.`);
  const { head, ...before } = readHead(typed.slice(0, count.start), count.text);
  const label = LABEL.exec(head);
  const name = head.slice(label?.[0].length);
  const { tail, ...after } = readTail(count, typed.slice(count.end), name === "");
  const isLabel = label !== null && /\p{L}/u.test(name + tail);
  const side = isLabel ? sideOf(label[1] ?? label[2] ?? label[3]) : undefined;
  return {
    ...after,
    text: `${isLabel ? name : head}${count.text}${tail}`,
    side: side ?? before.side ?? after.side,
    of: after.of ?? before.of,
    isProse: before.isProse,
  };
}

function sideOf(word = ""): Side | undefined {
  return ROLES.get(word.toLowerCase())?.side;
}

const IN_ANY_CASE = [
  `(?<=\\S ?)(?<verb>${anyOf(HAS, ROLE_VERBS, ["with"])})`,
  `${anyOf(HEDGES)}|(?<=^|[:(] ?)over|[~≈～≥≤]|(?<= )[<>]`,
  String.raw`(?<=.)(?:[([](?<tag>${ROLE})[)\]]:?|(?:,| [-|]) ${anyOf(TROOP_LABELS)}:?|${DISCORD_TAG})`,
];
const IN_LOWER_CASE = [
  `(?:['’]s )?(?:${LEAD_IN})|${anyOf(WITH)}|(?<=\\S ?)(?:${anyOf(LINKS, SENDS)}|(?<=currently |now )at)`,
  `(?<total>(?:(?:for )?a )?${TOTAL}(?: of)?)|(?<each>${anyOf(EACH, ["both"])})`,
];
const LAST_WORDS = [
  new RegExp(`(?:${IN_ANY_CASE.join("|")}) ?$`, "iu"),
  new RegExp(`(?:${IN_LOWER_CASE.join("|")}) ?$`, "u"),
];
const COULD_END_NAME = /^(?:[^:]+ (?:Over|OVER|troops|soldiers)|[^\p{Lu}:]+ (?:fields|marches)) $/u;

/** Takes known words off the end, one at a time. */
function readHead(typed: string, count: string): Said & { head: string } {
  if (COULD_END_NAME.test(typed)) {
    const name = typed.trim();
    throw twoReadings(typed + count, `${name.slice(0, name.lastIndexOf(" "))}: ${count}`, `${name}: ${count}`);
  }
  const said: Said = {};
  let head = typed;
  for (;;) {
    const last = LAST_WORDS.map((pattern) => pattern.exec(head.slice(-NEARBY))).find(Boolean);
    if (!last) break;
    const { verb, tag, total, each } = last.groups ?? {};
    said.side ??= sideOf(tag ?? verb);
    said.of ??= each ? "each" : total ? "all" : undefined;
    head = head.slice(0, -last[0].length);
  }
  const isProse = head !== typed;
  // The dash keeps the count apart from a number that ends the name.
  return { ...said, isProse, head: isProse && /[\p{L}\p{N}] ?$/u.test(head) ? `${head.trim()} - ` : head };
}

function readTail(count: Figure, typed: string, countIsFirst: boolean): Said & { tail: string } {
  const { length, ...said } = wordsAfter(count, typed, SOLDIERS_FOLLOW);
  const rest = typed.slice(length);
  const ending = ENDING.exec(rest);
  const { close = "", tag, each } = ending?.groups ?? {};
  // "500 Invaders" names a nation, as "500 Kest" does.
  if (ending && !(countIsFirst && /^ \p{L}/u.test(rest)))
    return { ...said, tail: close, side: sideOf(tag), of: each ? "each" : said.of };
  if (countIsFirst)
    return /^ (?:from|for) ./.test(rest) ? { ...said, tail: rest.replace(" for ", " from ") } : { tail: typed };
  return /^\)? \(?\p{L}/u.test(rest) ? { ...said, tail: "", unread: rest.replace(/^\)? /, "") } : { tail: typed };
}

export function twoReadings(text: string, one: string, other: string): Refusal {
  return new Refusal(`${quoted(text)} could mean two things. Write ${quoted(one)} or ${quoted(other)}.`);
}
