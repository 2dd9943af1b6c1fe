import type { z } from "zod";
import { threadQueue } from "../../battles/threads.ts";
import { Ambiguity, type Reading, Refusal } from "../../engine/refusal.ts";
import { text } from "../../reading/fields.ts";
import { isZip, type Opened, openSpreadsheet } from "../../reading/sheets/open.ts";
import type { Upload } from "./fields.ts";

/** Text this short costs less to open than a thread does to start. */
const SHORT = 4096;
const SECONDS = 15;

export const CHECK_LETTERS =
  'The file\'s encoding had to be inferred. If any letters are wrong, save it as "CSV UTF-8".';

export const sheet: z.ZodOptional<z.ZodType<string>> = text("Which sheet of a workbook", "Sheet1").optional();

export type Answer = Opened | { refusal: string; readings: readonly Reading[] | undefined };

const onThread = threadQueue<{ bytes: Uint8Array; sheet: string | undefined }, Answer>(
  "spreadsheet-worker",
  import.meta.url,
  "Too many spreadsheets are being read just now.",
  {
    seconds: SECONDS,
    refusal: `That file could not be opened within the limit of ${SECONDS} seconds. Send one sheet, as CSV.`,
  },
);

/** Opens an uploaded CSV file or workbook without holding up other servers. */
export async function openUpload(file: Upload, sheet?: string): Promise<Opened> {
  const bytes = await file.read();
  if (bytes.length <= SHORT && !isZip(bytes)) return openSpreadsheet(bytes);
  const answer = await onThread({ bytes, sheet });
  if (!("refusal" in answer)) return answer;
  throw answer.readings ? new Ambiguity(answer.refusal, answer.readings) : new Refusal(answer.refusal);
}
