// Cuts a notice into counts, punctuation and words, and says what each word is if it is known.

import { capitalised } from "../../engine/words.ts";
import { figuresIn } from "../count.ts";
import { KIND, LEAD_IN, NEARBY, type Said, wordsAfter } from "../forces/beside.ts";
import {
  anyOf,
  EACH,
  GRAMMAR,
  HAS,
  HEDGES,
  LINKS,
  PARTICLES,
  ROLES,
  type Role,
  SENDS,
  SHARE,
  WITH,
} from "../vocabulary.ts";
import { type Marks, TERM_MARK } from "./marks.ts";
import type { Term } from "./terms.ts";
import {
  CHATTER,
  DATES,
  FIELDS,
  OFFENSIVES,
  OPENERS,
  PERCENT,
  PREPOSITIONS,
  SECTIONS,
  SPEAKER,
  TITLES,
  VERBS,
  VERSUS,
} from "./vocabulary.ts";

type Punctuation = "stop" | "comma" | "and" | "mark" | "open" | "close";
/** A `link` says nothing ("has", "will"). A `field` is a form's label, and a `thing` is counted but not in men. */
type Known = "role" | "versus" | "with" | "link" | "each" | "who" | "speaker" | "total" | "field" | "kind" | "thing";
/** Words that may yet be joined into a name or an aside. */
type Loose = "capital" | "word" | "particle" | "preposition";
/** The grammar steps over these. A `figure` is a thing with its count, and a `stray` is a count that is nobody's troops. */
export const PASSED_OVER = ["unknown", "share", "aside", "talk", "figure", "stray"] as const;
export type TokenType =
  Punctuation | Known | Loose | (typeof PASSED_OVER)[number] | "name" | "count" | "mention" | "chatter" | "title";

export interface Token extends Pick<Said, "kind" | "of"> {
  type: TokenType;
  text: string;
  role?: Role | undefined;
  /** A count without the words around it. */
  figure?: string;
  /** The name is one of the server's nations. */
  registered?: boolean;
  /** The name is registered, or is given a side somewhere in the notice. */
  isNation?: boolean;
  /** The game's own words that came just after it. */
  terms?: Term[];
}

export function is(token: Token | undefined, ...types: TokenType[]): boolean {
  return token !== undefined && types.includes(token.type);
}

const LETTER = String.raw`[^\s,;:|+&()[\]=!?.~≈/，；：（）。、！？…—–→-]`;
const PHRASES = [...VERBS.keys(), ...PREPOSITIONS, ...LINKS, ...EACH].filter((phrase) => phrase.includes(" "));
const HEADINGS = [...SECTIONS, ...CHATTER].filter((phrase) => phrase.includes(" "));
const ABBREVIATION = String.raw`(?:vs|St|Mt|Ft|Rep|Dem|Fed|Gen|approx)\.|(?:\p{Lu}\.){2,}|w/`;

/** The first that matches is taken. Spaces and tildes match none, and are passed over. */
const PATTERNS: readonly (readonly [TokenType | "term", RegExp])[] = [
  ["term", new RegExp(TERM_MARK, "uy")],
  ["title", /\u2029/y],
  ["mention", /<@!?\d+>/y],
  ["stop", /[\n.!?。！？…]/y],
  ["comma", /[,;，；、]/y],
  ["and", /[+&/]/y],
  ["mark", /[-=]>|[-=|—–→:：]/y],
  ["open", /[([（]/y],
  ["close", /[)\]）]/y],
  ["word", new RegExp(anyOf(HEADINGS), "iuy")],
  ["share", new RegExp(SHARE, "uy")],
  ["word", new RegExp(`${anyOf(PHRASES)}|${ABBREVIATION}|${LETTER}(?:[.-]?${LETTER})*`, "uy")],
];

const OFFENSIVE = new RegExp(
  String.raw`\b(?:launch(?:es|ing|ed)?|begins|starts|mounts) (?:an?|its|their|the) ((?:(?:[\p{Ll}-]+|${TERM_MARK}) +){0,3}?)${anyOf(OFFENSIVES)} (?:on|upon|against|of|into)\b`,
  "gu",
);
const TITLE_WORD = anyOf([...TITLES].flatMap((word) => [word, capitalised(word), word.toUpperCase()]));
const PLACE = String.raw` (?:of|for|at)(?: the)?(?: \p{Lu}[\p{L}'’-]*(?![\p{L}:]))+`;
const SERIAL = String.raw` \d{1,4}(?![\d,.]?\d|\p{L})`;
/** "Battle of Hill 203", "Turn: 7" */
const TITLE = new RegExp(String.raw`(?<=^|[\n,.(|-] ?|\dk? )${TITLE_WORD}(?:${PLACE}(?:${SERIAL})?|:?${SERIAL})`, "gu");
const HEDGE = new RegExp(`(?:${anyOf(HEDGES)}|(?<=[:(] ?)over) ?$`, "iu");
const OPENING = new RegExp(`(?:${LEAD_IN}|[~≈]|${anyOf(["over", "under", "some"])}) ?$`, "u");
/** Stands where a title was. The notice has none of its own, since they became line breaks. */
const SECTION_BREAK = "\u2029";

/** `kinds` is the source of a pattern for the game's own kinds of unit, if it has any. */
export function tokensOf(notice: string, terms: Marks<Term>, kinds: string | undefined): Token[] {
  const text = withoutClaims(notice.replace(/ {2,}/g, " "))
    .replace(OFFENSIVE, (_, adjectives: string) => `${adjectives.replace(/[\p{Ll}-]/gu, "")} attacks`)
    .replace(DATES, "\n")
    .replace(TITLE, SECTION_BREAK);
  const kindFollows = new RegExp(`^ (?:of )?(${kinds ?? KIND})(?! ?:)(?: troops| men| soldiers)?`, "iu");
  const tokens: Token[] = [{ type: "stop", text: "\n" }];
  let done = 0;
  for (const figure of figuresIn(text)) {
    if (figure.start < done) continue;
    const before = text.slice(done, figure.start);
    // A sign or letters stuck to a figure stay with it, so that it is refused as a count.
    const [sign = ""] = /(?<=^|\P{L})[-−]$|(?<=\s)\.$/u.exec(before.slice(-2)) ?? [];
    const last = tokens.at(-1);
    if (last?.type === "count" && /^ ?[-–] ?$/.test(before) && !last.kind) {
      // A range, which is refused as a count.
      last.figure = last.text += before + figure.text;
      done = figure.end;
      continue;
    }
    const tail = text.slice(figure.end, figure.end + NEARBY);
    const [stuck = ""] = /^\p{Cased}+/u.exec(tail) ?? [];
    const { length, ...said } = stuck ? { length: stuck.length } : wordsAfter(figure, tail, kindFollows);
    const words = withoutHedges(before.slice(0, before.length - sign.length));
    addWords(tokens, words, terms);
    const typed = text.slice(done + words.length, figure.end + length);
    tokens.push({ type: "count", text: typed, figure: sign + figure.text + stuck, ...said });
    done = figure.end + length;
  }
  addWords(tokens, `${text.slice(done)}\n`, terms);
  return tokens;
}

const CLAIM_WORDS = /outnumber|lead|advantage|bonus|more|larger|bigger|ahead|\+/i;

/** Takes out "(leads by 42%)" and "Bonus: 40%", which the game checks for itself. Any other percentage stays. */
function withoutClaims(text: string): string {
  const drop = (found: string): string => {
    const rest = found.replace(PERCENT, "");
    const isClaim = rest !== found && CLAIM_WORDS.test(found) && !/% of\b/.test(found);
    return isClaim && !/\p{Nd}|\b(?:att|atk|def)/iu.test(rest) ? " " : found;
  };
  return text
    .replace(/\([^()]*\)/g, drop)
    .replace(/(?<= )\+\d+%/g, " ")
    .replace(/[^\n,;]+/g, drop);
}

function withoutHedges(typed: string): string {
  for (let text = typed; ; ) {
    const [last] = HEDGE.exec(text.slice(-NEARBY)) ?? OPENING.exec(text.slice(-NEARBY)) ?? [];
    if (!last) return text;
    text = text.slice(0, -last.length);
  }
}

function addWords(tokens: Token[], text: string, terms: Marks<Term>): void {
  for (let index = 0; index < text.length; ) {
    const [type, found] = pieceAt(text, index);
    const last = tokens.at(-1);
    if (type === "term" && last) last.terms = [...(last.terms ?? []), ...terms.found(found)];
    else if (type === "word") tokens.push({ text: found, ...meaningOf(found, last) });
    else if (type && type !== "term") tokens.push({ type, text: found });
    index += found.length;
  }
}

function pieceAt(text: string, index: number): [TokenType | "term" | undefined, string] {
  for (const [type, pattern] of PATTERNS) {
    pattern.lastIndex = index;
    const [found] = pattern.exec(text) ?? [];
    if (found) return [type, found];
  }
  return [undefined, text.charAt(index)];
}

/** Most known words count only in lower case or at the start of a sentence, since they may be part of a name. */
function meaningOf(text: string, before: Token | undefined): Pick<Token, "type" | "role"> {
  const word = text.toLowerCase().replace("’", "'");
  const opens = before?.type === "stop";
  const role = ROLES.get(word.replace(/'s?$/, "")) ?? VERBS.get(text);
  if (role) return { type: "role", role };
  if (VERSUS.has(word) && text !== "V") return { type: "versus" };
  if (word === "and" || text === "plus") return { type: "and" };
  if (WITH.has(text) || word === "with") return { type: "with" };
  if (EACH.has(text)) return { type: "each" };
  if (["who", "which", "whose"].includes(text)) return { type: "who" };
  if (SPEAKER.has(word) && text !== "US" && !(text === "I" && is(before, "capital"))) return { type: "speaker" };
  if (SECTIONS.has(word)) return { type: "title" };
  if (CHATTER.has(word)) return { type: "chatter" };
  if (FIELDS.has(text)) return { type: "field" };
  if (PREPOSITIONS.has(text) || (opens && ["at", "in", "on"].includes(word))) return { type: "preposition" };
  const isAdverb = /^\p{Ll}{4,}ly$/u.test(text) && is(before, "capital", "link");
  if (HAS.has(word) || LINKS.has(text) || SENDS.has(text) || isAdverb) return { type: "link" };
  if (OPENERS.has(opens ? word : text)) return { type: "link" };
  if (GRAMMAR.has(text) || (opens && /^(?:if|when|unless|they|\p{L}{5,}ly)$/u.test(word))) return { type: "unknown" };
  if (PARTICLES.has(text)) return { type: "particle" };
  return { type: /^\p{Ll}\P{Lu}*$/u.test(text) ? "word" : "capital" };
}
