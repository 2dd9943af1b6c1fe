import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { decodeFile, decodeText, MAX_FILE_BYTES } from "../../src/reading/decode.ts";

const TEXT = "name,troops\r\nCôte d’Œuvre – €,10\r\n";

test.each([
  ["UTF-8", Buffer.from(TEXT)],
  ["UTF-8 with a mark", Buffer.from(`\ufeff${TEXT}`)],
  ["UTF-16 LE", Buffer.from(TEXT, "utf16le")],
  ["UTF-16 LE with a mark", Buffer.from(`\ufeff${TEXT}`, "utf16le")],
  ["UTF-16 BE", Buffer.from(TEXT, "utf16le").swap16()],
  ["UTF-16 BE with a mark", Buffer.from(`\ufeff${TEXT}`, "utf16le").swap16()],
  ["Windows-1252", Buffer.from("name,troops\r\nC\xf4te d\x92\x8cuvre \x96 \x80,10\r\n", "latin1")],
])("%s gives the same text", (_, bytes) => {
  expect(decodeText(bytes)).toBe(TEXT);
});

test.each([
  ["xlsx or ods", "PK\x03\x04\x14\0\x08\0"],
  ["xls", "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0"],
  ["png", "\x89PNG\r\n\x1a\n\0\0\0\rIHDR"],
  ["pdf", "%PDF-1.7"],
])("a %s file is refused with the fix", (_, bytes) => {
  expect(() => decodeText(Buffer.from(bytes, "latin1"))).toThrow("save as CSV");
});

test("a file may be 1 MB and no more", () => {
  expect(decodeText(Buffer.alloc(MAX_FILE_BYTES, "a"))).toHaveLength(MAX_FILE_BYTES);
  expect(() => decodeText(Buffer.alloc(MAX_FILE_BYTES + 1, "a"))).toThrow("1 MB");
});

test.each([
  ["Windows-1250", "name,troops\nČesko,10\nŁódź,4\n"],
  ["Windows-1251", "name,troops\nРоссия,10\n"],
  ["Windows-1252", TEXT],
  ["Windows-1253", "name,troops\nΕλλάδα,10\nΜακεδονία,4\n"],
  ["CP932", "name,troops\n大日本帝国,10\nプロイセン,4\n"],
])("%s is read, and said to be unusual unless it is Western European", (encoding, text) => {
  expect(decodeFile(iconv.encode(text, encoding))).toEqual({ text, unusual: encoding !== "Windows-1252" });
});

test.each(["", "name,troops", "é", "BM Côte,1\nx,2", "a +AGE- ~{ab~}", "a,1\n\x1a", `${"a,1\n".repeat(70_000)}é`])(
  "UTF-8 is never taken for anything else (%#)",
  (text) => {
    expect(decodeFile(Buffer.from(text))).toEqual({ text, unusual: false });
  },
);
