import { grouped } from "../engine/words.ts";
import { AFTERWORDS, anyOf, EACH, EQUIPMENT, QUALIFIERS, SOLDIERS, UNITS, words } from "./vocabulary.ts";

const ONES = "one two three four five six seven eight nine".split(" ");
const TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen".split(" ");
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");
const SMALL = new Map([
  ...[...ONES, ...TEENS].map((word, index) => [word, index + 1] as const),
  ...TENS.flatMap((tens, row) =>
    ["", ...ONES].map((ones, column) => [`${tens} ${ones}`.trim(), 20 + 10 * row + column] as const),
  ),
]);

/** Largest first. */
const SCALES = new Map(Object.entries({ billion: 1e9, million: 1e6, thousand: 1000, hundred: 100, dozen: 12 }));

/** How many of a scale, where that is no whole number. */
const SHARES: readonly (readonly [RegExp, number])[] = [
  [/^a$/, 1],
  [/^(?:a )?half(?: of)?(?: a)?$/, 0.5],
  [/^(?:a |one )?quarter(?: of)?(?: a)?$/, 0.25],
  [/^three quarters(?: of)?(?: a)?$/, 0.75],
];

/** The source of a pattern for "thousand" and its like. */
export const SCALE_WORD: string = `(?:${[...SCALES.keys()].join("|")})s?`;

const NUMBER_WORD = anyOf(ONES, TEENS, TENS, SCALES.keys(), words("half quarter quarters"));

// "Two or three thousand" is taken whole, so that it fails whole and its end is not read as a count.
const RUN = new RegExp(
  String.raw`(?:\b\d{1,3} and a |\ba )?${NUMBER_WORD}(?:(?:,? |-)(?:(?:and|of|or|to|point)[ -])?(?:a[ -])?${NUMBER_WORD}){0,24}`,
  "giu",
);
const COUNTED = anyOf(UNITS, SOLDIERS, EQUIPMENT, QUALIFIERS);
const CONNECTIVE = anyOf(AFTERWORDS, EACH, words("and plus against vs versus to into from but while in"));
const NOUN_FOLLOWS = new RegExp(`^[ -]${COUNTED}`, "u");
const CLAUSE_ENDS = new RegExp(String.raw`^(?: ?(?:$|[\n.,;!+&|=)\]]|[[(<])| ${CONNECTIVE})`, "u");
const COLON_FOLLOWS = /^[ \p{L}]{0,30}(?<! (?:and|plus|against|vs|versus|Defenders?|Attackers?)\b.*):/u;
const DIGITS_FOLLOW = /^(?: \p{Ll}+)?[ (=-]+\p{Nd}/u;
const NEARBY = 60;

/** Puts "half a million" into digits, and leaves "Seven Kingdoms" and "the Ten Thousand: 500" as they are. */
export function inDigits(text: string): string {
  return text.replace(RUN, (found: string, at: number) => {
    // In "half a million, Seven Kingdoms 5k" the capital begins the next name.
    const run = found.replace(/(?<=^\p{Ll}\P{Lu}*?)(?:,| and)? \p{Lu}.*/u, "");
    const before = text.slice(Math.max(0, at - NEARBY), at);
    const after = text.slice(at + run.length, at + run.length + NEARBY);
    const value = numberIn(run.toLowerCase().replace(/,? |-/g, " "));
    return Number.isInteger(value) && isCount(run, before, after) ? grouped(value) + found.slice(run.length) : found;
  });
}

function isCount(run: string, before: string, after: string): boolean {
  const endsName = COLON_FOLLOWS.test(after) || (DIGITS_FOLLOW.test(after) && !/[\p{L}:>-] ~?$/u.test(before));
  if (endsName || /(?:\p{Nd}|\b(?:the|thanks|few|several)) $/iu.test(before)) return false;
  const hasScale = [...SCALES.keys()].some((scale) => run.toLowerCase().includes(scale));
  const labelled = /[:=(] ?$/.test(before);
  const capitalised = /\p{Lu}/u.test(before === "" ? run.slice(1) : run);
  const [noun = ""] = NOUN_FOLLOWS.exec(after) ?? [];
  if (hasScale && noun) return true;
  // "Two men enter" is talk.
  return (hasScale || noun !== "") && CLAUSE_ENDS.test(after.slice(noun.length)) && (labelled || !capitalised);
}

/** NaN for words that are not one number. */
function numberIn(phrase: string): number {
  for (const [word, scale] of SCALES) {
    const [times = "", rest, again] = phrase.split(word).map((part) => part.trim());
    if (rest === undefined) continue;
    if (again !== undefined) return Number.NaN;
    const remainder = rest === "" ? 0 : rest === "and a half" ? scale / 2 : numberIn(rest.replace(/^and /, ""));
    // "Two thousand five" may be short for 2,500.
    const isClipped = scale > 100 && SMALL.has(rest);
    return remainder < scale && !isClipped ? Math.round(multiplierOf(times) * scale) + remainder : Number.NaN;
  }
  return SMALL.get(phrase) ?? Number.NaN;
}

function multiplierOf(phrase: string): number {
  const [, whole = "", tenths] = /^(.+) (?:and a half|point (\w+))$/.exec(phrase) ?? [];
  if (whole === "") return SHARES.find(([share]) => share.test(phrase))?.[1] ?? numberIn(phrase);
  const fraction = tenths === undefined ? 5 : ONES.indexOf(tenths) + 1 || Number.NaN;
  return (Number(whole) || numberIn(whole)) + fraction / 10;
}
