import { inflateSync } from "node:zlib";
import { PNG } from "pngjs";
import { Refusal } from "../../engine/refusal.ts";
import { grouped } from "../../engine/words.ts";

const MAX_PIXELS = 40_000_000;
const MAX_SIDE = 30_000;
/** The colour of a pixel that is more than half see-through. */
export const CLEAR = -1;

export interface Pixels {
  width: number;
  height: number;
  /** Each is 0xrrggbb, or `CLEAR`. */
  colours: Int32Array;
}

export function decodePng(bytes: Uint8Array): Pixels {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  if (file.length < 33 || file.toString("latin1", 12, 16) !== "IHDR") throw damaged();
  const [width, height] = [file.readUInt32BE(16), file.readUInt32BE(20)];
  if (width * height > MAX_PIXELS || Math.max(width, height) > MAX_SIDE) {
    throw new Refusal(
      `That picture is ${grouped(width)} by ${grouped(height)} pixels, and the limit is 40 megapixels, or ${grouped(MAX_SIDE)} on a side. Shrink it with "nearest neighbour", which keeps its colours flat.`,
    );
  }
  const data = rgbaOf(file, width * height);
  const colours = new Int32Array(data.buffer, data.byteOffset, width * height);
  for (let pixel = 0; pixel < colours.length; pixel++) {
    colours[pixel] = (data[pixel * 4 + 3] ?? 0) < 128 ? CLEAR : data.readUIntBE(pixel * 4, 3);
  }
  return { width, height, colours };
}

function rgbaOf(file: Buffer, pixels: number): Buffer {
  try {
    // pngjs stops unpacking at the stated size, except in an interlaced file, which could unpack to gigabytes.
    if (file[28] === 1) inflateSync(packedData(file), { maxOutputLength: pixels * 10 + 1000 });
    // Some programs leave bytes after the last chunk, which pngjs would refuse.
    const { data } = PNG.sync.read(file.subarray(0, file.lastIndexOf("IEND") + 8));
    if (data.length === pixels * 4) return data;
  } catch {}
  throw damaged();
}

function packedData(file: Buffer): Buffer {
  const parts: Buffer[] = [];
  for (let at = 8; at + 8 <= file.length; at += file.readUInt32BE(at) + 12) {
    if (file.toString("latin1", at + 4, at + 8) === "IDAT")
      parts.push(file.subarray(at + 8, at + 8 + file.readUInt32BE(at)));
  }
  return Buffer.concat(parts);
}

const damaged = (): Refusal =>
  new Refusal("That PNG is damaged. Open it in a paint program, save it again, and send that.");
