import Fraction from "fraction.js";
import { Refusal } from "../../engine/refusal.ts";
import { cutDecimal, grouped } from "../../engine/words.ts";
import type { Bounds } from "../fields.ts";
import { badCell, type Cell } from "./sheet.ts";

/** Further decimal places are a spreadsheet's rounding noise, as in 7.000000000000001. */
const PLACES = 6;
const MAX_CELL = 1000;

/** Gives a refusal from `parse` the cell's row, column and text. */
export function readCell<T>(cell: Cell, parse: (text: string) => T): T {
  if (cell.text.length > MAX_CELL) throw badCell(cell, `The limit is ${grouped(MAX_CELL)} characters.`);
  try {
    return parse(cell.text);
  } catch (error) {
    throw error instanceof Refusal ? badCell(cell, error.message) : error;
  }
}

export function readWhole(cell: Cell, bounds: Bounds): number {
  return readCell(cell, (text) => parseWhole(text, bounds));
}

function parseWhole(text: string, bounds: Bounds): number {
  if (/^[1-9]\d{0,2}[.,]\d{3}$/.test(text)) throw new Refusal("That could mean two things. Write plain digits.");
  const value = parseDecimal(text);
  if (value.d !== 1n) throw new Refusal("It must be a whole number.");
  return within(value, bounds).valueOf();
}

const RANGE = /^(\d+) ?(?:[-–—−]|to|\.\.) ?(\d+)$/i;
const OPEN_RANGE = /^(?:(\d+) ?\+|(?:>=|≥) ?(\d+)|(?:<=|≤) ?(\d+))$/;

/** Every whole number in `3`, `1-2`, `9+` or `≤2`. */
export function readRange(cell: Cell, bounds: Bounds): number[] {
  const text = cell.text.normalize("NFKC");
  const [, first, last] = RANGE.exec(text) ?? [];
  const [open, plus, atLeast, atMost] = OPEN_RANGE.exec(text) ?? [];
  if (!first && DATE.test(text) && !/^\p{L}{4,} /u.test(text)) {
    throw badCell(cell, 'A spreadsheet seems to have turned this range into a date. Write it like "1 to 2".');
  }
  const ends = open ? [plus ?? atLeast ?? bounds.min, atMost ?? bounds.max] : [first ?? text, last ?? text];
  const [low = 0, high = 0] = ends.map((end) => readCell(cell, () => parseWhole(String(end), bounds)));
  if (low > high) throw badCell(cell, "A range runs from its lower number to its higher.");
  return Array.from({ length: high - low + 1 }, (_, index) => low + index);
}

/** From 0 to 100, with or without its sign. */
export function readPercent(cell: Cell): Fraction {
  return readCell(cell, (text) => {
    const digits = text.replace(/^[%％] ?| ?[%％]$/, "");
    const percent = within(parseDecimal(digits), { min: 0, max: 100 });
    if (digits === text && isSliver(percent)) {
      const readings = [percent.mul(100), percent].map((reading) => `${cutDecimal(reading, PLACES)}%`);
      throw new Refusal(`A spreadsheet may have saved a percent as a fraction. Write ${readings.join(" or ")}.`);
    }
    return percent;
  });
}

export function writePercent(percent: Fraction): string {
  return `${cutDecimal(percent, PLACES)}${isSliver(percent) ? "%" : ""}`;
}

function isSliver(percent: Fraction): boolean {
  return percent.gt(0) && percent.lt(1);
}

// A term never has a leading zero: 2:01 is what a spreadsheet makes of 2:1.
const TERM = /([1-9]\d{0,2}(?:[.,]\d{1,2})?|0[.,](?:[1-9]\d?|0[1-9]))/.source;
const RATIO = new RegExp(`^${TERM} ?(?:[:∶\\-–—]|to) ?${TERM}$`, "i");
const TIME = /^\d+:\d\d\b|^\d[.,]\d{4,}$/;
const DATE = /^\d+[-./]\d+[-./]\d+|^\d+\/\d+$|^0\d[-.]|^\d+-0\d|^\d+[-. ]+\p{L}{3}|^\p{L}{3,9}[-. ]+\d+$|^\d{5}$|月/u;

export function readRatio(cell: Cell): Fraction {
  return readCell(cell, (text) => {
    const [, first, second] = RATIO.exec(text.normalize("NFKC")) ?? [];
    if (first && second) {
      const ratio = parseDecimal(first).div(parseDecimal(second));
      if (RATIO.test(writeRatio(ratio))) return ratio;
      throw new Refusal("That ratio is too fine. Use whole numbers under 1,000.");
    }
    const fix = 'Write ratios like "2 to 1", which spreadsheets leave alone.';
    if (TIME.test(text)) throw new Refusal(`A spreadsheet seems to have turned this ratio into a time. ${fix}`);
    if (DATE.test(text)) throw new Refusal(`A spreadsheet seems to have turned this ratio into a date. ${fix}`);
    throw new Refusal(`That is not a ratio. ${fix}`);
  });
}

/** In lowest terms, and in the one spelling that spreadsheets do not take for a time or a date. */
export function writeRatio(ratio: Fraction): string {
  return `${ratio.n} to ${ratio.d}`;
}

/** A fourth decimal keeps 1.234 from being taken for a thousand and more. */
export function unmistakable(number: number): string {
  return String(number).replace(/\.\d{3}$/, "$&0");
}

function parseDecimal(text: string): Fraction {
  const plain = text.normalize("NFKC").replace(/^[−–]/, "-");
  if (/^[+-]?[1-9]\d{0,2},\d{3}$/.test(plain)) {
    throw new Refusal("That comma could mean two things. Leave it out, or use a point.");
  }
  if (/^-?\d([.,]\d{1,15})?e[+-]0\d$/i.test(plain))
    return new Fraction(Number(plain.replace(",", ".")).toFixed(PLACES));
  if (!/^[+-]?(\d{1,20}([.,]\d{1,20})?|[.,]\d{1,20})$/.test(plain)) throw new Refusal("It must be a number.");
  return new Fraction(plain.replace(",", ".")).round(PLACES);
}

function within(value: Fraction, { min, max }: Bounds): Fraction {
  if (value.lt(min) || value.gt(max)) throw new Refusal(`It must be from ${grouped(min)} to ${grouped(max)}.`);
  return value;
}
