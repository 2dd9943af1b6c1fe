import { stringify } from "csv-stringify/sync";
import { Ambiguity, Refusal } from "../../engine/refusal.ts";
import { listed, quoted, shortened } from "../../engine/words.ts";
import { decodeFile, MAX_FILE_BYTES } from "../decode.ts";
import { nameKey } from "../names.ts";
import { filled, type Grid, gridsOf } from "./grid.ts";

const MAX_OFFERED = 20;

export interface Opened {
  /** As CSV, with any delimiter. */
  text: string;
  grids: Grid[];
  /** It is neither Unicode nor Western European, so its letters could be wrong. */
  unusualEncoding: boolean;
}

/** Opens a CSV file or a workbook. `sheet` chooses among a workbook's sheets. */
export async function openSpreadsheet(bytes: Uint8Array, sheet?: string): Promise<Opened> {
  const { text, unusual } = isZip(bytes)
    ? { text: await worksheetText(bytes, sheet), unusual: false }
    : decodeFile(bytes);
  return { text, grids: gridsOf(text), unusualEncoding: unusual };
}

function isZip(bytes: Uint8Array): boolean {
  return String.fromCharCode(...bytes.subarray(0, 4)) === "PK\x03\x04";
}

async function worksheetText(bytes: Uint8Array, wanted: string | undefined): Promise<string> {
  // Loaded here, so that only the thread that reads a workbook pays for its libraries.
  const { worksheetsOf } = await import("./workbook.ts");
  // A sheet of notes has no row of several cells.
  const sheets = (await worksheetsOf(bytes)).filter(({ records }) => records.some((record) => filled(record) > 1));
  if (sheets.length === 0) throw new Refusal("That workbook has no table in it.");
  const [chosen, ...others] = sheets.filter(({ name }) => !wanted || nameKey(name) === nameKey(wanted));
  if (!chosen || others.length > 0) {
    const names = sheets.slice(0, MAX_OFFERED).map(({ name }) => shortened(name, 80));
    const readings = names.map((name) => ({ label: name, options: { sheet: name } }));
    throw new Ambiguity(`Which sheet should be read? That workbook has ${listed(names.map(quoted))}.`, readings);
  }
  let size = 0;
  // Measured cell by cell, since one long text can be shared by every cell.
  for (const cell of chosen.records.flat()) size += cell.length;
  if (size > MAX_FILE_BYTES) throw new Refusal("The text of that sheet is over the limit of 1 MB.");
  return stringify(chosen.records, { delimiter: "\t", quoted_match: /[,;]/ });
}
