import iconv from "iconv-lite";
import { chardet } from "jschardet";
import { Refusal } from "../engine/refusal.ts";

export const MAX_FILE_BYTES = 1024 * 1024;

export const overLimit = (what: string, bytes: number): Refusal =>
  new Refusal(`${what} is over the limit of ${bytes / MAX_FILE_BYTES} MB.`);

/** What spreadsheets save: Unicode, or the code page of the user's Windows. */
const ENCODINGS = `ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be
  cp1250 cp1251 cp1252 cp1253 cp1254 cp1255 cp1256 cp1257 cp874 cp932 cp949 gb18030 big5hkscs`.split(/\s+/);

/** `unusual` is neither Unicode nor Western European. On a short file that can be wrong, so show what was read. */
export function decodeFile(bytes: Uint8Array): { text: string; unusual: boolean } {
  if (bytes.length > MAX_FILE_BYTES) throw overLimit("That file", MAX_FILE_BYTES);
  const encoding = chardet.detect(bytes, { includeEncodings: ENCODINGS, maxBytes: MAX_FILE_BYTES }).encoding ?? "utf-8";
  const text = iconv.decode(bytes, encoding.replace("-SIG", ""));
  if (text.includes("\0") || text.startsWith("%PDF")) {
    throw new Refusal("That file is not text. If it is a workbook, open it, save as CSV, and send that file.");
  }
  return { text, unusual: !/^(ascii|utf)/i.test(encoding) && text !== iconv.decode(bytes, "windows-1252") };
}

export const decodeText = (bytes: Uint8Array): string => decodeFile(bytes).text;
