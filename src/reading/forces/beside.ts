import { PARTICLES, VERBS_OF_SENDING } from "../vocabulary.ts";
// The words beside a count that are no part of the name: "Attacker: Norvane sends over 50k infantry".

import { Refusal } from "../../engine/refusal.ts";
import type { Side } from "../../engine/sides.ts";
import { quoted } from "../../engine/words.ts";
import { DISCORD_TAG, figuresIn } from "../count.ts";
import { SCALE_WORD } from "../number-words.ts";
import {
  AFTERWORDS,
  ALTERING,
  anyOf,
  BODIES,
  EACH,
  EQUIPMENT,
  HAS,
  HEDGES,
  LOWER_CASE_ONLY,
  QUALIFIERS,
  ROLES,
  SENDS,
  SOLDIERS,
  STATISTICS,
  TOGETHER,
  TOTALS,
  TROOP_LABELS,
  UNITS,
  WITH,
} from "../vocabulary.ts";

/** What those words said. */
export interface Said {
  side?: Side | undefined;
  /** The kind of soldier, as typed. */
  kind?: string | undefined;
  /** The count is of each of several nations, or of them all. */
  of?: "each" | "all" | undefined;
}

const VERBS = [...ROLES].flatMap(([word, { form }]) => (form === "one" || form === "many" ? [] : [word]));
const BEFORE = [...HEDGES, ...SENDS, ...HAS, ...WITH, ...LOWER_CASE_ONLY, ...VERBS_OF_SENDING, ...VERBS];
const ROLE = anyOf(ROLES.keys());
const TOTAL = `(?:in )?${anyOf(TOTALS, TOGETHER)}`;

/** The source of a pattern for "infantry" or "heavy cavalry". */
export const KIND: string = `(?:${anyOf(QUALIFIERS)} ){0,2}${anyOf(SOLDIERS)}`;

/** The source of a pattern for "heavy tanks" or "morale". */
export const NOT_TROOPS: string = `(?:${anyOf(QUALIFIERS)} ){0,2}${anyOf(EQUIPMENT, STATISTICS)}(?: (?:pieces|level|count))?`;

const BEFORE_COUNT = [
  `(?:(?:(?:for )?an?|its|their|his|her|['’]s) )?(?<body>${anyOf(BODIES)}) of`,
  `(?<word>${anyOf(BEFORE)})(?: (?:an?|its|their|in|out))?`,
  `(?<total>${TOTAL})`,
  String.raw`(?<=\p{L} )(?<phrasal>\p{L}+ ${anyOf(PARTICLES)})`,
  "(?<=\\p{L} )(?<article>an?)(?= $)",
  `(?<each>${anyOf(EACH, ["both"])})`,
  String.raw`[([](?<tag>${ROLE})[)\]]:?`,
  `(?:,| [-|]) ${anyOf(TROOP_LABELS)}:?`,
  `(?<emoji>${DISCORD_TAG})`,
  "[~≈～≥≤]|(?<= )[<>]",
];
const LAST_WORDS = new RegExp(`(?:${BEFORE_COUNT.join("|")}) ?$`, "iu");
const NEARBY = 80;
// The second is a count in words that could not be read, as in "Norvane a few thousand, Eskar 5k".
const ALTERS = new RegExp(
  ` (${anyOf(ALTERING)}(?= $)|${SCALE_WORD}(?<=\\p{Lu}\\P{Nd}*)(?=(?: \\p{Ll}+)?(?:[ (=-]*|(?:,| and | [+&])[^:]*)$))`,
  "u",
);
const COULD_END_NAME = /^(?:[^:]+ (?:Over|OVER|troops|soldiers)|[^\p{Lu}:]+ (?:fields|marches)) $/u;
const COUNTS_THINGS = new RegExp(`^ ${NOT_TROOPS}(?![ -]\\p{L})`, "u");

const AFTER = `(?: (?:of )?(?<kind>${KIND}))?(?: ${anyOf(UNITS)})?(?:[ -](?:(?<each>${anyOf(EACH)})|(?<total>${TOTAL})|${anyOf(AFTERWORDS)}))?`;
const AFTER_LAST = new RegExp(
  String.raw`^${AFTER}(?<close> ?[)\]）])?(?: \(?(?:(?<tag>${ROLE})|(?<apiece>${anyOf(EACH)}))\)?)?(?: ?${DISCORD_TAG})*[.!]?$`,
  "iu",
);
const AFTER_FIRST = new RegExp(`^${AFTER}(?= (?:from|for) .)(?: for| from)`, "u");

const LABEL = new RegExp(
  String.raw`^(?:[([](${ROLE})[)\]]:? ?|(${ROLE})(?: ?[:：=] ?| [-–—|] )|(attacker|defender) (?!of |for )(?=\p{L}{3}[^:]*$)|(?:nation|country|name|ally|allies) ?: ?)`,
  "iu",
);

const OUR_WORDS = new Set(
  [
    ...BEFORE,
    ...ALTERING,
    ...EACH,
    "both",
    "a",
    "an",
    ...PARTICLES,
    ...TROOP_LABELS,
    ...TOTALS,
    ...TOGETHER,
    ...ROLES.keys(),
  ].flatMap((phrase) => phrase.split(" ")),
);

/** Whether a name holds none of the words that are looked for here. */
export function isPlainName(name: string): boolean {
  return !name
    .toLowerCase()
    .split(" ")
    .some((word) => OUR_WORDS.has(word));
}

/** Leaves the name and the count. What stands before a colon is the name, whatever its words. */
export function undressed(typed: string): Said & { text: string } {
  const count = figuresIn(typed).at(-1);
  if (!count) return { text: typed };
  const [things] = COUNTS_THINGS.exec(typed.slice(count.end)) ?? [];
  if (things) throw new Refusal(`${quoted(count.text + things)} is not a count of troops. Leave it out.`);
  const { head, ...before } = peeled(typed.slice(0, count.start), count.text);
  const { tail, ...after } = trimmed(typed.slice(count.end), head === "");
  const text = `${head}${count.text}${tail}`;

  const label = LABEL.exec(text);
  const named = label !== null && /\p{L}/u.test(`${head}${tail}`.slice(label[0].length));
  const side = named ? sideOf(label[1] ?? label[2] ?? label[3]) : undefined;
  return {
    text: named ? text.slice(label[0].length) : text,
    side: side ?? before.side ?? after.side,
    kind: after.kind,
    of: after.of ?? before.of,
  };
}

function sideOf(word = ""): Side | undefined {
  return ROLES.get(word.toLowerCase())?.side;
}

function peeled(typed: string, count: string): Said & { head: string } {
  if (COULD_END_NAME.test(typed)) {
    const name = typed.trim();
    const shorter = name.slice(0, name.lastIndexOf(" "));
    throw twoReadings(typed + count, `${shorter}: ${count}`, `${name}: ${count}`);
  }
  const said: Said = {};
  let head = typed;
  for (let last = lastWords(head); last; last = lastWords(head)) {
    const { body, word, total, each, tag } = last.groups ?? {};
    said.side ??= sideOf(tag ?? word);
    if (total || body === "total") said.of = "all";
    if (each) said.of = "each";
    head = head.slice(0, -last[0].length);
  }
  const [, altering] = ALTERS.exec(head.slice(-NEARBY)) ?? [];
  if (altering) {
    throw new Refusal(
      `In ${quoted(typed + count)}, ${quoted(altering)} leaves the count in doubt. Write just "Name: count".`,
    );
  }
  // The dash keeps the count apart from a number that ends the name.
  return { ...said, head: head !== typed && /[\p{L}\p{N}] ?$/u.test(head) ? `${head.trim()} - ` : head };
}

function lastWords(head: string): RegExpExecArray | undefined {
  const last = LAST_WORDS.exec(head.slice(-NEARBY));
  if (!last) return undefined;
  const { body, word = "", total, each, emoji, phrasal, article } = last.groups ?? {};
  const isAlone = last[0].length === head.length;
  const key = word.toLowerCase();
  if (body || total || each)
    return /\p{Lu}/u.test(body ?? total ?? each ?? "") && !(body && isAlone) ? undefined : last;
  if (phrasal || article) return /\p{Lu}/u.test(last[0]) || !/\p{Lu}/u.test(head) ? undefined : last;
  if (emoji) return isAlone ? undefined : last;
  if (isAlone) return word === "" || HEDGES.has(key) || WITH.has(word) || key === "over" ? last : undefined;
  const couldBeName = LOWER_CASE_ONLY.has(key) || VERBS_OF_SENDING.has(key) || ROLES.get(key)?.form === "do";
  return couldBeName && word !== key && !/[:(] ?$/.test(head.slice(0, -last[0].length)) ? undefined : last;
}

function trimmed(tail: string, countIsFirst: boolean): Said & { tail: string } {
  const found = AFTER_LAST.exec(tail) ?? (countIsFirst ? AFTER_FIRST.exec(tail) : null);
  if (!found) return { tail };
  const { kind, each, apiece, total, close = "", tag } = found.groups ?? {};
  const name = tail.slice(found[0].length);
  const of = each || apiece ? "each" : total ? "all" : undefined;
  // "500 Invaders" names a nation, as "500 Kest" does.
  if (countIsFirst && name === "" && !kind && !of && /^ \p{L}/u.test(tail)) return { tail };
  return { tail: name ? ` from${name}` : close, side: sideOf(tag), kind, of };
}

export function twoReadings(text: string, one: string, other: string): Refusal {
  return new Refusal(`${quoted(text)} could mean two things. Write ${quoted(one)} or ${quoted(other)}.`);
}
