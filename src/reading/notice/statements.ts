import { enemyOf, type Side } from "../../engine/sides.ts";
import { nameKey } from "../names.ts";
import { type Role, SENDS } from "../vocabulary.ts";
import type { Term } from "./terms.ts";
import type { Token } from "./tokens.ts";
import { SAYS_TOTAL } from "./vocabulary.ts";

/** What one place in a notice says about one name. Much of it is talk, which has neither side nor count. */
export interface Statement {
  /** Empty for a count or a side that nobody is named for. */
  name: string;
  player?: string;
  side?: Side;
  /** Each as typed, with the mark that parts it from the name: ": 50k". */
  counts: string[];
  /** How the side was given: "Attacker: Kest", "Kest attacks", "Kest (attacking)" or "attacks Kest". */
  by?: "heading" | "verb" | "tag" | "target";
  /** Its side was given in the plural, so "A and B" may be two nations. */
  plural?: boolean;
  /** The name is one of the server's nations. */
  registered?: boolean;
  /** It stands in the middle of talk. */
  inTalk: boolean;
  /** Talk may have run into the front of the name. */
  blurred: boolean;
  /** It is the first after a title, such as "South front:". */
  titled: boolean;
  /** The game's words that stood beside it. */
  terms: Term[];
  /** All that are listed with it, itself among them. */
  list: readonly Statement[];
  /** The number of stops before it. */
  sentence: number;
}

/** What is in force at one point of the reading. */
interface Reader {
  statements: Statement[];
  sentence: number;
  /** The one that a count or a side would now belong to, and those listed with it. */
  current?: Statement;
  listed: Statement[];
  /** In "Kest attacks Yarrow with 50k", Kest. */
  subject?: Statement;
  /** The side of the names to come. Unless it `lasts`, it covers one list in one sentence. */
  heading?: { side: Side; by: "heading" | "target"; plural: boolean; lasts: boolean; sentence: number; used: boolean };
  /** Names that were given a side and are still to be given a count. */
  awaited: Set<string>;
  /** Who has just sent troops, and attacks if they go against someone. */
  sender?: Statement;
  inTalk: boolean;
  titled: boolean;
}

/** How many statements back a word may refer. */
const LOOK_BACK = 50;

/** The token so many places from the one being read. */
type Peek = (offset: number) => Token | undefined;

export function statementsIn(tokens: readonly Token[]): Statement[] {
  const reader: Reader = { statements: [], sentence: 0, listed: [], awaited: new Set(), inTalk: false, titled: false };
  for (const [at, token] of tokens.entries()) {
    const peek: Peek = (offset) => tokens[at + offset];
    if (token.kind === "name") readName(reader, token.text, peek);
    else if (token.kind === "mention") readMention(reader, token.text.replace(/\D/g, ""), peek);
    else if (token.kind === "count") readCount(reader, token.text, peek);
    else if (token.kind === "role") readRole(reader, token, peek);
    else if (token.kind === "versus") readVersus(reader, token.text, peek);
    else if (token.kind === "link" && SENDS.has(token.text)) reader.sender = reader.current;
    else if (token.kind === "comma") reader.subject = undefined;
    else if (token.kind === "stop") endSentence(reader);
    else if (is(token, "talk", "greeting", "title", "section")) interrupt(reader, token.kind);
    if (token.terms?.length) placeTerms(reader, token, token.terms);
  }
  return reader.statements;
}

/** In "Kest attacks Yarrow with gas" the gas is Kest's. On a line of its own it is that of the nation above. */
function placeTerms({ statements, current, subject, heading, sentence }: Reader, token: Token, terms: Term[]): void {
  const above =
    heading?.used === false
      ? undefined
      : statements.slice(-LOOK_BACK).findLast(({ side, counts }) => side || counts.length > 0);
  const owner = (token.kind === "with" ? (subject ?? current) : (current ?? subject)) ?? above;
  if (owner) owner.terms.push(...terms);
  else
    statements.push({
      ...blank("", sentence),
      terms: terms.map((term) => ({ ...term, side: term.side ?? heading?.side })),
    });
}

function blank(name: string, sentence: number): Statement {
  return { name, counts: [], terms: [], list: [], inTalk: false, blurred: false, titled: false, sentence };
}

function readVersus(reader: Reader, word: string, peek: Peek): void {
  const { current, sender } = reader;
  // "Yarrow sends 35k against them" may be the answer to an attack.
  const isAnswer = reader.statements.slice(-LOOK_BACK).some(({ name, side }) => name === current?.name && side);
  if (word === "against" && current && current === sender && !isAnswer) {
    place(reader, current, { side: "attacker", form: "does" }, "verb", peek);
    reader.subject = current;
  }
  aimAtEnemyOf(reader, current?.side);
}

/** Either end of the notice is a stop. */
function is(token: Token | undefined, ...kinds: Token["kind"][]): boolean {
  return kinds.includes(token?.kind ?? "stop");
}

function endSentence(reader: Reader): void {
  reader.sentence++;
  reader.current = undefined;
  reader.subject = undefined;
  reader.inTalk = false;
  if (reader.heading?.by === "heading" && !reader.heading.used) reader.heading.lasts = true;
  if (!reader.heading?.lasts) reader.heading = undefined;
}

function interrupt(reader: Reader, kind: Token["kind"]): void {
  reader.current = undefined;
  reader.heading = undefined;
  reader.inTalk = kind !== "section";
  reader.titled ||= kind === "title";
}

function aimAtEnemyOf(reader: Reader, side: Side | undefined): void {
  reader.current = undefined;
  reader.heading = side && {
    side: enemyOf(side),
    by: "target",
    plural: false,
    lasts: false,
    sentence: reader.sentence,
    used: false,
  };
}

function begin(reader: Reader, name: string, peek: Peek): Statement {
  const { current, heading, inTalk, titled, sentence } = reader;
  const inList = current !== undefined && is(peek(-1), "comma", "and");
  // A name met again under a heading begins the list of counts, which the heading does not cover.
  if (heading?.used && (reader.awaited.has(nameKey(name)) || !(heading.lasts || inList))) reader.heading = undefined;
  const statement: Statement = { ...blank(name, sentence), inTalk, titled };
  if (reader.heading) {
    const { side, by, plural } = reader.heading;
    Object.assign(statement, { side, by, plural });
    reader.heading.used = true;
    if (by === "heading") reader.awaited.add(nameKey(name));
  }
  if (!inList) reader.listed = [];
  reader.listed.push(statement);
  statement.list = reader.listed;
  reader.statements.push(statement);
  reader.current = statement;
  reader.titled = false;
  return statement;
}

function readName(reader: Reader, text: string, peek: Peek): void {
  const { current } = reader;
  const name = text.replace(/^(?:the|of) |['’]s$/g, "");
  const lower = /^\p{Ll}/u.test(name) && !peek(0)?.registered;
  if (is(peek(1), "colon") && (is(peek(2), "name") || (is(peek(2), "role") && is(peek(3), "colon")))) {
    interrupt(reader, "title");
  } else if (/^(?:the|an?|of)$/.test(name)) return;
  else if (current && is(peek(-1), "count") && lower && !startsFact(peek)) {
    // "300 tanks" and "650k together" are not plain counts of one nation's troops.
    current.counts.push(`${current.counts.pop()} ${name}`);
  } else if (current?.name === "" && !lower && nameMayFollow(current, peek)) current.name = name;
  else {
    const afterTalk = is(peek(-1), "greeting", "title") || (lower && (is(peek(-1), "talk") || /\s\p{Lu}/u.test(name)));
    const { registered = false } = peek(0) ?? {};
    Object.assign(begin(reader, name, peek), { registered, blurred: afterTalk && !registered && text.includes(" ") });
  }
}

/** Whether the name being read has a count or a side of its own just after it. */
function startsFact(peek: Peek): boolean {
  const next = peek(1);
  if (next?.kind === "role") return next.form === "does";
  return is(next, "colon", "count") || (is(next, "open", "mark") && is(peek(2), "role", "count"));
}

/** "<@player> Kest 50k", "50k Kest" and "50k from Kest" all end in the name. */
function nameMayFollow({ counts }: Statement, peek: Peek): boolean {
  return is(peek(-1), "link", "mark", "open", counts.length === 0 ? "mention" : "count");
}

function readMention(reader: Reader, player: string, peek: Peek): void {
  const { current } = reader;
  const beside =
    !is(peek(-1), "comma", "and") &&
    (current?.counts.length === 0 || is(peek(1), "stop", "comma", "and", "close", "role"));
  if (current && !current.player && beside) current.player = player;
  else begin(reader, "", peek).player = player;
}

function readCount(reader: Reader, text: string, peek: Peek): void {
  const { current, subject, statements } = reader;
  const digits = /^\p{Nd}+$/u.test(text) ? text.length : Number.POSITIVE_INFINITY;
  const inTitle = is(peek(is(peek(-1), "name", "colon") ? -2 : -1), "title");
  if ((inTitle && digits <= 4) || (reader.inTalk && !current?.side && digits <= 2)) {
    reader.current = undefined;
    return;
  }
  // "Kest 30k + Pell 20k = 50k", and "Pell 20k (50k in total)".
  const equals = peek(-1)?.text === "=" && is(peek(-2), "count");
  if (current?.counts.length && (equals || SAYS_TOTAL.test(text))) {
    reader.statements.push({ ...blank("total", reader.sentence), counts: [text] });
    return;
  }
  const named = is(peek(1), "name") && !/^\p{Ll}/u.test(peek(1)?.text ?? "");
  const leads =
    (named || peek(1)?.text === "from") && (!current || current.counts.length > 0 || is(peek(-1), "comma", "and"));
  const acts = subject?.counts.length === 0 && [-1, -2].some((offset) => is(peek(offset), "with"));
  const owner = acts ? subject : leads ? undefined : (current ?? lineAbove(statements.at(-1), reader, peek));
  const statement = owner ?? begin(reader, "", peek);
  statement.counts.push(`${markBefore(peek)} ${text}`);
  reader.awaited.delete(nameKey(statement.name));
  reader.current = statement;
  reader.inTalk = false;
}

/** No mark and a dash are kept as they are, since "District 9 300" and "Kest 5 - 6k" are not clear. */
function markBefore(peek: Peek): string {
  if (is(peek(-1), "name") && !peek(-1)?.registered) return "";
  return peek(-1)?.text === "-" && is(peek(-2), "name") ? " -" : ":";
}

/** A count alone on its line is that of the name above, unless it begins a column of counts. So are its kinds of soldier. */
function lineAbove(last: Statement | undefined, reader: Reader, peek: Peek): Statement | undefined {
  if (!last || last.inTalk || reader.inTalk || reader.heading?.used === false) return undefined;
  if (peek(0)?.ofKind)
    return last.counts.length > 0 || last.side || last.sentence === reader.sentence - 1 ? last : undefined;
  const isNext = last.sentence === reader.sentence - 1 || last.by === "heading";
  return last.counts.length === 0 && isNext && !is(peek(2), "count") ? last : undefined;
}

function readRole(reader: Reader, role: Role & Token, peek: Peek): void {
  reader.inTalk = false;
  if (isVerb(role, peek)) readVerb(reader, role, peek);
  else if (reader.current && isTag(reader, reader.current, role, peek))
    place(reader, reader.current, role, "tag", peek);
  else readHeading(reader, role, peek);
}

/** "Attacking" is a verb in the middle of a sentence, but may head a list or fill a cell. */
function isVerb({ form, text }: Role & Token, peek: Peek): boolean {
  if (form === "one" || form === "many" || is(peek(1), "colon") || is(peek(-1), "open", "mark", "colon")) return false;
  const midSentence = /^\p{Ll}/u.test(text) && !is(peek(-1), "stop");
  return form === "does" || form === "suffers" || midSentence || is(peek(2), "with");
}

/** Whether a role is that of the name before it, and not a heading for those after. */
function isTag({ heading, sentence }: Reader, current: Statement, { side, form }: Role, peek: Peek): boolean {
  const underHeading = current.by === "heading" && heading?.sentence !== sentence;
  if (is(peek(-1), "open")) return !current.side || current.side === side || underHeading;
  if (is(peek(1), "colon") && (!is(peek(2), "count") || current.counts.length > 0)) return false;
  if (is(peek(-1), "mark", "colon")) return !current.side || (underHeading && current.counts.length === 0);
  return !current.side && !(form === "many" && is(peek(1), "name"));
}

function readVerb(reader: Reader, role: Role, peek: Peek): void {
  const { current } = reader;
  const free = current && (current.by === "heading" || (current.side ?? role.side) === role.side);
  const subject = free ? current : begin(reader, "", peek);
  place(reader, subject, role, "verb", peek);
  reader.subject = role.form === "suffers" ? undefined : subject;
  reader.heading = undefined;
  // What is attacked is the enemy, but what is defended is a place.
  const hasEnemy = role.side === "attacker" || role.form === "suffers";
  const enemyFollows =
    is(peek(1), "name", "mention") || (role.form !== "doing" && is(peek(1), "count") && is(peek(2), "name"));
  if (hasEnemy && enemyFollows) aimAtEnemyOf(reader, role.side);
}

function place(reader: Reader, statement: Statement, { side, form }: Role, by: "verb" | "tag", peek: Peek): void {
  const plural = form === "many" || form === "do" || peek(-1)?.text === "are";
  const allies = plural ? reader.listed.filter((ally) => !ally.side && !ally.inTalk) : [];
  if (plural) reader.listed = [];
  // In "attacks Yarrow and Pell defends", the "and" may end a clause.
  statement.plural = plural || statement.by === "target";
  for (const placed of [...allies, statement]) Object.assign(placed, { side, by });
}

function readHeading(reader: Reader, { side, form }: Role, peek: Peek): void {
  const { heading, sentence } = reader;
  // "Attacker | Defender" heads two columns, and does not say which of them a name is in.
  const columns = heading?.used === false && heading.sentence === sentence && heading.side !== side;
  const lasts = form !== "one" && !is(peek(-1), "open");
  reader.current = undefined;
  reader.heading = columns ? undefined : { side, by: "heading", plural: form === "many", lasts, sentence, used: false };
}
