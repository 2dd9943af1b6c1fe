import { strFromU8, strToU8, type Unzipped, unzipSync, zipSync } from "fflate";
import readWorkbook from "read-excel-file/universal";
import { z } from "zod";
import { Refusal } from "../../engine/refusal.ts";
import { grouped } from "../../engine/words.ts";
import { unmistakable } from "./cells.ts";
import { MAX_COLUMNS, MAX_LINES } from "./grid.ts";

const MAX_UNPACKED_MB = 8;
const MAX_PARTS = 500;
const UNREADABLE = "That file is not a workbook that Umpire can read. Save it as .xlsx or as CSV, and send that.";

export interface Worksheet {
  name: string;
  /** Each cell as the text that a CSV would have. */
  records: string[][];
}

/** The sheets of an .xlsx file. A formula gives the value that was saved with it. */
export async function worksheetsOf(bytes: Uint8Array): Promise<Worksheet[]> {
  try {
    // Packed again, so that the library reads no more than has been measured.
    const measured = zipSync(prepared(unpacked(bytes)), { level: 0 });
    const sheets = await readWorkbook(new Uint8Array(measured).buffer, { parseNumber });
    return sheets.map(({ sheet, data }) => ({ name: sheet, records: data.map((row) => row.map(textOf)) }));
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal(UNREADABLE);
  }
}

function unpacked(bytes: Uint8Array): Unzipped {
  let [total, parts] = [0, 0];
  return unzipSync(bytes, {
    filter({ name, size, originalSize }) {
      if (++parts > MAX_PARTS) throw new Refusal(`That workbook is over the limit of ${MAX_PARTS} parts.`);
      if (!/\.(xml|rels)$/.test(name)) return false;
      total += Math.max(size, originalSize);
      if (total <= MAX_UNPACKED_MB * 2 ** 20) return true;
      throw new Refusal(
        `That workbook unpacks to more than the limit of ${MAX_UNPACKED_MB} MB. Send one sheet, as CSV.`,
      );
    },
  });
}

function prepared(parts: Unzipped): Unzipped {
  const percents = percentStyles(strFromU8(parts["xl/styles.xml"] ?? new Uint8Array()));
  const sheets = Object.entries(parts)
    .map(([name, part]) => ({ name, xml: withoutEmptyCells(strFromU8(part)) }))
    .filter(({ xml }) => xml.includes("sheetData"));
  // The library fills in every cell up to the farthest, however few are stored.
  if (sheets.reduce((area, { xml }) => area + areaOf(xml), 0) > MAX_LINES * MAX_COLUMNS) {
    throw new Refusal(`That workbook reaches past the limit of ${grouped(MAX_LINES)} rows by ${MAX_COLUMNS} columns.`);
  }
  return {
    ...parts,
    ...Object.fromEntries(sheets.map(({ name, xml }) => [name, strToU8(withErrors(withPercents(xml, percents)))])),
  };
}

/** A row that is only formatted may be the millionth, and would count towards the limit. */
function withoutEmptyCells(xml: string): string {
  return xml.replace(/<c r=[^<>]*(?:\/>|><\/c>)/g, "").replace(/<row r=[^<>]*(?:\/>|><\/row>)/g, "");
}

function areaOf(xml: string): number {
  let [rows, columns] = [1, 1];
  for (const [, letters = "", digits] of xml
    .slice(xml.indexOf("sheetData"))
    .matchAll(/[\s:]r\s*=\s*["']([A-Z]{0,9})([^"']{0,20})/g)) {
    if (!/^\d+$/.test(digits ?? "")) throw new Refusal(UNREADABLE);
    rows = Math.max(rows, Number(digits));
    columns = Math.max(
      columns,
      [...letters].reduce((column, letter) => column * 26 + letter.charCodeAt(0) - 64, 0),
    );
  }
  return rows * columns;
}

/** The indexes of a workbook's styles that show a number as a percent. */
function percentStyles(styles: string): Set<string> {
  const custom = (styles.match(/<numFmt [^<>]*>/g) ?? []).filter((tag) => /formatCode="[^"]*[0#] ?%/.test(tag));
  const formatOf = (tag: string): string | undefined => /numFmtId="(\d+)"/.exec(tag)?.[1];
  const formats = new Set(["9", "10", ...custom.map(formatOf)]);
  const listed = styles.split("cellXfs")[1]?.match(/<xf [^<>]*>/g) ?? [];
  return new Set(listed.flatMap((tag, index) => (formats.has(formatOf(tag)) ? [String(index)] : [])));
}

/** 12% is stored as 0.12, and the library does not tell which cells are percents. So they are marked beforehand. */
function withPercents(xml: string, percents: Set<string>): string {
  return xml.replace(/(<c [^<>]*>)((?:<f[^<>]*>(?:[^<]*<\/f>)?)?<v>[^<]+)/g, (cell, tag: string) => {
    const isNumber = !/ t="[^n]/.test(tag);
    return isNumber && percents.has(/ s="(\d+)"/.exec(tag)?.[1] ?? "") ? `${cell}%` : cell;
  });
}

/** The library would give an empty cell for #DIV/0!, and an empty cell means "as it is on file". */
function withErrors(xml: string): string {
  return xml.replace(/ t="e"/g, ' t="str"');
}

function parseNumber(stored: string): string {
  const isPercent = stored.endsWith("%");
  const shown = Number((Number.parseFloat(stored) * (isPercent ? 100 : 1)).toPrecision(15));
  return unmistakable(shown) + (isPercent ? "%" : "");
}

function textOf(value: unknown): string {
  if (typeof value !== "object" || value === null) return String(value ?? "");
  // A time of day is stored as a date before the workbook's calendar begins.
  const [day = "", time = ""] = z.date().parse(value).toISOString().split(/[T.]/);
  return day < "1900" ? time : day;
}
