import { type Part, peek } from "./export-reader.ts";

// A log without its last part is a true, shorter log. So each part says how much there is, in the comment of its gzip
// header (RFC 1952), which every decompressor skips.

export interface Label {
  number: number;
  of: number;
  /** The number of lines in all the parts together. */
  lines: number;
}

const HEADER = 10;
const FLAGS = 3;
const HAS_COMMENT = 0x10;

/** Takes a gzip file whose header has no optional field. */
export function labelled(gzip: Uint8Array, { number, of, lines }: Label): Uint8Array {
  const comment = new TextEncoder().encode(`Part ${number} of ${of}, ${lines} lines in all\0`);
  const file = new Uint8Array(gzip.length + comment.length);
  file.set(gzip.subarray(0, HEADER).with(FLAGS, HAS_COMMENT));
  file.set(comment, HEADER);
  file.set(gzip.subarray(HEADER), HEADER + comment.length);
  return file;
}

export async function labelOn(part: Part): Promise<Label | undefined> {
  const { head, bytes } = await peek(part.stream(), 64);
  await bytes.cancel();
  const comment = head[FLAGS] === HAS_COMMENT ? String.fromCharCode(...head.subarray(HEADER)) : "";
  const [, number, of, lines] = /^Part (\d{1,3}) of (\d{1,3}), (\d+) lines/.exec(comment) ?? [];
  return lines ? { number: Number(number), of: Number(of), lines: Number(lines) } : undefined;
}
