import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Refusal } from "../../src/engine/refusal.ts";
import { readExport } from "../../src/log/export-reader.ts";

const LINES = [0, 1, 2, 3].map((seq) => ({ format: 1, server: "900", seq, body: `Kést 北 🐉 \u2028 ${seq}` }));
const text = (lines = LINES, end = "\n") => lines.map((line) => JSON.stringify(line) + end).join("");

function part(content, { name = "log.jsonl", chunk = 65_536 } = {}) {
  const bytes = Buffer.from(content);
  const chunks = Array.from({ length: Math.ceil(bytes.length / chunk) }, (_, index) =>
    bytes.subarray(index * chunk, (index + 1) * chunk),
  );
  return { name, stream: () => ReadableStream.from(chunks) };
}

async function read(...parts) {
  const lines = [];
  for await (const line of readExport(parts)) lines.push(line);
  return lines;
}

test.each([
  ["as exported", text()],
  ["with no final line feed", text().trimEnd()],
  ["with CRLF", text(LINES, "\r\n")],
  ["with blank lines", `\n \n${text(LINES, "\n\n")}`],
  ["with a byte order mark", `\ufeff${text()}`],
  ["joined from parts with byte order marks", `\ufeff${text(LINES.slice(0, 2))}\ufeff${text(LINES.slice(2))}`],
  ["in UTF-16LE", Buffer.from(`\ufeff${text(LINES, "\r\n")}`, "utf16le")],
  ["in UTF-16BE", Buffer.from(`\ufeff${text()}`, "utf16le").swap16()],
  ["in UTF-16 with no mark", Buffer.from(text(), "utf16le")],
  ["gzipped", gzipSync(text())],
  ["gzipped in UTF-16", gzipSync(Buffer.from(`\ufeff${text()}`, "utf16le"))],
])("an export reads the same %s, wherever its chunks end", async (_, content) => {
  const reads = async (chunk) => void expect(await read(part(content, { chunk }))).toEqual(LINES);
  await fc.assert(fc.asyncProperty(fc.integer({ min: 1, max: 200 }), reads), { numRuns: 10, examples: [[1]] });
});

test("parts are read in the order of their entries, whatever their names", async () => {
  const [a, b, c] = [LINES.slice(0, 1), LINES.slice(1, 3), LINES.slice(3)].map((lines) => gzipSync(text(lines)));
  expect(await read(part(c, { name: "a" }), part(a, { name: "b" }), part(b, { name: "c" }))).toEqual(LINES);
});

test("a line of 10 MB is read whole from small chunks", async () => {
  const [line] = await read(part(text([{ ...LINES[0], body: "x".repeat(10_000_000) }]), { chunk: 1024 }));
  expect(line.body.length).toBe(10_000_000);
});

test.each([
  ["an empty file", "", /"log.jsonl" is empty/],
  ["a blank file", "\ufeff\r\n\r\n", /is empty/],
  ["a CSV", "number,ruleset,winner\n1,kalranian,Kest\n", /looks like a CSV/],
  ["a zip archive", "PK\x03\x04\x14\x00", /zip archive/],
  ["a web page", "<!doctype html>", /is not an export/],
  ["a line cut short", text().slice(0, -5), /Line 4 of "log.jsonl" is not a whole JSON object/],
  ["a gzip cut short", gzipSync(text()).subarray(0, -12), /damaged or cut short/],
])("%s is refused with its cause", async (_, content, message) => {
  const reading = read(part(content));
  await expect(reading).rejects.toThrow(Refusal);
  await expect(reading).rejects.toThrow(message);
});

test("a line's number does not depend on where a chunk ends", async () => {
  await expect(read(part(`${text(LINES, "\r\n")}{`, { chunk: 1 }))).rejects.toThrow("Line 5 ");
});

test("a small file that unpacks to an endless line is refused", async () => {
  await expect(read(part(gzipSync(Buffer.alloc(121_000_000, "{"), { level: 1 }), { chunk: 65_536 }))).rejects.toThrow(
    "over the limit of 120,000,000 characters",
  );
});
