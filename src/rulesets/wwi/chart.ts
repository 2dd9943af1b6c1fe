import type Fraction from "fraction.js";
import { Refusal } from "../../engine/refusal.ts";
import type { Setting } from "../../engine/settings.ts";
import { cutDecimal, listed } from "../../engine/words.ts";
import { readPercent, readRatio, writePercent, writeRatio } from "../../reading/sheets/cells.ts";
import { lookupSetting } from "../../reading/sheets/lookup.ts";
import { readSheet, refuseRepeats } from "../../reading/sheets/sheet.ts";
import type { Rows } from "../../reading/sheets/write.ts";
import { D10, rowsByRoll } from "./rows.ts";

const MAX_COLUMNS = 30;

/** A combat table: columns by rising ratio, each with a percent for every face of the d10. */
export type Chart = Column[];

export interface Column {
  ratio: Fraction;
  percents: Fraction[];
}

export function chartSetting(key: string, description: string, csv: string): Setting<Chart> {
  return lookupSetting({ key, description, csv, read: readChart, write: writeChart });
}

/** The highest column whose ratio is reached (the first, if none), then shifted as far as the ends allow. */
export function columnFor(chart: Chart, first: number, second: number, shift = 0): Column {
  const reached = chart.findLastIndex(({ ratio }) => BigInt(first) * ratio.d >= BigInt(second) * ratio.n);
  const column = chart[Math.min(Math.max(Math.max(reached, 0) + shift, 0), chart.length - 1)];
  if (!column) throw new Error("A chart has at least one column");
  return column;
}

export function percentAt({ percents }: Column, face: number): Fraction {
  const percent = percents[face - 1];
  if (!percent) throw new Error(`A chart has no row ${face}`);
  return percent;
}

export function showRatio({ ratio }: Column): string {
  return `${ratio.n}:${ratio.d}`;
}

export function showPercent(percent: Fraction): string {
  return `${cutDecimal(percent, 6)}%`;
}

/** "odds 3:2", or "odds 3:2, moved to 3:1 by surprise". `causes` are the names of whatever made up the shift. */
export function showOdds(chart: Chart, first: number, second: number, shift: number, causes: string[]): string {
  const [from, to] = [0, shift].map((by) => showRatio(columnFor(chart, first, second, by)));
  if (from !== to) return `odds ${from}, moved to ${to} by ${listed(causes)}`;
  if (shift !== 0) return `odds ${from}, where the table ends`;
  return causes.length > 0 ? `odds ${from}, as the modifiers cancel out` : `odds ${from}`;
}

function readChart(text: string): Chart {
  const { header, rows } = readSheet(text, ["roll"]);
  // A column of remarks is passed over, but one that holds numbers was meant to have a ratio.
  const headings = header
    .filter((cell) => cell.text.toLowerCase() !== "roll")
    .filter((cell) => /\d/.test(cell.text) || rows.every((row) => /^[\d.,% ]+$/.test(row.cell(cell).text)));
  if (headings.length === 0 || headings.length > MAX_COLUMNS) {
    throw new Refusal(`The header needs 1 to ${MAX_COLUMNS} ratios after "roll", such as "2 to 1".`);
  }
  refuseRepeats(headings, (cell) => writeRatio(readRatio(cell)));
  const ordered = rowsByRoll(rows);
  return headings
    .map((cell) => ({ ratio: readRatio(cell), percents: ordered.map((row) => readPercent(row.cell(cell))) }))
    .sort((a, b) => a.ratio.compare(b.ratio));
}

function writeChart(chart: Chart): Rows {
  const faces = Array.from({ length: D10 }, (_, index) => index + 1);
  return [
    ["roll", ...chart.map(({ ratio }) => writeRatio(ratio))],
    ...faces.map((face) => [face, ...chart.map((column) => writePercent(percentAt(column, face)))]),
  ];
}
