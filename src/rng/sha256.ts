import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, hexToBytes } from "@noble/hashes/utils.js";

export interface Sha256 {
  /** Of UTF-8 text, as lowercase hex. */
  hex(text: string): string;
  /** Of a seed's 32 bytes and then a 4-byte counter. One character a byte: far cheaper to make than an array. */
  block(seed: string, counter: number): string;
}

function notASeed(): never {
  throw new RangeError("A seed is 64 hexadecimal digits");
}

export const portable: Sha256 = {
  hex: (text) => bytesToHex(sha256(new TextEncoder().encode(text))),
  block(seed, counter) {
    if (!/^[\da-f]{64}$/i.test(seed)) notASeed();
    return String.fromCharCode(...sha256(hexToBytes(seed + counter.toString(16).padStart(8, "0"))));
  },
};

function native(hash: (algorithm: string, data: string | Buffer, encoding: "hex" | "binary") => string): Sha256 {
  // Shared, because making a buffer costs as much as hashing it.
  const message = Buffer.alloc(36);
  let held: string | undefined;
  return {
    hex: (text) => hash("sha256", text, "hex"),
    block(seed, counter) {
      if (seed !== held) {
        held = undefined;
        if (seed.length !== 64 || message.write(seed, "hex") !== 32) notASeed();
        held = seed;
      }
      message.writeUInt32BE(counter, 32);
      return hash("sha256", message, "binary");
    },
  };
}

const crypto = globalThis.process?.getBuiltinModule?.("node:crypto");

/** Node's own is several times faster. A browser has no synchronous one, and gets the portable one. */
export const fastest: Sha256 = crypto ? native(crypto.hash) : portable;
