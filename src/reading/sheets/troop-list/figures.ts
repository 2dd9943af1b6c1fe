import { Ambiguity, Refusal } from "../../../engine/refusal.ts";
import { listed, quoted } from "../../../engine/words.ts";
import { figuresIn, parseCount } from "../../count.ts";
import { readCell, unmistakable } from "../cells.ts";
import { badCell, type Cell, type Heading, type Row } from "../sheet.ts";
import { NO_FIGURE, SCALE_WORDS, type Scale } from "./vocabulary.ts";

const LONGEST_COUNT = 40;
const LONGEST_NOTE = 300;
const SCIENTIFIC = /^\d(?:[.,](\d+))?(e)\+?(\d\d?)$/i;

const SCALE_PATTERNS = SCALE_WORDS.map(([scale, words]) => {
  const word = String.raw`(?:${words})\.?(?![\p{L}\p{N}])`;
  const inNote = String.raw`(?:(?<![\p{L}\p{N}])(?:in|en|em|в|x|units?:)|[×(\[]) ?(?<!in(?=\p{L}))${word}|^${word}(?:$| of )`;
  return {
    scale,
    inNote: new RegExp(inNote, "iu"),
    inHeading: new RegExp(`${inNote}|[ _,/]${word}(?:$| of )`, "iu"),
  };
});

export function isFigure(text: string): boolean {
  return text.length > LONGEST_COUNT || !NO_FIGURE.has(text.toLowerCase());
}

/** A number with at most a short word, such as "about", or a sign before it. */
export function isCount(text: string): boolean {
  if (text.length > LONGEST_COUNT) return false;
  const [figure] = figuresIn(text);
  return figure?.end === text.length && /^(?:[-+−~≈]|about|ca?\.)? ?$/i.test(text.slice(0, figure.start));
}

export function isScientific(text: string): boolean {
  return SCIENTIFIC.test(text);
}

export function isScaleNote(text: string): boolean {
  return !isCount(text) && scalesIn([text], "inNote").length > 0;
}

/** The scale that the troops' heading gives, or else that titles and notes do, with the words that say so. */
export function statedScale(heading: string, notes: readonly string[]): { scale: Scale; by: string } | undefined {
  const own = scalesIn([heading], "inHeading");
  const stated =
    own.length > 0
      ? own
      : scalesIn(
          notes.filter((note) => !isCount(note)),
          "inNote",
        );
  if (stated.length < 2) return stated[0];
  const readings = [...stated.map(({ scale }) => scale), "ones"].map((scale) => ({
    label: `In ${scale}`,
    options: { scale },
  }));
  throw new Ambiguity(
    `That file says ${listed([...new Set(stated.map(({ by }) => quoted(by)))])}. How are the troops counted?`,
    readings,
  );
}

function scalesIn(texts: readonly string[], where: "inNote" | "inHeading"): { scale: Scale; by: string }[] {
  return SCALE_PATTERNS.flatMap((pattern) => {
    const by = texts.find((text) => pattern[where].test(text.slice(0, LONGEST_NOTE).replace("’", "'")));
    return by === undefined ? [] : [{ scale: pattern.scale, by }];
  });
}

export function readCount(cell: Cell, scale: Scale = "ones"): number {
  return readCell(cell, (typed) => {
    if (/^[-+−]\s?\d/.test(typed))
      throw new Refusal("A file gives totals, not changes. Write the new total, with no sign.");
    // A column formatted with decimals saves 400000 as 400000.00. Three zeros could be thousands, so they stay.
    const text = withoutExponent(typed).replace(
      /^(\d+|\d{1,3}(?:,\d{3})+)\.00?$|^(\d+|\d{1,3}(?:\.\d{3})+),00?$/,
      "$1$2",
    );
    // A count such as 250k has a scale of its own.
    if (scale === "ones" || (/\p{L}\.?$/u.test(text) && parseCount(text) >= 1000)) return parseCount(text);
    const digits = scale === "thousands" ? text.replace(/^([1-9]\d{0,2}),(\d{3})$/, "$1$2") : text;
    return parseCount(`${digits} ${scale.slice(0, -1)}`);
  });
}

/** A program writes 4e+05 only when that is exact, but a spreadsheet rounds to 1.23E+05. */
function withoutExponent(text: string): string {
  const [, decimals = "", mark, exponent] = SCIENTIFIC.exec(text) ?? [];
  if (!mark) return text;
  if (mark === "e" || decimals.length >= Number(exponent)) return unmistakable(Number(text.replace(",", ".")));
  throw new Refusal("A spreadsheet seems to have rounded this count. Format the column as plain numbers.");
}

/** In a comma file, `Ash,400,500` may be one count that spilt into the next column. It is refused if it must be. */
export function doubtSplitCount(rows: readonly Row[], troops: Heading, next: Heading): string | undefined {
  const splits = rows
    .map((row) => ({ start: row.cell(troops), end: row.cell(next).text }))
    .filter(({ start, end }) => /^[1-9]\d{0,2}$/.test(start.text) && /^\d{3}(\.\d+)?$/.test(end));
  const { start, end = "" } = splits.find(({ end }) => end.startsWith("0")) ?? splits[0] ?? {};
  if (!start) return undefined;
  const [whole, digits] = [`${start.text},${end}`, start.text + end];
  if (end.startsWith("0")) {
    throw badCell(
      start,
      `A comma seems to have split ${whole} in two. Write ${digits}, or "${whole}" in quotation marks.`,
    );
  }
  return `${whole} is read as ${start.text} troops, with ${end} under ${quoted(next.text)}. If it is one count, write ${digits}.`;
}
