import { sum } from "../../engine/arithmetic.ts";
import type { Button, Line } from "../message.ts";
import { plainSpan, spansOf } from "./plain.ts";

/** Letter widths in ems, rounded up, for Noto Sans: Discord's fallback font, a little wider than its own. */
const LETTERS: readonly [letters: string, width: number][] = [
  [" !',.:;ijl·", 0.27],
  ["()-Ift", 0.36],
  ['"/Jr', 0.42],
  ["csvxyz–k", 0.52],
  ["0123456789+−×÷=aeEFLS", 0.58],
  ["bdghnopquBCKPRTVXYZ#", 0.63],
  ["ADGHNOQU", 0.78],
  ["▰▱", 0.8],
  ["MWmw@%…—ÆæŒœЖМФШЩЫЮЉЊжмфшщыюљњΜΦΨω", 0.95],
];
/** The same widths, indexed by code point. */
const WIDTHS = new Float64Array("▱".charCodeAt(0) + 1);
for (const [letters, width] of LETTERS) for (const letter of letters) WIDTHS[letter.charCodeAt(0)] = width;
const BOLD = 1.07;
/** A mention shows as the member's name, of which this is a usual length. */
const MEMBER = "@Quartermaster";

/** Discord on a phone 390 px wide, in px. */
export const PHONE = {
  /** What one screenshot holds. */
  height: 700,
  /** The margins, the bot's name and the embed's own padding. */
  frame: 76,
  gap: 8,
  text: { size: 16, row: 22, width: 314 },
  small: { size: 13, row: 18, width: 314 },
  title: { size: 16 * BOLD, row: 22, width: 290 },
  heading: { size: 14 * BOLD, row: 18, width: 290 },
  body: { size: 14, row: 18, width: 290 },
  footer: { size: 12, row: 16, width: 290 },
};

type Type = typeof PHONE.body;

export function emsOf(text: string): number {
  let ems = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.codePointAt(at) ?? 0;
    ems += WIDTHS[code] || rareWidth(String.fromCodePoint(code));
    if (code > 0xffff) at++;
  }
  return ems;
}

function rareWidth(letter: string): number {
  if (/\p{M}/u.test(letter)) return 0;
  if (/\p{Extended_Pictographic}/u.test(letter)) return 1.3;
  if (letter >= "\u2e80") return 1;
  return /\p{Lu}/u.test(letter) ? 0.78 : 0.64;
}

/** How tall a line is once it has wrapped. */
export function heightOf(line: Line, { size, row, width }: Type): number {
  if (line === "") return 0;
  const room = width / size;
  let rows = 1;
  let used = 0;
  for (const span of spansOf(line)) {
    const weight = typeof span !== "string" && "strong" in span ? BOLD : 1;
    const text = plainSpan(span);
    const shown = text.includes("<@") ? text.replace(/<@\d+>/g, MEMBER) : text;
    const whole = emsOf(shown) * weight;
    if (used + whole <= room && !shown.includes("\n")) {
      used += whole;
      continue;
    }
    for (const word of shown.split(/([ \n])/)) {
      const ems = emsOf(word) * weight;
      if (word === "\n") [rows, used] = [rows + 1, 0];
      else if (word === " " || used + ems <= room) used += ems;
      else [rows, used] = [rows + Math.ceil(ems / room), ems % room];
    }
  }
  return rows * row;
}

export function isOneRow(line: Line, type: Type): boolean {
  return heightOf(line, type) === type.row;
}

/** Buttons stand two to a row, unless the pair is too wide. */
export function buttonsHeight(buttons: readonly Button[]): number {
  const widths = buttons.map(({ label }) => emsOf(label) * PHONE.body.size + 32);
  const pairs = widths.flatMap((width, index) =>
    index % 2 === 0 ? [width + PHONE.gap + (widths[index + 1] ?? 0)] : [],
  );
  return sum(pairs.map((width) => (width > PHONE.text.width ? 80 : 40)));
}
