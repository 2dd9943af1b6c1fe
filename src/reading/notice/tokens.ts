import { figuresIn } from "../count.ts";
import {
  FIELDS,
  GREETINGS,
  LINKS,
  NOT_TROOPS,
  ROLES,
  type Role,
  SECTION,
  TALK,
  TITLES,
  VERSUS,
  WITH,
} from "./vocabulary.ts";

type Punctuation = "stop" | "comma" | "and" | "colon" | "mark" | "open" | "close";
type Word = "name" | "count" | "mention" | "with" | "link" | "versus" | "talk" | "greeting" | "title" | "section";

export type Token = { kind: Punctuation | Word; text: string } | ({ kind: "role"; text: string } & Role);

const LETTER = String.raw`[^\s,;:|+&()[\]=!?.~≈/，；：（）。、！？…—–→-]`;

const PHRASE = String.raw`(?:attacked|invaded|besieged) by\b|under attack(?: by| from)?\b`;
const ABBREVIATION = String.raw`(?:vs|St|Mt|Ft|Rep|Dem|Fed|approx)\.|(?:\p{Lu}\.){2,}`;

/** In a form, "Side: Attacker" is a tag on the name above it. */
const SIDE_FIELD = /\s(?:side|role) ?:(?= ?(?:at|def))/gi;

/** "(dug in)" says nothing about the forces. "(attacking)" and "(and pell)" do. */
const ASIDE = /\((?!and |plus |with )[\p{Ll} ,']+\)/gu;

/** The first that matches is taken. Whatever none matches is passed over. */
const SHAPES: readonly (readonly [Punctuation | Word, RegExp])[] = [
  ["mention", /^<@!?\d+>/],
  ["section", SECTION],
  ["greeting", /^(?:kind|best|warm) (?:regards|wishes)|^sent from\b|^this is\b/i],
  ["stop", /^[\n.!?。！？…]/],
  ["comma", /^[,;，；、]/],
  ["and", /^[+&/]/],
  ["colon", /^[:：]/],
  ["mark", /^(?:[-=]>|[-=|—–→])/],
  ["open", /^[([（]/],
  ["close", /^[)\]）]/],
  ["name", new RegExp(`^(?:${PHRASE}|${ABBREVIATION}|${LETTER}(?:[.-]?${LETTER})*)`, "u")],
];

/** A line break is only one more kind of stop, so a notice that has lost them reads much the same. */
export function tokensOf(plain: string): Token[] {
  const text = plain
    .replace(NOT_TROOPS, "\n")
    .replace(SIDE_FIELD, " | ")
    .replace(ASIDE, (aside) => (ROLES.has(aside.slice(1, -1).split(/[ ,]/)[0] ?? "") ? aside : " "));
  const tokens: Token[] = [];
  let from = 0;
  for (const { start, end } of figuresIn(text)) {
    if (start < from) continue;
    // A sign or letters stuck to a figure stay with it, so that the force parser sees them and refuses.
    const sign = /(?:^|\P{L})[-−]$|\s\.$/u.test(text.slice(Math.max(from, start - 2), start)) ? 1 : 0;
    const stuck = /^\p{Cased}*/u.exec(text.slice(end))?.[0].length ?? 0;
    tokens.push(...shapesIn(text.slice(from, start - sign)));
    from = end + stuck;
    tokens.push({ kind: "count", text: text.slice(start - sign, from) });
  }
  tokens.push(...shapesIn(text.slice(from)));
  return joinNames(tokens.map((token, at) => classified(token, tokens[at - 1], tokens[at + 1])));
}

function* shapesIn(text: string): Generator<Token> {
  for (let rest = text; rest !== ""; ) {
    let length = 1;
    for (const [kind, shape] of SHAPES) {
      const [found] = shape.exec(rest) ?? [];
      if (found === undefined) continue;
      yield { kind, text: found };
      length = found.length;
      break;
    }
    rest = rest.slice(length);
  }
}

function isCapitalised(token: Token | undefined): boolean {
  return token?.kind === "name" && /^\p{Lu}/u.test(token.text);
}

function isNameWord(token: Token | undefined): boolean {
  const word = token?.text.toLowerCase() ?? "";
  return isCapitalised(token) && !ROLES.has(word) && !GREETINGS.has(word);
}

/** Finds the words that are not part of a name. */
function classified(token: Token, before: Token | undefined, after: Token | undefined): Token {
  if (token.kind !== "name") return token;
  const { text } = token;
  const word = text.toLowerCase().replace("’", "'");
  // As in "Defenders of the Faith", "Red Army" and "Kest Defence League".
  const beginsName = isCapitalised(token) && (after?.text === "of" || after?.text === "for");
  const inName = isCapitalised(token) && isNameWord(before);
  const amidName = inName && isCapitalised(after) && /^(?:attack|defen[cs]e)$/.test(word);

  if (/^(?:on|in|for)$/.test(text) && isNameWord(before) && isNameWord(after)) return token;
  if (word.includes(" ")) return { kind: "role", text, side: "defender", form: "suffers" };
  const role = (beginsName && after?.text === "of") || amidName ? undefined : ROLES.get(word);
  if (role) return { kind: "role", text, ...role };
  if (VERSUS.has(word) || text === "v") return { kind: "versus", text };
  if (word === "and") return { kind: "and", text };
  if (WITH.has(text)) return { kind: "with", text };
  if (LINKS.has(text) || word === "troops") return { kind: "link", text };
  if (FIELDS.has(word) && !inName && !beginsName) return { kind: "link", text };
  if (GREETINGS.has(word)) return { kind: "greeting", text };
  if (TITLES.has(word) && (!isCapitalised(before) || after?.kind === "colon")) return { kind: "title", text };
  const opensTalk = !inName && TALK.has(word) && (/^i(?:$|m$|')/.test(word) || TALK.has(after?.text ?? ""));
  return TALK.has(text) || opensTalk ? { kind: "talk", text } : token;
}

/** Makes one token of each name, with the "and", the number or the brackets that belong to it. */
function joinNames(tokens: readonly Token[]): Token[] {
  const joined: Token[] = [];
  for (let at = 0; at < tokens.length; at++) {
    const ahead = tokens.slice(at, at + 8);
    const [token, next, third] = ahead;
    const last = joined.at(-1);
    if (!token) break;
    const bracketed = token.kind === "open" && isCapitalised(next) && third?.kind === "close";
    if (bracketed && (last?.kind === "name" || token.text === "[")) {
      const text = `${token.text}${next?.text}${third.text}`;
      if (last?.kind === "name") last.text += ` ${text}`;
      else joined.push({ kind: "name", text });
      at += 2;
    } else if (last?.kind === "name" && continuesName(ahead)) last.text += ` ${token.text}`;
    else joined.push({ ...token });
  }
  return joined;
}

function continuesName([token, next, ...later]: readonly Token[]): boolean {
  if (token?.kind === "and") return next?.kind === "name" && token.text !== "+" && token.text !== "/";
  if (token?.kind !== "count") return token?.kind === "name";
  if (!next || !/^\p{Nd}{1,4}$/u.test(token.text)) return false;
  // "Sector 7 Rebels"
  if (next.kind === "name") return token.text.length <= 2 && isCapitalised(next);
  // "District 9 (defending): 300" has its count still to come. "Kest 500 Defender: 300" has not.
  if (next.kind === "role" && (next.form === "one" || next.form === "many" || later[0]?.kind === "colon")) return false;
  const passed = ["colon", "mark", "open", "close", "link", "with", "mention", "role"];
  return [next, ...later].find(({ kind }) => !passed.includes(kind))?.kind === "count";
}
