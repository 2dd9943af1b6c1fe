import { counted, quoted } from "../../../engine/words.ts";
import { blaming, type Line, mistake } from "../mistake.ts";
import { compare } from "../run/exact.ts";
import { type Cell, readCell } from "./cells.ts";
import type { Name } from "./tokens.ts";

/** A table as it was typed: the headings, then the rows. */
export interface Grid {
  name: Name;
  header: Row;
  rows: Row[];
}

export interface Row {
  line: Line;
  cells: string[];
}

/** A table to look things up in. The first column holds its keys, and `cells` has a list for each row. */
export interface Lookup {
  name: Name;
  headings: Cell[];
  keys: Cell[];
  cells: Cell[][];
}

const hasBar = (text: string): boolean =>
  text.trimStart().startsWith("|") || text.replace(/"[^"]*"/g, "").includes("|");
const isRule = ({ text }: Line): boolean =>
  text.includes("-") && /^[\s|:+–—-]+$/.test(text) && /--|—|^\s*\|/.test(text);

/** The `first` row may be an empty corner and one heading. */
export function isRow({ text }: Line, first: boolean): boolean {
  return hasBar(text) || (first ? text : text.trim()).replace(/"[^"]*"/g, "").includes("\t");
}

export function readGrid(line: Line, name: Name, lines: readonly Line[]): Grid {
  const typed = lines.filter((row) => !isRule(row));
  const indent = Math.min(...typed.map(({ text }) => text.search(/[^\t]/)));
  const [header, ...rows] = typed.map((row) => ({ line: row, cells: cellsOf(row.text.slice(indent)) }));
  if (!header || rows.length === 0) {
    throw mistake(line, "Under this go a row of headings and then the rows, with | between cells, like: | hills | 3 |");
  }
  // With no outer bars, the bar after an empty corner looks like one.
  const isBarred = ({ line }: Row): boolean => line.text.trimStart().startsWith("|");
  if (isBarred(header) && rows.every((row) => !isBarred(row) && row.cells.length > header.cells.length)) {
    header.cells.unshift("");
  }
  for (const { line, cells } of rows) {
    const width = header.cells.length;
    // A sheet leaves empty cells off the end of a row. Between bars, one that is missing is a slip.
    const isShort = cells.length < width && hasBar(line.text) && name.key !== "examples";
    if (isShort || cells.slice(width).some((cell) => cell !== "")) {
      const sizes = `This row has ${counted(cells.length, "cell")}, but the table has ${counted(width, "heading")}.`;
      throw mistake(line, `${sizes} Give it one cell under each, with | between them.`);
    }
  }
  return { name, header, rows };
}

function cellsOf(text: string): string[] {
  const [inner, parting] = hasBar(text) ? [text.trim().replace(/^\||\|$/g, ""), "|"] : [text, "\t"];
  const cell = new RegExp(`( *"[^"]*" *|[^${parting}]*)[${parting}]`, "gy");
  return Array.from(`${inner}${parting}`.matchAll(cell), ([, typed = ""]) => typed.trim());
}

export function lookupOf({ name, header, rows }: Grid): Lookup {
  const read = (row: Row, isHeader: boolean): Cell[] =>
    blaming(row.line, () => row.cells.map((cell, column) => readCell(row.line, cell, isHeader || column === 0)));
  const headings = read(header, true);
  const cells = rows.map((row) => read(row, false));
  const keys = cells.flatMap((row) => row.slice(0, 1));
  const nameless = keys.find(({ words }) => words.key === "");
  if (nameless)
    throw mistake(nameless.line, "This row's first cell is empty. Put there the name or number that finds it.");
  checkOrder(headings.slice(1), "from left to right");
  checkOrder(keys, "from top to bottom");
  return { name, headings, keys, cells };
}

function checkOrder(labels: readonly Cell[], direction: string): void {
  const seen = new Set<string>();
  let last: Cell["words"] | undefined;
  for (const { line, words } of labels) {
    if (words.number !== undefined && last?.number !== undefined && compare(words.number, last.number) <= 0) {
      const odds = labels.some(isOddsWithDash) ? " If these are odds, write them with a colon, like 1:2." : "";
      const order = `${quoted(words.text)} comes after ${quoted(last.text)}, but does not start higher.`;
      throw mistake(line, `${order} A table's numbers must rise ${direction}, so put the lowest first.${odds}`);
    }
    if (words.key !== "" && seen.has(words.key))
      throw mistake(line, `This table has ${quoted(words.text)} twice. Rename one.`);
    seen.add(words.key);
    if (words.number !== undefined) last = words;
  }
}

/** "2-1" and "1-1" are no ranges. */
export function isOddsWithDash({ words }: Cell): boolean {
  const [, low, high] = /^(\d+) ?(?:[-–]|to) ?(\d+)$/.exec(words.text) ?? [];
  return Number(low) >= Number(high);
}
