// The grammar of a notice: what its phrases say about each name. What no rule takes is left over, to be asked about.

import { enemyOf, type Side } from "../../engine/sides.ts";
import { nameKey } from "../names.ts";
import { type Role, SENDS } from "../vocabulary.ts";
import { matcherOf } from "./shapes.ts";
import type { Term } from "./terms.ts";
import { is, PASSED_OVER, type Token, type TokenType } from "./tokens.ts";

/** What one place in a notice says about one name. */
export interface Statement {
  /** Empty for a label, a total, or a count that nobody is named for. */
  name: string;
  player?: string;
  registered?: boolean;
  side?: Side | undefined;
  /** How it got its side: "Attacker:" itself, a list under that, "Kest (attacking)", "Kest attacks" or "attacks Kest". */
  by?: "label" | "list" | "tag" | "verb" | "target";
  /** Its verb or label is plural, so "A and B" may be two nations. */
  plural?: boolean;
  isTotal?: boolean;
  /** It is the first after a title, such as "South front:". */
  titled: boolean;
  counts: Count[];
  /** The game's own words that stood beside it. */
  terms: Term[];
  /** All that are joined to it by commas and "and", itself among them. */
  list: Statement[];
  /** The phrases that it was read from. */
  tokens: Token[];
}

/** `added` if it follows "+" or "and". */
export type Count = Token & { added: boolean };

interface Reader {
  tokens: readonly Token[];
  index: number;
  statements: Statement[];
  /** The side that each name has been given so far. */
  sides: Map<string, Side>;
  /** The label that the names to come are listed under. Unless it `lasts`, its list ends with the line. */
  heading?: { label: Statement; lasts: boolean } | undefined;
  /** Whom the next line of a form is about. */
  above?: Statement | undefined;
  titled: boolean;
  speaker: string | undefined;
}

/** Gives the statements that have a side or a count. */
export function statementsIn(phrases: readonly Token[], speaker: string | undefined): Statement[] {
  const tokens = phrases.filter((token) => !is(token, ...PASSED_OVER));
  const reader: Reader = { tokens, index: 0, statements: [], sides: new Map(), titled: false, speaker };
  while (reader.index < tokens.length) {
    if (readTotal(reader) || readLabel(reader) || readField(reader) || readClause(reader)) continue;
    const token = tokens[reader.index++];
    reader.titled ||= is(token, "title");
    if (is(token, "title", "chatter")) reader.above = undefined;
    if (is(token, "title", "chatter") || (is(token, "stop") && !reader.heading?.lasts)) reader.heading = undefined;
  }
  return reader.statements.filter(({ side, counts }) => side || counts.length > 0);
}

/** Whether a shape fits from here, or from so many tokens `back`. */
function sees({ tokens, index }: Reader, shape: string, back = 0): boolean {
  return matcherOf(shape)(tokens, index - back) >= 0;
}

/** Takes the tokens that fit the shape, if they do, and gives their counts and mentions to the statement. */
function take(reader: Reader, shape: string, statement: Statement): boolean {
  const tokens = reader.tokens.slice(reader.index, Math.max(0, matcherOf(shape)(reader.tokens, reader.index)));
  const find = (type: TokenType): Token | undefined => tokens.find((token) => token.type === type);
  const [count, mention] = [find("count"), find("mention")];
  if (count) {
    const kind = count.kind ?? find("kind")?.text;
    statement.counts.push({ ...count, kind, of: find("each") ? "each" : count.of, added: find("and") !== undefined });
  }
  if (mention) statement.player = mention.text.replace(/\D/g, "");
  statement.tokens.push(...tokens);
  reader.index += tokens.length;
  return tokens.length > 0;
}

function begin(reader: Reader, more: Partial<Statement> = {}): Statement {
  const statement: Statement = {
    name: "",
    counts: [],
    terms: [],
    list: [],
    tokens: [],
    titled: reader.titled,
    ...more,
  };
  statement.list.push(statement);
  reader.statements.push(statement);
  reader.titled = false;
  return statement;
}

/** The first token of a type from here on. */
function next({ tokens, index }: Reader, type: TokenType): Token | undefined {
  while (index < tokens.length && tokens[index]?.type !== type) index++;
  return tokens[index];
}

function giveSide(reader: Reader, statement: Statement, side: Side | undefined, by: Statement["by"]): void {
  if (!side) return;
  Object.assign(statement, { side, by });
  if (statement.name) reader.sides.set(nameKey(statement.name), side);
}

/** "Total: 70k", "= 70k", "(70k in total)", and a last line such as "70k vs 35k". */
function readTotal(reader: Reader): boolean {
  const follows = ["count '=' count", "stop count versus count stop"].some((shape) => sees(reader, shape, 1));
  if (!follows && !sees(reader, "sum") && !sees(reader, "total mark|open|link* count")) return false;
  const total = begin(reader, { isTotal: true, side: reader.above?.side });
  take(reader, "total? mark|open|link* count close?", total);
  take(reader, "versus count", total);
  return true;
}

/** "Attacker:", "Defenders" above a list, "(atk)" before a name, and "Attacker troops: 50k". */
function readLabel(reader: Reader): boolean {
  const { tokens, index, heading } = reader;
  const role = tokens[index]?.role;
  if (!role || role.form === "does" || role.form === "suffers") return false;
  if (!["label", "role field* mark|close|stop", "role name mark? count"].some((shape) => sees(reader, shape)))
    return false;
  if (sees(reader, "open role close count", 1)) return false;

  // "Attacker | Defender" heads two columns, and does not say which of them a name is in.
  const isColumns = heading?.label.tokens.at(-1) === tokens[index - 1] && heading?.label.counts.length === 0;
  const isList = role.form !== "one" && !sees(reader, "open", 1);
  const label = begin(reader, { side: role.side, by: "label", plural: role.form === "many" });
  take(reader, "role close? field|mark*", label);
  if (!sees(reader, "count link? name")) readCounts(reader, label);
  reader.heading = isColumns ? undefined : { label, lasts: isList || sees(reader, "close|mark* stop") };
  reader.above = label;
  return true;
}

/** A line of a form, about the nation above: "Side: attacker", "Troops: 50k", "Infantry: 45k", or a count alone. */
function readField(reader: Reader): boolean {
  const { above } = reader;
  if (!above) return false;
  if (sees(reader, "field mark role") && !sees(reader, "field mark role mark name")) {
    giveSide(reader, above, next(reader, "role")?.role?.side, "tag");
    return take(reader, "field mark role", above);
  }
  const alone = above.counts.length === 0 ? "stop mark? count" : "stop mark? soldiers";
  const isAlone = sees(reader, alone, 1) && !sees(reader, "mark? count link? name");
  if (!take(reader, isAlone ? "mark? count" : "field|kind+ mark|link* count", above)) return false;
  readMoreCounts(reader, above);
  return true;
}

/** A nation with its counts, and then what it does. */
function readClause(reader: Reader): boolean {
  const { above, heading } = reader;
  const inList = above?.name && sees(reader, "comma|and", 1);
  const party = readParty(reader, inList ? above.list : []);
  if (!party) return false;
  const isNext = inList || above === heading?.label;
  // A name that has a side already begins a list of counts, which the heading does not cover.
  if (!party.side && !isNext && reader.sides.has(nameKey(party.name))) reader.heading = undefined;
  else if (!party.side && heading && (heading.lasts || isNext)) {
    giveSide(reader, party, heading.label.side, "list");
    party.plural = heading.label.plural;
  }
  reader.above = party;
  readAction(reader, party);
  return true;
}

/** "Kest", "Kest <@player> (attacking): 50k", "50k from Kest" or "we". A target's "with 50k" is not its own. */
function readParty(reader: Reader, list: Statement[], isTarget = false): Statement | undefined {
  const shape = ["count link? name", "mention? name", "mention", "speaker"].find((one) => sees(reader, one));
  if (!shape) return undefined;
  const { text = "", registered } = shape.endsWith("name") ? (next(reader, "name") ?? {}) : {};
  const party = begin(reader, { name: shape === "speaker" ? (reader.speaker ?? "") : text, registered, list });
  take(reader, shape, party);
  // "Kest: We attack" is Kest speaking.
  take(reader, "mark speaker", party);
  while (readTag(reader, party) || readPlayer(reader, party) || readCounts(reader, party, isTarget));
  return party;
}

function readPlayer(reader: Reader, party: Statement): boolean {
  const isNextOnes = party.counts.length > 0 && sees(reader, "mark|open* mention close? name|count|mark|chatter");
  return !party.player && !isNextOnes && take(reader, "mark|open* mention close?", party);
}

/** "(attacking)", "- defender" or "is the attacker", unless it is the label of the next name. */
function readTag(reader: Reader, party: Statement): boolean {
  const role = sees(reader, "mark|open|comma|link|who* role") ? next(reader, "role")?.role : undefined;
  const isSetOff = sees(reader, "mark|open+ role") || sees(reader, "comma role close");
  const isNoun = role?.form === "one" && sees(reader, "link* role stop|comma|and|with|count");
  const labelsNext = sees(reader, "mark* role field* mark name") && party.counts.length > 0;
  if (!role || !(isSetOff || isNoun) || labelsNext || party.by === "tag") return false;
  // "(atk) Kest 50k (def) Yarrow 35k"
  if (reader.heading?.lasts === false && reader.heading.label.side !== role.side) return false;
  giveSide(reader, party, role.side, "tag");
  return take(reader, "mark|open|comma|link|who* role close?", party);
}

function readCounts(reader: Reader, party: Statement, isTarget = false): boolean {
  const shape = isTarget ? "mark|open|field* count" : "comma? mark|open|link|with|field|kind|each|who|speaker* count";
  const isNextOnes = sees(reader, "comma count link? name") || sees(reader, "comma|open? speaker");
  if (party.counts.length > 0 || isNextOnes) return false;
  if (!take(reader, shape, party) && !take(reader, "comma? who link|field* count", party)) return false;
  readMoreCounts(reader, party);
  return true;
}

/** "…, 5k cavalry", and any other count that has no name of its own. */
function readMoreCounts(reader: Reader, party: Statement): void {
  const others = ["'='", "comma|and|open|mark+ sum", "comma|and|open|mark+ count link? name"];
  while (!others.some((shape) => sees(reader, shape)) && take(reader, "comma|and|open|mark+ kind? mark? count", party));
  take(reader, "close", party);
}

/** "attacks Yarrow with 50k", "is attacked by Kest", "sends 50k against Yarrow" or "vs Yarrow 35k". */
function readAction(reader: Reader, subject: Statement): void {
  const verb = readVerb(reader, subject);
  const isPassive = verb?.form === "suffers";
  const target = verb?.side === "attacker" || isPassive ? readTarget(reader, subject) : undefined;
  if (verb && !target && subject.counts.length === 0) readCounts(reader, subject);
  // In "Yarrow is attacked by Kest with 50k" they are Kest's.
  readWith(reader, (isPassive && target) || subject);
  const enemy = !target && readVersus(reader, subject) && readTarget(reader, subject);
  if (enemy) readWith(reader, subject.counts.length > 0 ? enemy : subject);
}

function readVerb(reader: Reader, subject: Statement): Role | undefined {
  const shape = "comma|and? link|who|field|each* verb";
  const { role, text = "" } = (sees(reader, shape) && next(reader, "role")) || {};
  const isHeading =
    sees(reader, "role field* mark") || (subject.side && /^\p{Lu}/u.test(text) && role?.form !== "does");
  if (!role || isHeading) return undefined;
  subject.plural = sees(reader, "'are'") || (role.form === "do" && !sees(reader, "'to'|'will'"));
  const allies = subject.plural ? subject.list.filter(({ side }) => !side) : [];
  for (const party of [...allies, subject]) giveSide(reader, party, role.side, "verb");
  reader.heading = undefined;
  take(reader, shape, subject);
  return role;
}

/** Whoever sends troops against another is the attacker, unless the notice has said otherwise. */
function readVersus(reader: Reader, subject: Statement): boolean {
  const isSent = sees(reader, "'against'") && subject.tokens.some(({ text }) => SENDS.has(text));
  if (!sees(reader, "link* versus link? name|mention|speaker|count")) return false;
  const side = reader.sides.get(nameKey(subject.name)) ?? (isSent ? "attacker" : undefined);
  if (!subject.side) for (const party of isSent ? subject.list : [subject]) giveSide(reader, party, side, "verb");
  return take(reader, "link* versus", subject);
}

function readWith(reader: Reader, owner: Statement): void {
  if (take(reader, "comma? link* with link|speaker|each|and* count", owner)) readMoreCounts(reader, owner);
  // In "attacks Yarrow with gas" the gas has become a term, which goes to whoever takes the "with".
  else if (sees(reader, "with stop|comma|and")) take(reader, "with", owner);
}

function readTarget(reader: Reader, subject: Statement): Statement | undefined {
  if (sees(reader, "link name")) take(reader, "link", subject);
  // "Kest attacking 50k Yarrow defending 35k"
  const target = sees(reader, "count link? name link|open* role") ? undefined : readParty(reader, [], true);
  if (!target) return undefined;
  if (!target.side) giveSide(reader, target, subject.side && enemyOf(subject.side), "target");
  target.plural = true;
  return target;
}
