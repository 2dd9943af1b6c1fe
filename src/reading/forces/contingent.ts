import { Refusal } from "../../engine/refusal.ts";
import type { Contingent, Party } from "../../engine/sides.ts";
import { oneLine, quoted } from "../../engine/words.ts";
import { type Figure, faultIn, figuresIn, parseCount, ROUGHLY } from "../count.ts";
import { nameKey } from "../names.ts";
import { type Said, twoReadings, withoutKnownWords } from "./beside.ts";
import { isName } from "./likely-names.ts";

export const MAX_NAME = 80;

const MENTION = /\(<@!?(\d+)>\)|<@!?(\d+)>/g;
const COLON = /[:：]/;
const QUOTED = /^["“„](.+)["”“]$/;
const LONE_CAPITAL = /^(.+) ([KMB])$/;
const NOTES = /\[([^[\]]*)\]$/;
const BEFORE_COUNT = / ?(?<mark>[:：=,，+|→—–]|=>|--?>?)? ?(?<bracket>[([（] ?)?$/u;
const AFTER_COUNT = /^(?: ?[)\]）])?[.!]?$/;
const BEFORE_LEADING_COUNT = new RegExp(`^(?:${ROUGHLY} ?)?$`, "iu");
const AFTER_LEADING_COUNT = /^(?: ?[:,—] ?|\.? (?:[-–] |from |of )?)(?=.)/;

/** A contingent, and how it was written. */
export interface Written extends Said {
  contingent: Contingent;
  /** "Kest 5k", "5k Kest", "5k from Kest", "Kest: 5k", or the same with the name in quotation marks. */
  form: "plain" | "count-first" | "from" | "colon" | "quoted";
}

/** One nation's part of a force, from one tidy line. Its name is empty if only a count was given. */
export function parseContingent(typed: string, allowNotes: boolean): Written {
  const { rest, player } = withoutMention(typed);
  const bracket = NOTES.exec(rest);
  const inside = bracket?.[1]?.trim() ?? "";
  const hasNotes = bracket !== null && (allowNotes || figuresIn(inside).at(-1)?.text !== inside.replace(/^~/, ""));
  if (hasNotes && !allowNotes) {
    throw new Refusal(`This takes no notes in square brackets. Leave out ${quoted(bracket[0])}.`);
  }
  const { text, ...said } = withoutKnownWords(hasNotes ? rest.slice(0, bracket.index).trim() : rest);
  const { name, troops, form } = nameAndTroops(text);
  const [, exact] = form === "colon" ? (QUOTED.exec(name) ?? []) : [];
  if (troops === 0) throw new Refusal(`${quoted(typed)} has no troops. It needs at least 1.`);
  const contingent: Contingent = { ...partyOf(exact ?? name, player), troops };
  const notes = hasNotes ? inside.toLowerCase().split(",").map(oneLine).filter(Boolean) : [];
  return {
    ...said,
    form: exact ? "quoted" : form,
    contingent: notes.length > 0 ? { ...contingent, notes } : contingent,
  };
}

/** A name with no troops, so any digits are part of it. */
export function parseParty(text: string): Party {
  const { rest, player } = withoutMention(oneLine(text));
  const party = partyOf(rest, player);
  if (party.name === "") throw new Refusal("It needs a name.");
  return party;
}

/** Whether `text` is a count and then a name, as "5k Bosnia" is, rather than a name and then a count. */
export function countComesFirst(text: string): boolean {
  const [figure, another] = figuresIn(text);
  return figure !== undefined && !another && BEFORE_LEADING_COUNT.test(text.slice(0, figure.start).trim());
}

function withoutMention(text: string): { rest: string; player?: string } {
  const [player, another] = new Set(Array.from(text.matchAll(MENTION), (match) => match[1] ?? match[2]));
  if (another)
    throw new Refusal(`${quoted(text)} mentions two players. Give each nation one, and put ; between nations.`);
  // Digits on both sides of a mention must not close up into one number.
  const rest = text.replace(/(?<=\p{Nd}) ?<@!?\d+> ?(?=\p{Nd})/u, ": ").replace(MENTION, " ");
  return { rest: rest.replace(/ {2,}/g, " ").trim(), player };
}

function partyOf(typed: string, player: string | undefined): Party {
  const name = nameKey(typed) === "" ? "" : oneLine(typed);
  if ([...name].length > MAX_NAME) {
    throw new Refusal(`The name ${quoted(name)} is too long. The limit is ${MAX_NAME} characters.`);
  }
  return player === undefined ? { name } : { name: name || `<@${player}>`, player };
}

type Split = Pick<Written, "form"> & { name: string; troops: number };

function nameAndTroops(text: string): Split {
  const figures = figuresIn(text);
  const last = figures.pop();
  if (!last)
    throw new Refusal(`${quoted(text)} has no troop count. Write it like ${quoted(`${text || "Kest"}: 5,000`)}.`);
  if (AFTER_COUNT.test(text.slice(last.end))) return nameThenCount(text, last, figures);
  if (countComesFirst(text)) return countThenName(text, last);
  throw noCount(text.slice((figures[0] ?? last).start));
}

/** `earlier` are the figures that would be left in the name. */
function nameThenCount(text: string, count: Figure, earlier: Figure[]): Split {
  const head = text.slice(0, count.start);
  const gap = BEFORE_COUNT.exec(head);
  const name = head.slice(0, gap?.index);
  const mark = gap?.groups?.bracket ?? gap?.groups?.mark;
  const stray = earlier.at(-1);

  if (/(?:^|\P{L})[-−–]$|[ :][,，]$/u.test(head) || (gap?.[0] === "" && /[\p{Cased}\p{P}\p{Sm}\p{Sc}]$/u.test(head))) {
    throw noCount(text.slice(stray?.start ?? head.lastIndexOf(" ") + 1));
  }
  if (name === "") refuseLoneCapital(text, count);
  const troops = parseCount(count.text);

  const [, first, second] = /^(\p{Nd}{1,3}) (?!0)(\p{Nd}{3}(?! \p{Nd}).*)$/u.exec(count.text) ?? [];
  if (name !== "" && first && (mark === undefined || head.endsWith("-"))) {
    throw twoReadings(text, `${name}: ${count.text.replace(" ", "")}`, `${head}${first}: ${second}`);
  }
  const suspect = earlier.map(withoutLoneCapital).find((figure) => !belongsToName(figure, name, mark, count));
  if (suspect) throw strayFigure(text, name, suspect, count);
  return { name, troops, form: COLON.test(mark ?? "") ? "colon" : "plain" };
}

/** In "A 5 B 6" the B is a nation, not a billion. */
function withoutLoneCapital(figure: Figure): Figure {
  const [, text] = LONE_CAPITAL.exec(figure.text) ?? [];
  return text ? { ...figure, text, end: figure.start + text.length, small: text.length <= 3 } : figure;
}

/** Before a colon a name may hold most numbers. With no mark it may only end in a small one, as "District 9" does. */
function belongsToName(figure: Figure, name: string, mark: string | undefined, count: Figure): boolean {
  const before = name.slice(Math.max(0, figure.start - 2), figure.start);
  const ends = figure.end === name.length;
  if (COLON.test(before)) return false;
  if (COLON.test(mark ?? "")) return figure.small || ends || figure.start === 0;
  if (!figure.small || !/\p{L} $/u.test(before)) return false;
  if (mark === undefined) return ends && !count.small && !/\p{Nd} \p{Nd}/u.test(count.text);
  // "District 9 - 300" has one count, but "Kest 5 - 6k" is a range and "Kest 900 (200)" has two.
  const number = Number(figure.text);
  const leading = Number.parseInt(count.text, 10);
  const isRange = leading > number && leading <= 2 * number;
  return !ends || (number < 100 && parseCount(count.text) >= 10 * number && !isRange);
}

function strayFigure(text: string, name: string, figure: Figure, count: Figure): Refusal {
  const before = name.slice(0, figure.start).replace(BEFORE_COUNT, "");
  const after = name.slice(figure.end).replace(/^[)\]]? ?/, "");
  const asOne = `${name}: ${count.text}`;
  if (after === "") {
    const { message } = noCount(text.slice(figure.start));
    const mayBeName = before !== "" && !COLON.test(name) && /^\p{Nd}+$/u.test(figure.text);
    return new Refusal(mayBeName ? `${message} If the name ends in a number, write ${quoted(asOne)}.` : message);
  }
  if (before === "") return twoReadings(text, asOne, `${after} ${count.text}: ${figure.text}`);
  if (!isName(after) || (/^\P{L}|^\p{Ll}/u.test(after) && /\p{Lu}/u.test(before)))
    return new Refusal(`${quoted(text)} has two numbers. Give one count of troops for each nation.`);
  const asTwo = `${before}: ${figure.text}; ${after}: ${count.text}`;
  if (COLON.test(name) || /\P{Nd}/u.test(figure.text)) {
    return new Refusal(`${quoted(text)} has two counts. Put ; between nations, like ${quoted(asTwo)}.`);
  }
  return twoReadings(text, asTwo, figure.small ? asOne : `${before}-${figure.text} ${after}: ${count.text}`);
}

function countThenName(text: string, count: Figure): Split {
  const tail = text.slice(count.end);
  const gap = AFTER_LEADING_COUNT.exec(tail);
  if (!gap || (count.small && tail.startsWith("."))) throw noCount(text);
  refuseLoneCapital(text, count);
  const form = gap[0].includes("from") ? "from" : "count-first";
  return { name: tail.slice(gap[0].length), troops: parseCount(count.text), form };
}

/** "800 B" may be 800 billion, or 800 men of B. */
function refuseLoneCapital(text: string, count: Figure): void {
  const [, numeral, letter] = LONE_CAPITAL.exec(count.text) ?? [];
  const tail = text.slice(count.end);
  if (letter) throw twoReadings(text, `${numeral}${letter}${tail}`, `${letter}${tail}: ${numeral}`);
}

function noCount(text: string): Refusal {
  return new Refusal(`${quoted(text)} ${faultIn(text)}`);
}
