import { Refusal } from "../../engine/refusal.ts";
import { oneLine } from "../../engine/words.ts";
import { readCell, readWhole } from "../../reading/sheets/cells.ts";
import { type Cell, type Row, refuseRepeats } from "../../reading/sheets/sheet.ts";

export const D10 = 10;

/** The rows for rolls 1 to 10, in that order. */
export function rowsByRoll(rows: readonly Row[]): Row[] {
  const rollOf = (cell: Cell): number => readWhole(cell, { min: 1, max: D10 });
  refuseRepeats(
    rows.map((row) => row.cell("roll")),
    rollOf,
  );
  return Array.from({ length: D10 }, (_, index) => {
    const found = rows.find((row) => rollOf(row.cell("roll")) === index + 1);
    if (!found) throw new Refusal(`There is no row for a roll of ${index + 1}. The table needs rolls 1 to ${D10}.`);
    return found;
  });
}

/** Reads each row under the name in its `column`, spelled as players will type it. */
export function rowsByName<T>(rows: readonly Row[], column: string, read: (row: Row) => T): Map<string, T> {
  const nameIn = (cell: Cell): string => readCell(cell, parseName);
  refuseRepeats(
    rows.map((row) => row.cell(column)),
    nameIn,
  );
  return new Map(rows.map((row) => [nameIn(row.cell(column)), read(row)]));
}

/** "Heavy Rain" is `heavy-rain`. */
export function parseName(typed: string): string {
  const name = oneLine(typed.normalize("NFKC"))
    .toLowerCase()
    .replace(/’/g, "'")
    .replace(/[ _-]+/g, "-");
  if (/^\p{L}[\p{L}\p{M}\p{N}'-]{0,29}$/u.test(name)) return name;
  throw new Refusal("A name begins with a letter, and has up to 30 letters, digits, spaces or hyphens.");
}
