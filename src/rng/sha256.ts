import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, hexToBytes } from "@noble/hashes/utils.js";

export interface Sha256 {
  /** Of UTF-8 text, as lowercase hex. */
  hex(text: string): string;
  /** One character a byte: far cheaper to make than an array. */
  binary(bytes: Uint8Array): string;
  /** Undoes `hex`. */
  bytes(hex: string): Uint8Array;
}

export const portable: Sha256 = {
  hex: (text) => bytesToHex(sha256(new TextEncoder().encode(text))),
  binary: (bytes) => String.fromCharCode(...sha256(bytes)),
  bytes: hexToBytes,
};

const native = globalThis.process?.getBuiltinModule?.("node:crypto");

/** Node's own is several times faster. A browser has no synchronous one, and gets the portable one. */
export const fastest: Sha256 = native
  ? {
      hex: (text) => native.hash("sha256", text),
      binary: (bytes) => native.hash("sha256", bytes, "binary"),
      bytes: (hex) => Buffer.from(hex, "hex"),
    }
  : portable;
