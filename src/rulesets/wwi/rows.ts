import { Refusal } from "../../engine/refusal.ts";
import { oneLine } from "../../engine/words.ts";
import { readCell, readRange } from "../../reading/sheets/cells.ts";
import { badCell, type Cell, type Row, refuseRepeats } from "../../reading/sheets/sheet.ts";

export const D10 = 10;

/** The rows for rolls 1 to 10, in that order. One row may serve a range of rolls. */
export function rowsByRoll(rows: readonly Row[]): Row[] {
  const byRoll = new Map<number, Row>();
  for (const row of rows) {
    for (const roll of readRange(row.cell("roll"), { min: 1, max: D10 })) {
      const earlier = byRoll.get(roll);
      if (earlier)
        throw badCell(row.cell("roll"), `A roll of ${roll} is already in row ${earlier.number}. Keep one of them.`);
      byRoll.set(roll, row);
    }
  }
  return Array.from({ length: D10 }, (_, index) => {
    const found = byRoll.get(index + 1);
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
