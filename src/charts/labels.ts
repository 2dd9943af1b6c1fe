import { emsOf } from "../cards/layout/measure.ts";
import { membersIn, mentionsAsWords } from "../cards/layout/mentions.ts";
import type { Side } from "../engine/sides.ts";
import { capitalised, grouped, oneLine } from "../engine/words.ts";
import { MAIN_FONT, OTHER_FONTS } from "./fonts.ts";

const DRAWABLE = [MAIN_FONT, ...OTHER_FONTS].map(({ letters }) => letters).join("");
const UNDRAWABLE = new RegExp(`[^${DRAWABLE}]+`, "gu");
const ORNAMENT =
  /\p{Extended_Pictographic}|▸|\p{Regional_Indicator}|\p{Emoji_Modifier}|\p{Variation_Selector}|\p{Cf}/gu;

/** The fonts have none of these. */
const SIGNS: Record<string, string> = { "−": "–", "≥": ">=", "≤": "<=", "≠": "<>" };

/** Room for bold letters, and for any that `emsOf` knows only roughly. */
const SLACK = 1.04;
const MAX_ROWS = 4;

/** A member's mention is not, since the picture does not know their name. */
export function isDrawable(name: string): boolean {
  const plain = unadorned(name);
  return plain !== "" && membersIn(name).length === 0 && plain.search(UNDRAWABLE) < 0;
}

/** For a name that is not: its place in the card's list of that side, counted from 0. */
export function standInFor(side: Side, index: number, listed: number): string {
  return `${capitalised(side)}${listed > 1 ? ` ${index + 1}` : ""}`;
}

/** Text that fits `width`, with a visible gap wherever no font can draw it. */
export function caption(words: string, size: number, width: number): string {
  const letters = [...drawn(words)];
  if (fits(letters.join(""), size, width)) return letters.join("");
  const over = letters.findIndex((_, index) => !fits(`${letters.slice(0, index + 1).join("")}…`, size, width));
  return `${letters.slice(0, over).join("").trimEnd()}…`;
}

/** A few rows that each fit `width`. */
export function wrapped(words: string, size: number, width: number): string[] {
  const rows: string[] = [];
  for (const word of drawn(words).split(" ")) {
    const longer = `${rows.at(-1)} ${word}`;
    if (rows.length === MAX_ROWS || (rows.length > 0 && fits(longer, size, width))) rows[rows.length - 1] = longer;
    else rows.push(word);
  }
  return rows.map((row) => caption(row, size, width));
}

/** 63,412,416 as "63.4M", but 2,400 in full. */
export function compact(number: number): string {
  if (number < 10_000) return grouped(number);
  return number.toLocaleString("en", { notation: "compact", maximumSignificantDigits: 3 });
}

function drawn(words: string): string {
  return unadorned(words).replace(UNDRAWABLE, "[…]");
}

function unadorned(words: string): string {
  return oneLine(
    mentionsAsWords(words)
      .normalize("NFKC")
      .replace(ORNAMENT, "")
      .replace(/[−≥≤≠]/g, (sign) => SIGNS[sign] ?? sign),
  );
}

export const widthOf = (words: string, size: number): number => emsOf(words) * SLACK * size;

function fits(words: string, size: number, width: number): boolean {
  return widthOf(words, size) <= width;
}
