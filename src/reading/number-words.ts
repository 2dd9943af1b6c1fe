import { grouped } from "../engine/words.ts";
import { anyOf, SOLDIERS, UNITS, words } from "./vocabulary.ts";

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

const NUMBER_WORD = anyOf(ONES, TEENS, TENS, SCALES.keys(), words("half quarter quarters"));

// "Two or three thousand" is taken whole, so that it fails whole and its end is not read as a count.
const RUN = new RegExp(
  String.raw`(?:\ba )?${NUMBER_WORD}(?:(?:,? |-)(?:(?:and|of|or|to|point)[ -])?(?:a[ -])?${NUMBER_WORD}){0,24}`,
  "giu",
);
const NOUN_FOLLOWS = new RegExp(`^[ -]${anyOf(UNITS, SOLDIERS)}`, "u");
const COUNT_FOLLOWS = /^(?: \p{Ll}+)?[ :(=-]+\p{Nd}/u;
const NEARBY = 40;

/** Puts "half a million" into digits, and leaves "Seven Kingdoms" and "ten thousand islands 500" as they are. */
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

/** Words that are left as they are get asked about, unless they look like a name. */
function isCount(run: string, before: string, after: string): boolean {
  if (/(?:\p{Nd}(?: and)?|\b(?:the|thanks|few|several)) $/iu.test(before)) return false;
  const isName = /\p{Lu}/u.test(run)
    ? !/^ ?(?:$|[\n.,;)])/.test(after)
    : COUNT_FOLLOWS.test(after) && !/\p{Lu}/u.test(before);
  return NOUN_FOLLOWS.test(after) || (!isName && [...SCALES.keys()].some((scale) => run.toLowerCase().includes(scale)));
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
    const multiplier = SHARES.find(([share]) => share.test(times))?.[1] ?? numberIn(times);
    return remainder < scale && !isClipped ? Math.round(multiplier * scale) + remainder : Number.NaN;
  }
  return SMALL.get(phrase) ?? Number.NaN;
}
