import { figuresIn } from "../count.ts";
import { KIND } from "../forces/beside.ts";
import { anyOf, EACH, ROLES, type Role, TOGETHER, TOTALS, WITH } from "../vocabulary.ts";
import { type Marks, TERM_MARK } from "./marks.ts";
import { type Named, nameIn, type Registered } from "./registered.ts";
import type { Term } from "./terms.ts";
import { DATES, FIELDS, GREETINGS, LINKS, SECTION, SPEAKER, TALK, TITLES, VERSUS } from "./vocabulary.ts";

type Punctuation = "stop" | "comma" | "and" | "colon" | "mark" | "open" | "close";
type Word = "name" | "count" | "mention" | "with" | "link" | "versus" | "talk" | "greeting" | "title" | "section";

/** `terms` are the game's words that stood beside it. A count is `ofKind` if it is of one kind of soldier. */
export type Token = Named & { terms?: Term[]; ofKind?: boolean } & (
    | { kind: Punctuation | Word | "term" }
    | ({ kind: "role" } & Role)
  );

/** What is known before the words are read. */
export interface Lexicon {
  names: Marks<Registered>;
  terms: Marks<Term>;
  /** The source of a pattern for the game's kinds of unit, if it has its own. */
  kinds: string | undefined;
  /** The nation of whoever wrote the notice. */
  speaker: string | undefined;
}

const LETTER = String.raw`[^\s,;:|+&()[\]=!?.~≈/，；：（）。、！？…—–→-]`;

const PHRASE = String.raw`(?:attacked|invaded|besieged) by\b|under attack(?: by| from)?\b`;
const ABBREVIATION = String.raw`(?:vs|St|Mt|Ft|Rep|Dem|Fed|approx)\.|(?:\p{Lu}\.){2,}`;

/** In a form, "Side: Attacker" is a tag on the name above it. */
const SIDE_FIELD = /\s(?:side|role) ?:(?= ?(?:at|def))/gi;

/** "(dug in)" says nothing about the forces. "(attacking)" and "(and pell)" do. */
const ASIDE = new RegExp(String.raw`\((?!and |plus |with )(?:[\p{Ll} ,'~]|${TERM_MARK})+\)`, "gu");
const TERMS = new RegExp(TERM_MARK, "gu");

const OF_WHOM = String.raw`(?: or so|-ish| army| force| garrison| host)?(?: ${anyOf(EACH)}| (?:in )?${anyOf(TOTALS, TOGETHER)}(?! ?:| \p{Nd}))?`;

/** The first that matches is taken. Whatever none matches is passed over. */
const SHAPES: readonly (readonly [Punctuation | Word | "term", RegExp])[] = [
  ["term", new RegExp(`^${TERM_MARK}`, "u")],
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
export function tokensOf(plain: string, lexicon: Lexicon): Token[] {
  const stuckTo = new RegExp(String.raw`^\p{Cased}*( (?:of )?${lexicon.kinds ?? KIND}(?! ?:))?${OF_WHOM}`, "u");
  const text = plain
    .replace(DATES, "\n")
    .replace(SIDE_FIELD, " | ")
    .replace(ASIDE, (aside) =>
      ROLES.has(aside.slice(1, -1).split(/[ ,]/)[0] ?? "") ? aside : ` ${aside.match(TERMS)?.join(" ") ?? ""} `,
    );
  const tokens: Token[] = [];
  let from = 0;
  for (const { start, end } of figuresIn(text)) {
    if (start < from) continue;
    // A sign or letters stuck to a figure stay with it, so that the force parser sees them and refuses.
    const sign = /(?:^|\P{L})[-−]$|\s\.$/u.test(text.slice(Math.max(from, start - 2), start)) ? 1 : 0;
    const [stuck = "", kind] = stuckTo.exec(text.slice(end)) ?? [];
    tokens.push(...shapesIn(text.slice(from, start - sign)));
    from = end + stuck.length;
    tokens.push({ kind: "count", text: text.slice(start - sign, from), ofKind: kind !== undefined });
  }
  tokens.push(...shapesIn(text.slice(from)));
  const spoken = withTermsBeside(tokens, lexicon.terms);
  const words = spoken.map((token, at) => ({ ...token, ...classified(token, spoken[at - 1], spoken[at + 1]) }));
  return joinNames(withSpeaker(words, lexicon), lexicon.names);
}

/** A term goes with the name that it stands before, or else with whatever it follows. */
function withTermsBeside(tokens: readonly Token[], terms: Marks<Term>): Token[] {
  const rest: Token[] = [{ kind: "stop", text: "" }];
  let waiting: Term[] = [];
  for (const token of [...tokens, { kind: "stop", text: "" } as const]) {
    if (token.kind === "term") {
      waiting.push(...terms.found(token.text));
      continue;
    }
    rest.push(token);
    const describes = isNameWord(token) && rest.at(-2)?.kind !== "count" && !/[:[]/.test(waiting[0]?.typed ?? "");
    const owner = rest.at(describes ? -1 : -2);
    if (owner && waiting.length > 0) owner.terms = [...(owner.terms ?? []), ...waiting];
    waiting = [];
  }
  return rest;
}

/** "I attack", "my 50k" and "attacks us" name the writer's nation. "Could you roll for us" does not. */
function withSpeaker(tokens: readonly Token[], { speaker, names }: Lexicon): readonly Token[] {
  if (speaker === undefined) return tokens;
  return tokens.map((token, at) => {
    const before = tokens.slice(Math.max(0, at - 2), at).findLast(({ kind }) => kind !== "colon");
    if (!SPEAKER.has(token.text.toLowerCase().replace("’", "'")) || /^(?:US|WE)$/.test(token.text)) return token;
    if (isNameWord(before) && token.text === "I") return token;
    const next = tokens.slice(at + 1, at + 6).find(({ kind }) => !["link", "colon", "open"].includes(kind));
    const acts = next?.kind === "role" || (next?.kind === "count" && !/^\d\d?$/.test(next.text));
    const isObject = /^(?:me|us|my|our)$/i.test(token.text) && (before?.kind === "role" || before?.kind === "versus");
    if (!acts && !isObject) return token;
    const remark = `The writer's nation is taken to be ${speaker}.`;
    return { ...token, kind: "name", text: names.hide({ name: speaker, typed: speaker }), remark };
  });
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
  if (WITH.has(text) || text === "w") return { kind: "with", text };
  if (LINKS.has(text) || word === "troops") return { kind: "link", text };
  if (FIELDS.has(word) && !inName && !beginsName) return { kind: "link", text };
  if (GREETINGS.has(word)) return { kind: "greeting", text };
  if (TITLES.has(word) && (!isCapitalised(before) || after?.kind === "colon")) return { kind: "title", text };
  const opensTalk = !inName && TALK.has(word) && (/^i(?:$|m$|')/.test(word) || TALK.has(after?.text ?? ""));
  return TALK.has(text) || opensTalk ? { kind: "talk", text } : token;
}

function isCapitalised(token: Token | undefined): boolean {
  return token?.kind === "name" && /^\p{Lu}/u.test(token.text);
}

/** Makes one token of each name, with the "and", the number or the brackets that belong to it. */
function joinNames(tokens: readonly Token[], names: Marks<Registered>): Token[] {
  const isRegistered = (token: Token | undefined): boolean => names.found(token?.text ?? "").length > 0;
  const joined: Token[] = [];
  for (let at = 0; at < tokens.length; at++) {
    const ahead = tokens.slice(at, at + 8);
    const [token, next, third] = ahead;
    const last = joined.at(-1);
    if (!token) break;
    const bracketed = token.kind === "open" && isCapitalised(next) && third?.kind === "close";
    const partsNations = token.kind === "and" && isRegistered(tokens[at - 1]) && isRegistered(next);
    if (bracketed && (last?.kind === "name" || token.text === "[")) {
      const text = `${token.text}${next?.text}${third.text}`;
      if (last?.kind === "name") last.text += ` ${text}`;
      else joined.push({ kind: "name", text });
      at += 2;
    } else if (last?.kind === "name" && !partsNations && continuesName(ahead)) {
      last.text += ` ${token.text}`;
      last.terms ??= [];
      last.terms.push(...(token.terms ?? []));
    } else joined.push({ ...token });
  }
  return joined.map((token, at) =>
    token.kind === "name" ? { ...token, ...nameIn(token.text, names, joined[at - 1]?.kind === "count") } : token,
  );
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
