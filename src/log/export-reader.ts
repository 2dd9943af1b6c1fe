import { getBOMEncoding } from "@exodus/bytes/encoding-browser.js";
import { z } from "zod";
import { Refusal } from "../engine/refusal.ts";
import { grouped, quoted } from "../engine/words.ts";

type Bytes = ReadableStream<Uint8Array<ArrayBuffer>>;

/** One file of an export, which can be read more than once. A browser's `File` is one. */
export interface Part {
  name: string;
  stream(): Bytes;
}

const ASK_AGAIN = "Use the .jsonl or .jsonl.gz file that /log export gives.";

/** A backup begins and ends with these lines, so that one that was cut short can be told. An export has neither. */
export const BACKUP_BEGINS = '{"backup":"begins"}';
export const BACKUP_ENDS = '{"backup":"ends"}';

/**
 * A small gzip file can unpack to a line that no memory holds. This is above what `seal` allows, to fit the largest
 * import that an earlier release could record.
 */
const MAX_LINE = 120_000_000;
const numbered = z.object({ seq: z.number() });

/** Each line of an export, parsed as JSON. The parts may be given in any order. */
export async function* readExport(parts: readonly Part[]): AsyncGenerator<unknown> {
  for (const part of await inOrder(parts)) yield* readPart(part);
}

export async function inOrder(parts: readonly Part[]): Promise<Part[]> {
  const placed = [];
  for (const part of parts) placed.push({ part, first: parts.length > 1 ? await firstSeq(part) : 0 });
  return placed.sort((a, b) => a.first - b.first).map(({ part }) => part);
}

async function firstSeq(part: Part): Promise<number> {
  for await (const line of readPart(part)) return numbered.safeParse(line).data?.seq ?? 0;
  return 0;
}

export async function* readPart(part: Part): AsyncGenerator<unknown> {
  const name = quoted(part.name);
  let number = 0;
  let empty = true;
  let endIsDue = false;
  for await (const untrimmed of linesOf(textOf(part))) {
    number += 1;
    // Trimming also takes off a carriage return, and the byte order mark of a part that was joined on by hand.
    const line = untrimmed.trim();
    if (line === "") continue;
    if (line === BACKUP_BEGINS || line === BACKUP_ENDS) {
      endIsDue = line === BACKUP_BEGINS;
      continue;
    }
    if (empty && !beginsAnEntry(line)) throw new Refusal(`${name} ${whatElse(line)}. ${ASK_AGAIN}`);
    empty = false;
    yield parsed(line, () => `Line ${grouped(number)} of ${name}`);
  }
  if (endIsDue) throw new Refusal(`${name} is a backup that was cut short: its last line is missing. Copy it again.`);
  if (empty) throw new Refusal(`${name} is empty. ${ASK_AGAIN}`);
}

/** A forged entry still has most of an entry's fields. Any other JSON is the wrong file, and no evidence of forgery. */
function beginsAnEntry(line: string): boolean {
  const fields = new Set(line.match(/"(?:format|server|seq|prev|next|digest|hash)"(?=\s*:)/g));
  return line.startsWith("{") && (fields.size >= 4 || /^\{"format":\d+(?:\}|,"server")/.test(line));
}

function whatElse(firstLine: string): string {
  if (firstLine.startsWith("PK\x03\x04")) return "is a zip archive or a workbook, not an export";
  if (/^"?\w[\w ]*"?[,;\t]"?\w/.test(firstLine)) return "looks like a CSV, which lists battles without their proofs";
  return "is not an export, which has one entry of Umpire's log on each line";
}

function parsed(line: string, where: () => string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    throw new Refusal(`${where()} is not a whole JSON object. The file was cut short or edited; download it again.`);
  }
}

/** Splits a stream into lines, without searching a long line again for each piece of it that arrives. */
async function* linesOf(pieces: AsyncIterable<string>): AsyncGenerator<string> {
  let begun = "";
  for await (const piece of pieces) {
    const [first = "", ...later] = piece.split("\n");
    begun += first;
    if (begun.length > MAX_LINE)
      throw new Refusal(`A line is over the limit of ${grouped(MAX_LINE)} characters. ${ASK_AGAIN}`);
    for (const next of later) {
      yield begun;
      begun = next;
    }
  }
  yield begun;
}

/** Decoded as it arrives, whether UTF-8 or UTF-16, gzipped or not. */
export async function* textOf(part: Part): AsyncGenerator<string> {
  try {
    const raw = await peek(part.stream());
    const gzipped = raw.head[0] === 0x1f && raw.head[1] === 0x8b;
    const { head, bytes } = gzipped ? await peek(gunzipped(raw.bytes)) : raw;
    // With no byte order mark, a zero among the first two bytes means UTF-16, and its index gives the order (RFC 4627).
    const encoding = getBOMEncoding(head) ?? ["utf-16be", "utf-16le"][head.indexOf(0)];
    const reader = bytes.pipeThrough(new TextDecoderStream(encoding)).getReader();
    try {
      for (let read = await reader.read(); !read.done; read = await reader.read()) yield read.value;
    } finally {
      await reader.cancel();
    }
  } catch {
    throw new Refusal(`${quoted(part.name)} cannot be read to its end. It is damaged or cut short; download it again.`);
  }
}

/** Piped to directly, Node's decompressor would take the whole file into memory. So each write is waited for. */
function gunzipped(bytes: Bytes): Bytes {
  const { readable, writable } = new DecompressionStream("gzip");
  const writer = writable.getWriter();
  const patient = new WritableStream<Uint8Array<ArrayBuffer>>({
    write: (chunk) => writer.write(chunk),
    close: () => writer.close(),
    abort: (reason) => writer.abort(reason),
  });
  return bytes.pipeThrough({ readable, writable: patient });
}

/** A stream's first few bytes, and the whole of it still to read. */
export async function peek(stream: Bytes, length = 2): Promise<{ head: Uint8Array; bytes: Bytes }> {
  const [ahead, bytes] = stream.tee();
  const reader = ahead.getReader();
  const head: number[] = [];
  while (head.length < length) {
    const { value } = await reader.read();
    if (!value) break;
    head.push(...value.subarray(0, length));
  }
  reader.cancel().catch(() => {});
  return { head: Uint8Array.from(head), bytes };
}
