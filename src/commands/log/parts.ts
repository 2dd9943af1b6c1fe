import { once } from "node:events";
import { createGzip } from "node:zlib";
import { type Attachment, textFile } from "../../cards/message.ts";
import { Refusal } from "../../engine/refusal.ts";
import { labelled } from "../../log/part-label.ts";

/** Parts are held in memory until they are sent. */
const MOST_BYTES = 100 * 2 ** 20;
const MOST_PARTS = 40;
/** Room for gzip's own bytes and the part's label. */
const WRAPPING = 100;

/** Packs lines into one plain file if that fits `limit`, else one gzipped file, else gzipped parts split between lines. */
export async function pack(
  stem: string,
  extension: string,
  lines: AsyncIterable<string>,
  limit: number,
): Promise<Attachment[]> {
  let plain: string[] | undefined = [];
  let plainBytes = 0;
  let count = 0;
  const parts: Uint8Array[] = [];
  let part = gzipPart(limit);

  for await (const line of lines) {
    count += 1;
    plainBytes += Buffer.byteLength(line);
    if (plainBytes > limit) plain = undefined;
    plain?.push(line);
    if (await part.add(line)) continue;
    parts.push(await part.end());
    if (parts.length >= MOST_PARTS || parts.length * limit > MOST_BYTES) {
      throw new Refusal("This log is too large to send through Discord. Ask the bot's host to run: umpire backup");
    }
    part = gzipPart(limit);
    await part.add(line);
  }
  parts.push(await part.end());

  if (plain) return [textFile(`${stem}.${extension}`, plain.join(""))];
  return parts.map((data, index) => ({
    name: `${stem}${parts.length > 1 ? `.part${index + 1}` : ""}.${extension}.gz`,
    data: parts.length > 1 ? labelled(data, { number: index + 1, of: parts.length, lines: count }) : data,
  }));
}

function gzipPart(limit: number): { add(line: string): Promise<boolean>; end(): Promise<Uint8Array> } {
  const gzip = createGzip();
  const chunks: Buffer[] = [];
  let written = 0;
  let waiting = "";
  let waitingBytes = 0;
  gzip.on("data", (chunk: Buffer) => {
    chunks.push(chunk);
    written += chunk.length;
  });

  // Text never grows by being gzipped, so what is waiting is counted at its full size.
  const fits = (bytes: number): boolean => written + waitingBytes + bytes + WRAPPING <= limit;
  const flush = async (): Promise<void> => {
    gzip.write(waiting);
    [waiting, waitingBytes] = ["", 0];
    await new Promise<void>((resolve) => gzip.flush(resolve));
  };

  return {
    async add(line) {
      const bytes = Buffer.byteLength(line);
      if (waitingBytes > 0 && (!fits(bytes) || waitingBytes > 2 ** 20)) await flush();
      if (written > 0 && !fits(bytes)) return false;
      waiting += line;
      waitingBytes += bytes;
      return true;
    },
    async end() {
      gzip.end(waiting);
      await once(gzip, "end");
      return Buffer.concat(chunks);
    },
  };
}
