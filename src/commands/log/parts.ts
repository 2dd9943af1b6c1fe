import { once } from "node:events";
import { createGzip } from "node:zlib";
import type { Attachment } from "../../cards/message.ts";
import { Refusal } from "../../engine/refusal.ts";
import { labelled } from "../../log/part-label.ts";

export const MAX_MB_EXPORTED = 100;
export const MAX_PARTS = 40;
/** Room for gzip's own bytes and the part's label. */
const WRAPPING = 100;

export interface ExportFiles {
  count: number;
  /** Each is made only when it is asked for, so that a log is never in memory whole. */
  files: AsyncGenerator<Attachment>;
}

/**
 * Packs lines into one plain file if that fits `limit`, else one gzipped file, else gzipped parts split between lines.
 * Each part says how many there are, so a log that needs several is read twice.
 */
export async function pack(
  stem: string,
  extension: string,
  lines: () => AsyncIterable<string>,
  limit: number,
): Promise<ExportFiles> {
  let plain: Buffer[] | undefined = [];
  let [count, lineCount, plainBytes] = [0, 0, 0];
  let only: Uint8Array | undefined;

  async function* measured(): AsyncGenerator<Buffer> {
    for await (const line of encoded(lines())) {
      lineCount += 1;
      plainBytes += line.length;
      if (plainBytes > limit) plain = undefined;
      plain?.push(line);
      yield line;
    }
  }
  for await (const { data, isLast } of gzipped(measured(), limit)) {
    count += 1;
    if (isLast && count === 1) only = data;
    if (!isLast && (count >= MAX_PARTS || count * limit > MAX_MB_EXPORTED * 2 ** 20)) {
      throw new Refusal(
        `This log is too large to send through Discord: the limit is ${MAX_PARTS} parts or ${MAX_MB_EXPORTED} MB, gzipped. Ask the bot's host to run: umpire backup`,
      );
    }
  }

  async function* files(): AsyncGenerator<Attachment> {
    if (plain) return yield { name: `${stem}.${extension}`, data: Buffer.concat(plain) };
    if (only) return yield { name: `${stem}.${extension}.gz`, data: only };
    let number = 0;
    for await (const { data } of gzipped(encoded(lines()), limit)) {
      const label = { number: ++number, of: count, lines: lineCount };
      yield { name: `${stem}.part${number}.${extension}.gz`, data: labelled(data, label) };
    }
  }
  return { count, files: files() };
}

async function* encoded(lines: AsyncIterable<string>): AsyncGenerator<Buffer> {
  for await (const line of lines) yield Buffer.from(line);
}

async function* gzipped(
  lines: AsyncIterable<Buffer>,
  limit: number,
): AsyncGenerator<{ data: Uint8Array; isLast: boolean }> {
  let part = gzipPart(limit);
  for await (const line of lines) {
    if (await part.add(line)) continue;
    yield { data: await part.end(), isLast: false };
    part = gzipPart(limit);
    await part.add(line);
  }
  yield { data: await part.end(), isLast: true };
}

function gzipPart(limit: number): { add(line: Buffer): Promise<boolean>; end(): Promise<Uint8Array> } {
  const gzip = createGzip();
  const chunks: Buffer[] = [];
  let written = 0;
  const waiting: Buffer[] = [];
  let waitingBytes = 0;
  gzip.on("data", (chunk: Buffer) => {
    chunks.push(chunk);
    written += chunk.length;
  });
  // Text never grows by being gzipped, so what is waiting is counted at its full size.
  const fits = (bytes: number): boolean => written + waitingBytes + bytes + WRAPPING <= limit;
  const flush = async (): Promise<void> => {
    gzip.write(Buffer.concat(waiting.splice(0)));
    waitingBytes = 0;
    await new Promise<void>((resolve) => gzip.flush(resolve));
  };
  return {
    async add(line) {
      if (waitingBytes > 0 && (!fits(line.length) || waitingBytes > 2 ** 20)) await flush();
      if (written > 0 && !fits(line.length)) return false;
      waiting.push(line);
      waitingBytes += line.length;
      return true;
    },
    async end() {
      gzip.end(Buffer.concat(waiting));
      await once(gzip, "end");
      return Buffer.concat(chunks);
    },
  };
}
