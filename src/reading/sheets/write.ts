import { stringify } from "csv-stringify/sync";

export type Rows = (string | number)[][];

// Text that already looks guarded is guarded again, so that reading takes off only what writing put on.
const FORMULA = /'*(?:[\t\r]|\s*[=+\-@＝＋－＠])/.source;
// A spreadsheet set to a European language starts a new cell at a semicolon.
const NEEDS_GUARD = new RegExp(`(?<=^|;)(?=${FORMULA})`, "g");
const GUARD = new RegExp(`(?<=^|;)'(?=${FORMULA})`, "g");

/** CSV in which no text can act as a formula. Give numbers as numbers, so that a negative one stays a number. */
export function writeCsv(rows: Rows): string {
  return stringify(rows, { cast: { string: (text) => text.replace(NEEDS_GUARD, "'") }, quoted_match: /[;\t\r]/ });
}

export function unguarded(text: string): string {
  return text.replace(GUARD, "");
}
