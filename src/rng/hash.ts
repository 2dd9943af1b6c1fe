import { hash as digest } from "node:crypto";

/** The log format's H: SHA-256 of UTF-8 text, as lowercase hex. */
export function hash(text: string): string {
  return digest("sha256", text, "hex");
}

/** Shared, because making a buffer costs as much as hashing it. */
const message = Buffer.alloc(36);
let held: string | undefined;

/** SHA-256 of a seed's bytes and a counter. It has one character a byte, which is far cheaper to make than an array. */
export function blockOf(seed: string, index: number): string {
  if (seed !== held) {
    held = seed.length === 64 && message.write(seed, "hex") === 32 ? seed : undefined;
    if (!held) throw new RangeError("A seed is 64 hexadecimal digits");
  }
  message.writeUInt32BE(index, 32);
  return digest("sha256", message, "binary");
}
