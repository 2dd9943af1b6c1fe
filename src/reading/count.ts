import { Refusal } from "../engine/refusal.ts";
import { grouped, oneLine, quoted } from "../engine/words.ts";
import { withMilSettled } from "./mil.ts";
import { inDigits } from "./number-words.ts";
import { anyOf, HEDGES, SOLDIERS, UNITS } from "./vocabulary.ts";

export const MAX_TROOPS = 10 ** 12;

// biome-ignore format: a row to each power of ten
const SCALES: readonly (readonly [power: number, words: string])[] = [
  [2, "hundred"],
  [3, "k thousand thousands tsd tausend к тыс 千 천"],
  [4, "万 萬 만"],
  [5, "lakh lakhs lac lacs"],
  [6, "m mn mm mil mill mln mio million millions millionen millón millones milhão milhões млн"],
  [7, "cr crore crores"],
  [8, "亿 億 억"],
  [9, "b bn bil bln mrd billion billions milliard milliards milliarde milliarden млрд"],
  [12, "trillion"],
];
const POWERS = new Map(SCALES.flatMap(([power, words]) => words.split(" ").map((word) => [word, power] as const)));

const WORD_ENDS = String.raw`(?![\p{L}\p{N}]|['’-]\p{L})`;
const SCALE = `(?:${[...POWERS.keys()].join("|")}|[ｋｍｂ])`;
const UNIT = `(?:${[...UNITS].join("|")})`;
const ORDINAL = String.raw`\p{Nd}+(?:st|nd|rd|th|e|er|re|ère|ème|º|ª|°)${WORD_ENDS}`;
const MARK = "[,.'’_٬٫，．＇\u202f]";
const SPACED_GROUP = String.raw` (?!${ORDINAL})\p{Nd}{3}(?!\p{Nd}|[,.]\p{Nd}{3})`;
const NUMERAL = String.raw`\p{Nd}+(?:${MARK}\p{Nd}+|${SPACED_GROUP})*`;
const SUFFIX = String.raw`(?: ?(${SCALE})(?:${WORD_ENDS}|(?=[人명]|-(?:${UNIT}|ish)))(?:\.(?= ${UNIT}))?)?(?:\+(?= ${UNIT}))?(?:(?: de |[ -])?${UNIT}${WORD_ENDS})?`;

/** The source of a pattern for the words that may come before a count without changing it. */
export const ROUGHLY: string = `(?:[~≈～]|${anyOf(HEDGES, ["over"])})`;

/** The source of a pattern for a custom emoji, a mention or a time, whose digits are an id and never a count. */
export const DISCORD_TAG: string = String.raw`(?:<(?:[@#:at][^<>\s]*|/[^<>:]{1,100}:\d+)>|(?<!\S):\w{2,32}:(?!\w))`;

const COUNT = new RegExp(`^(?:${ROUGHLY} ?)?(${NUMERAL})${SUFFIX}(?: ${anyOf(SOLDIERS)})?$`, "iu");

// Discord's tags, "2nd", "R2D2" and "B-52" are matched first only to be passed over.
const IN_A_WORD = String.raw`(?:(?<=[\p{Cased}#])\p{Nd}+|(?<=\p{L}-)\p{Nd}+(?!${SPACED_GROUP}))`;
const NO_FIGURE = String.raw`${DISCORD_TAG}|\d\ufe0f?\u20e3|${ORDINAL}|${IN_A_WORD}(?!${MARK}?\p{Nd}|${SCALE}${WORD_ENDS})`;
const FIGURES = new RegExp(String.raw`(?=[<:\p{Nd}])(?:${NO_FIGURE}|(${NUMERAL})${SUFFIX})`, "giu");

/** Digits that stand apart from any word, with their "k" or "men". It may not be a valid count: "9,87,3130". */
export interface Figure {
  text: string;
  start: number;
  end: number;
  /** Three digits at most and nothing else, so it could as well belong to a name. */
  small: boolean;
  /** It has a "k" or the like. */
  scaled: boolean;
}

export function figuresIn(text: string): Figure[] {
  return [...text.matchAll(FIGURES)]
    .filter(([, numeral]) => numeral !== undefined)
    .map(({ 0: figure, 2: scale, index }) => ({
      text: figure,
      start: index,
      end: index + figure.length,
      small: /^\p{Nd}{1,3}$/u.test(figure),
      scaled: scale !== undefined,
    }));
}

/** Reads "63,412,416", "1,5 Mio", "~80k men" or "half a million" exactly. Refuses what could mean two things. */
export function parseCount(text: string): number {
  const [, typed, scale] = COUNT.exec(inDigits(withMilSettled(oneLine(text)))) ?? [];
  if (typed === undefined) throw new Refusal(`${quoted(text)} ${faultIn(text)}`);
  const numeral = inAscii(typed);
  const power = POWERS.get(scale?.normalize("NFKC").toLowerCase() ?? "") ?? 0;
  const whole = ungrouped(numeral);
  const decimal = asDecimal(numeral);

  if (whole !== undefined) {
    const count = BigInt(whole) * 10n ** BigInt(power);
    if (!decimal || power < decimal.places) return withinLimit(count);
    const smaller = grouped(count / 10n ** BigInt(decimal.places));
    throw new Refusal(`${quoted(text)} could be ${smaller} or ${grouped(count)}. Write the one you mean in full.`);
  }
  if (!decimal) {
    throw new Refusal(`The digits of ${quoted(text)} are oddly grouped. Check them, and write it like 1,250,000.`);
  }
  const scaled = decimal.digits * 10n ** BigInt(power);
  const divisor = 10n ** BigInt(decimal.places);
  if (power === 0 || scaled % divisor !== 0n) {
    throw new Refusal(`${quoted(text)} is not a whole number. Write it like 1,500 or 1.5k.`);
  }
  return withinLimit(scaled / divisor);
}

export function withinLimit(count: bigint): number {
  if (count > MAX_TROOPS) throw new Refusal(`That is too many. The limit is ${grouped(MAX_TROOPS)}.`);
  return Number(count);
}

/** The digits of a whole number that is written plainly, in threes, or in the Indian way. */
function ungrouped(numeral: string): string | undefined {
  const valid = /^(?:0|[1-9]\d*|[1-9]\d{0,2}([,.'’_٬ ])\d{3}(?:\1\d{3})*|[1-9]\d?(?:,\d\d)+,\d{3})$/.test(numeral);
  return valid ? numeral.replace(/\D/g, "") : undefined;
}

function asDecimal(numeral: string): { digits: bigint; places: number } | undefined {
  const [, before = "", point = "", after = ""] = /^(.+)([,.٫])(\d+)$/.exec(numeral) ?? [];
  const whole = before.includes(point) ? undefined : ungrouped(before);
  return whole === undefined ? undefined : { digits: BigInt(whole + after), places: after.length };
}

function inAscii(numeral: string): string {
  return numeral.replace(/[^ -~]/gu, (character) => {
    const code = character.codePointAt(0) ?? 0;
    // Unicode keeps every script's digits in a row from 0 to 9.
    let steps = 0;
    while (/\p{Nd}/u.test(String.fromCodePoint(code - steps))) steps++;
    return steps > 0 ? String((steps - 1) % 10) : character.normalize("NFKC");
  });
}

const FAULTS: readonly (readonly [RegExp, string])[] = [
  [/\p{Nd}\p{L}? ?(?:[-–—~]|to|or) ?\p{Nd}/u, "is a range. Give one count."],
  [/[-−–]\p{Nd}/u, "is below zero. Leave out the minus sign."],
  [/\p{Nd} ?[%％]/u, "is a percentage. Give the count itself."],
  [/\p{Nd}\D+\p{Nd}/u, "is not one number. Write it in full, like 2,500,000."],
];

/** The rest of a sentence that says why `text` is no count. */
export function faultIn(text: string): string {
  return FAULTS.find(([pattern]) => pattern.test(text))?.[1] ?? "is not a count. Write it like 12,500 or 1.2m.";
}

export function isCountAlone(typed: string): boolean {
  return /^[\d.,\s]+[km]?$/i.test(typed);
}
