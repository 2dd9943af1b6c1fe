import { MENTIONS, membersIn, mentionsAsWords } from "../cards/mentions.ts";
import { grouped, oneLine } from "../engine/words.ts";

/** The Latin, Greek, Cyrillic and punctuation that the shipped font has. */
const DRAWABLE =
  " -~\u00a0-\u0377\u0386\u0388-\u038a\u038c\u038e-\u03a1\u03a3-\u03e1\u03f0-\u052f\u1e00-\u1eff\u2010-\u205e\u20a0-\u20bf\u2116\u2122";
const UNDRAWABLE = new RegExp(`(?:<@[!&]?\\d+>|[^${DRAWABLE}])+`, "gu");
const ORNAMENT = /\p{Extended_Pictographic}|\p{Regional_Indicator}|\p{Emoji_Modifier}|\p{Variation_Selector}|\p{Cf}/gu;

/** In ems, on the generous side. */
const LETTER_WIDTHS: readonly [RegExp, number][] = [
  [/\p{M}/u, 0],
  [/[ !'(),.:;Iijl|·]/, 0.3],
  [/[-frt]/, 0.42],
  [/[\d$acehkosvxyz]/, 0.59],
  [/[MWmw@%…—ÆæŒœЖМФШЩЫЮЉЊжмфшщыюљњΜΦΨω]/, 1.02],
  [/\p{Lu}/u, 0.78],
];

/** A name that fits `width`. One that the font cannot draw is shown by its place in the list, counted from 0. */
export function nameLabel(name: string, place: number, size: number, width: number): string {
  const plain = unadorned(name);
  return plain === "" || plain.search(UNDRAWABLE) >= 0 ? `No. ${place + 1}` : fitted(plain, size, width);
}

/** Text that fits `width`, with a visible gap wherever the font cannot draw it. */
export function caption(words: string, size: number, width: number): string {
  return fitted(unadorned(words).replace(UNDRAWABLE, "[…]"), size, width);
}

/** 63,412,416 as "63.4M", but 2,400 in full. */
export function compact(number: number): string {
  if (number < 10_000) return grouped(number);
  return number.toLocaleString("en", { notation: "compact", maximumSignificantDigits: 3 });
}

function unadorned(words: string): string {
  return oneLine(
    words
      .replace(MENTIONS, (found) => (membersIn(found).length > 0 ? found : mentionsAsWords(found)))
      .normalize("NFKC")
      .replace(ORNAMENT, ""),
  );
}

function fitted(words: string, size: number, width: number): string {
  let ems = 0;
  let cut = "";
  for (const letter of words) {
    ems += LETTER_WIDTHS.find(([letters]) => letters.test(letter))?.[1] ?? 0.64;
    if (ems * size > width) return `${cut.trimEnd()}…`;
    if ((ems + 1) * size <= width) cut += letter;
  }
  return words;
}
