import { Refusal } from "../engine/refusal.ts";

export const MAX_FILE_BYTES = 1024 * 1024;

const SAVE_AS_CSV = "Open it in your spreadsheet, save as CSV, and send that file.";

/** How a zip archive (xlsx, ods, numbers) and an old Excel file (xls) begin. */
const WORKBOOKS = [
  [0x50, 0x4b, 0x03, 0x04],
  [0xd0, 0xcf, 0x11, 0xe0],
];

/** Bytes 0x80 to 0x9f. Some versions of Node decode windows-1252 as Latin-1, which differs only here. */
const WINDOWS_1252 = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";

/** The text of an uploaded file, in whichever encoding a spreadsheet saved it. */
export function decodeText(bytes: Uint8Array): string {
  if (bytes.length > MAX_FILE_BYTES) throw new Refusal("That file is over the limit of 1 MB.");
  if (WORKBOOKS.some((mark) => begins(bytes, mark))) throw new Refusal(`That file is a workbook. ${SAVE_AS_CSV}`);
  const text = decoded(bytes, utf16Order(bytes) ?? "utf-8") ?? fromWindows1252(bytes);
  if (text.includes("\0") || text.startsWith("%PDF")) throw new Refusal(`That file is not text. ${SAVE_AS_CSV}`);
  return text;
}

function begins(bytes: Uint8Array, mark: readonly number[]): boolean {
  return mark.every((byte, index) => bytes[index] === byte);
}

/** With no byte order mark, the zero half of each digit and comma gives the order away. */
function utf16Order(bytes: Uint8Array): string | undefined {
  if (begins(bytes, [0xff, 0xfe])) return "utf-16le";
  if (begins(bytes, [0xfe, 0xff])) return "utf-16be";
  const zeros = (half: number): number => bytes.filter((byte, index) => byte === 0 && index % 2 === half).length;
  const lean = zeros(1) - zeros(0);
  if (Math.abs(lean) * 10 <= bytes.length) return undefined;
  return lean > 0 ? "utf-16le" : "utf-16be";
}

function decoded(bytes: Uint8Array, encoding: string): string | undefined {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

function fromWindows1252(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => WINDOWS_1252[byte - 0x80] ?? String.fromCharCode(byte)).join("");
}
