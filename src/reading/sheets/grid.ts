import { CsvError, parse } from "csv-parse/sync";
import { Refusal } from "../../engine/refusal.ts";
import { grouped, oneLine } from "../../engine/words.ts";
import { unguarded } from "./write.ts";

export const MAX_LINES = 10_000;
export const MAX_COLUMNS = 256;

const MAX_CELLS = 200_000;
const DELIMITERS = [",", ";", "\t"];
/** Around a table that was copied from a chat message. */
const CODE_FENCE = /^```\w*\s*$/;

/** A file's cells, if this is its delimiter. */
export interface Grid {
  delimiter: string;
  records: string[][];
  /** Why it has no records. */
  fault?: string;
}

/** A grid for each delimiter that the text could have. Only its header can tell which is right. */
export function gridsOf(text: string, maxLines = MAX_LINES): Grid[] {
  const lines = withoutMargins(text, maxLines);
  // The commas of "Ash<tab>64,000" part no cells, if every line is like that.
  const sure = ["\t", ";"].find((mark) =>
    lines.split("\n").every((line) => !line || line.replace(/,\s*/g, "").includes(mark)),
  );
  if (sure) return [split(lines, sure)];
  return DELIMITERS.filter((delimiter) => delimiter === "," || lines.includes(delimiter)).map((delimiter) =>
    split(lines, delimiter),
  );
}

export function filled(record: readonly string[]): number {
  return record.filter((cell) => cell !== "").length;
}

/** Drops Excel's `sep=;` line, which is not a row, and the empty rows that can run on for pages after a table. */
function withoutMargins(text: string, maxLines: number): string {
  const lines = text
    .replace(/^\ufeff*("?sep=.[",;\t]*(\r\n|\r|\n))?/i, "")
    .split(/\r\n|\r|\n/)
    .map((line) => (CODE_FENCE.test(line) ? "" : line));
  const length = lines.findLastIndex((line) => /[^\s,;\p{Cc}]/u.test(line)) + 1;
  if (length === 0) throw new Refusal("That file is empty.");
  if (length > maxLines) throw new Refusal(`That file is over the limit of ${grouped(maxLines)} lines.`);
  return lines.slice(0, length).join("\n");
}

function split(text: string, delimiter: string): Grid {
  let cells = 0;
  const tidy = (record: string[]): string[] => {
    if (record.findLastIndex((cell) => cell !== "") >= MAX_COLUMNS) {
      throw new Refusal(`That file is over the limit of ${MAX_COLUMNS} columns.`);
    }
    cells += Math.min(record.length, MAX_COLUMNS);
    if (cells > MAX_CELLS) throw new Refusal(`That file is over the limit of ${grouped(MAX_CELLS)} cells.`);
    return record.slice(0, MAX_COLUMNS).map(tidyCell);
  };
  try {
    const options = { delimiter, ltrim: true, relax_quotes: true, relax_column_count: true, on_record: tidy };
    return { delimiter, records: parse(text, options) };
  } catch (error) {
    if (error instanceof Refusal) return { delimiter, records: [], fault: error.message };
    if (!(error instanceof CsvError)) throw error;
    const fault = `Row ${Number(error.records) + 1} has a quotation mark that is never closed. Remove it.`;
    return { delimiter, records: [], fault };
  }
}

/** The parser leaves a cell in its quotation marks when a space follows them. */
function tidyCell(raw: string): string {
  return raw && oneLine(unguarded(raw.replace(/^"([^"]*)"\s+$/, "$1")));
}
