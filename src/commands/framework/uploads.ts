import type { z } from "zod";
import { onThread } from "../../battles/long/thread.ts";
import type { Setting } from "../../engine/settings.ts";
import { text } from "../../reading/fields.ts";
import type { Opened } from "../../reading/sheets/open.ts";
import type { Upload } from "./fields.ts";

/** Text this short costs less to read than a thread does to start. */
const SHORT = { characters: 4096, lines: 200 };
const SECONDS = 15;

export const CHECK_LETTERS =
  'The file\'s encoding had to be inferred. If any letters are wrong, save it as "CSV UTF-8".';

export const sheet: z.ZodOptional<z.ZodType<string>> = text("Which sheet of a workbook", "Sheet1").optional();

const timeLimit = {
  seconds: SECONDS,
  refusal: `That file could not be opened within the limit of ${SECONDS} seconds. Send one sheet, as CSV.`,
};

function isShort(text: string): boolean {
  return text.length <= SHORT.characters && text.split(/\r\n|\r|\n/).length <= SHORT.lines;
}

// Even a short file goes to a thread, where the encoding detector's models hold nobody up and do not stay in memory.

/** Opens an uploaded CSV file or workbook. */
export async function openUpload(server: string, file: Upload, sheet?: string): Promise<Opened> {
  return onThread(server, { task: "spreadsheet", given: { bytes: await file.read(), sheet } }, { timeLimit });
}

export async function uploadedText(server: string, file: Upload): Promise<string> {
  return onThread(server, { task: "text", given: await file.read() });
}

/** Gives a lookup table as it is stored. */
export async function tidyLookup(server: string, { key, tidy }: Setting, text: string): Promise<string> {
  return isShort(text) ? tidy(text) : onThread(server, { task: "lookup", given: { key, text } }, { timeLimit });
}
