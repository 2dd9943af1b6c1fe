import { figuresIn } from "../count.ts";
import { KIND } from "../forces/beside.ts";
import { patternOf } from "../patterns.ts";
import { anyOf, EACH, ROLES, type Role, TOGETHER, TOTALS, WITH } from "../vocabulary.ts";
import { isCapitalised, joinNames } from "./join.ts";
import { type Marks, TERM_MARK } from "./marks.ts";
import type { Named, Registered } from "./registered.ts";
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
  const stuckTo = patternOf(String.raw`^\p{Cased}*( (?:of )?${lexicon.kinds ?? KIND}(?! ?:))?${OF_WHOM}`, "u");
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
