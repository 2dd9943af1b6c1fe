import { Refusal } from "../../engine/refusal.ts";
import { listed, quoted } from "../../engine/words.ts";
import { filled, gridsOf } from "./grid.ts";
import { findHeader, type Headed, headingKey, noHeader } from "./header.ts";

const MAX_LOOKUP_LINES = 1000;

export interface Cell {
  /** On one line, with no spaces around it. */
  text: string;
  /** As a spreadsheet numbers it. */
  row: number;
  /** The heading above it. */
  column: string;
}

/** Its `column` is its spreadsheet letter. */
export interface Heading extends Cell {
  key: string;
  index: number;
  /** The text of each cell under it that is not empty. */
  texts: string[];
}

export interface Row {
  number: number;
  /** Empty if the sheet has no such column. A heading that the sheet has twice is refused, when given as text. */
  cell(column: string | Heading): Cell;
}

export interface Sheet {
  /** The headings, left to right. */
  header: Heading[];
  /** The rows under the header that have anything in them. */
  rows: Row[];
}

/** Reads the lookup table whose header has all of `columns`, however a spreadsheet saved it. */
export function readSheet(text: string, columns: readonly string[]): Sheet {
  const grids = gridsOf(text, MAX_LOOKUP_LINES);
  const wanted = columns.map(headingKey);
  const found = findHeader(grids, (keys) => Number(wanted.every((key) => keys.includes(key))));
  if (!found) {
    const headings = `${columns.length > 1 ? "headings" : "heading"} ${listed(columns.map(quoted))}`;
    throw noHeader(grids, `No row has the ${headings}. Add what is missing from the header.`);
  }
  const sheet = sheetOf(found);
  const last = sheet.rows.at(-1);
  const label = last && found.records[last.number - 1]?.find((cell) => cell !== "");
  if (last && /^(grand )?totals?:?$/i.test(label ?? "")) {
    throw new Refusal(`Row ${last.number} is a total, which is no part of the table. Remove it.`);
  }
  return sheet;
}

export function sheetOf({ delimiter, records, headerAt, headings }: Headed): Sheet {
  const header = headings
    .map(
      (text, index): Heading => ({
        text,
        row: headerAt + 1,
        column: letterOf(index),
        key: headingKey(text),
        index,
        texts: [],
      }),
    )
    .filter(({ text }) => text !== "");
  const headerLine = headings.join();
  const body = records
    .map((record, index) => ({ record, number: index + 1 }))
    .slice(headerAt + 1)
    .filter(({ record }) => filled(record) > 0 && record.join() !== headerLine);

  const byIndex = new Map(header.map((heading) => [heading.index, heading]));
  const usualWidth = Math.max(headings.length, Math.min(...body.map(({ record }) => record.length)));
  const isRowNumber = (text: string, index: number): boolean =>
    index < (header[0]?.index ?? 0) && /^#?\d+[.)]?$/.test(text);

  const rows = body.map(({ record, number }): Row => {
    const headless = record.findIndex((text, index) => text !== "" && !headings[index] && !isRowNumber(text, index));
    // In "Ash,400,000," the extra cell is empty, but the row is still too long.
    const splitNumber = delimiter === "," && record.length > usualWidth && /\d,\d/.test(record.join());
    if (headless >= 0 || splitNumber) throw overfull(number, record, headless, delimiter);
    for (const [index, text] of record.entries()) if (text !== "") byIndex.get(index)?.texts.push(text);
    const cell = (column: string | Heading): Cell => {
      const heading = typeof column === "string" ? onlyHeading(header, headingKey(column)) : column;
      return { text: record[heading?.index ?? -1] ?? "", row: number, column: heading?.text ?? String(column) };
    };
    return { number, cell };
  });
  return { header, rows };
}

/** Refuses a heading that is there twice. */
export function onlyHeading(header: readonly Heading[], key: string): Heading | undefined {
  const matches = header.filter((heading) => heading.key === key);
  refuseRepeats(matches, () => key);
  return matches[0];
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

function overfull(row: number, record: string[], headless: number, delimiter: string): Refusal {
  const extra = headless < 0 ? "" : `: ${quoted(record[headless] ?? "")} is under no heading`;
  const fix =
    delimiter === ","
      ? 'If a cell has a comma in it, such as 1,5 or 10,000, put it in "quotation marks".'
      : "Remove it, or give its column a heading.";
  return new Refusal(`Row ${row} has more cells than the header${extra}. ${fix}`);
}

function letterOf(index: number): string {
  return (index < 26 ? "" : letterOf(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));
}
