import { CsvError, parse } from "csv-parse/sync";
import { Refusal } from "../../engine/refusal.ts";
import { grouped, listed, oneLine, quoted } from "../../engine/words.ts";
import { nameKey } from "../names.ts";
import { unguarded } from "./write.ts";

const MAX_LINES = 10_000;
const DELIMITERS = [",", ";", "\t"];
/** Around a table that was copied from a chat message. */
const CODE_FENCE = /^```\w*\s*$/;

export interface Cell {
  /** On one line, with no spaces around it. */
  text: string;
  /** As a spreadsheet numbers it. */
  row: number;
  /** The heading above it. */
  column: string;
}

export interface Row {
  number: number;
  /** Empty if the sheet has no such column. */
  cell(column: string): Cell;
}

export interface Sheet {
  /** The headings, left to right. The `column` of each is its spreadsheet letter. */
  header: Cell[];
  /** The rows under the header that have anything in them. */
  rows: Row[];
}

/** One reading of a file. `headerAt` is −1 if no record holds the wanted headings. */
interface Split {
  delimiter: string;
  records: string[][];
  headerAt: number;
}

/** Reads the table whose header has all of `columns`, however a spreadsheet saved it. */
export function readSheet(text: string, columns: readonly string[]): Sheet {
  const { delimiter, records, headerAt } = bestSplit(withoutMargins(text), columns);
  const headings = records[headerAt] ?? [];
  const header = headings
    .map((heading, index) => ({ text: heading, row: headerAt + 1, column: letterOf(index) }))
    .filter((cell) => cell.text !== "");
  refuseRepeats(header, (cell) => headingKey(cell.text));

  const places = new Map(headings.map((heading, index) => [headingKey(heading), index]));
  const body = records
    .map((record, index) => ({ record, number: index + 1 }))
    .slice(headerAt + 1)
    .filter(({ record }) => filled(record) > 0 && record.join() !== headings.join());
  const last = body.at(-1);
  if (last && /^(grand )?totals?:?$/i.test(last.record.find((cell) => cell !== "") ?? "")) {
    throw new Refusal(`Row ${last.number} is a total, which is no part of the table. Remove it.`);
  }
  const usualWidth = Math.max(headings.length, Math.min(...body.map(({ record }) => record.length)));
  const rows = body.map(({ record, number }): Row => {
    const headless = record.findIndex((cell, index) => cell !== "" && !headings[index]);
    // A split number can also push nothing but an empty cell off the end.
    const splitNumber = delimiter === "," && record.length > usualWidth && /\d,\d/.test(record.join());
    if (headless >= 0 || splitNumber) throw overfull(number, record, headless, delimiter);
    const cell = (column: string): Cell => {
      const place = places.get(headingKey(column)) ?? -1;
      return { text: record[place] ?? "", row: number, column: headings[place] ?? column };
    };
    return { number, cell };
  });
  return { header, rows };
}

export function badCell({ text, row, column }: Cell, reason: string): Refusal {
  return new Refusal(`Row ${row}, column ${quoted(column)}${text ? ` has ${quoted(text)}` : " is empty"}. ${reason}`);
}

/** Refuses the first cell that means the same as an earlier one. */
export function refuseRepeats(cells: readonly Cell[], meaning: (cell: Cell) => string | number): void {
  const seen = new Map<string | number, Cell>();
  for (const cell of cells) {
    const earlier = seen.get(meaning(cell));
    if (earlier) {
      const place = earlier.row === cell.row ? `column ${quoted(earlier.column)}` : `row ${earlier.row}`;
      throw badCell(cell, `That is already in ${place}. Keep one of them.`);
    }
    seen.set(meaning(cell), cell);
  }
}

/** Drops Excel's `sep=;` line, which is not a row, and the empty rows that can run on for pages after a table. */
function withoutMargins(text: string): string {
  const lines = text
    .replace(/^\ufeff*("?sep=.[",;\t]*(\r\n|\r|\n))?/i, "")
    .split(/\r\n|\r|\n/)
    .map((line) => (CODE_FENCE.test(line) ? "" : line));
  const length = lines.findLastIndex((line) => /[^\s,;\p{Cc}]/u.test(line)) + 1;
  if (length === 0) throw new Refusal("That file is empty.");
  if (length > MAX_LINES) throw new Refusal(`That file is over the limit of ${grouped(MAX_LINES)} lines.`);
  return lines.slice(0, length).join("\n");
}

/** The delimiter is the one that gives the widest header. */
function bestSplit(text: string, columns: readonly string[]): Split {
  const width = ({ records, headerAt }: Split): number => filled(records[headerAt] ?? []);
  const splits = DELIMITERS.map((delimiter) => split(text, delimiter, columns));
  const [best] = splits.filter((found) => "records" in found).sort((a, b) => width(b) - width(a));
  if (best && best.headerAt >= 0) return best;
  const wanted = `${columns.length > 1 ? "headings" : "heading"} ${listed(columns.map(quoted))}`;
  const noHeader = new Refusal(`No row has the ${wanted}. Add what is missing from the header.`);
  throw splits.find((found) => found instanceof Refusal) ?? noHeader;
}

function split(text: string, delimiter: string, columns: readonly string[]): Split | Refusal {
  let records: string[][];
  try {
    records = parse(text, { delimiter, ltrim: true, relax_quotes: true, relax_column_count: true });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    return new Refusal(`Row ${Number(error.records) + 1} has a quotation mark that is never closed. Remove it.`);
  }
  records = records.map((record) => record.map(tidyCell));
  const wanted = columns.map(headingKey);
  const isHeader = (record: string[]): boolean => {
    const keys = record.map(headingKey);
    return wanted.every((key) => keys.includes(key));
  };
  // A lone word above a wider header is a title.
  const wide = records.findIndex((record) => filled(record) > 1 && isHeader(record));
  return { delimiter, records, headerAt: wide >= 0 ? wide : records.findIndex(isHeader) };
}

/** The parser leaves a cell in its quotation marks when a space follows them. */
function tidyCell(raw: string): string {
  return oneLine(unguarded(raw.replace(/^"([^"]*)"\s+$/, "$1")));
}

function overfull(row: number, record: string[], headless: number, delimiter: string): Refusal {
  const extra = headless < 0 ? "" : `: ${quoted(record[headless] ?? "")} is under no heading`;
  const fix =
    delimiter === ","
      ? 'If a cell has a comma in it, such as 1,5 or 10,000, put it in "quotation marks".'
      : "Remove it, or give its column a heading.";
  return new Refusal(`Row ${row} has more cells than the header${extra}. ${fix}`);
}

function filled(record: readonly string[]): number {
  return record.filter((cell) => cell !== "").length;
}

function headingKey(heading: string): string {
  return nameKey(heading.replace(/[_-]/g, " "));
}

function letterOf(index: number): string {
  return (index < 26 ? "" : letterOf(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));
}
