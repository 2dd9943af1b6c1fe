// Replaces rng/hash.ts in the page, because the browser's built-in SHA-256 is asynchronous and the rules are not.
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";

export function hash(text: string): string {
  return bytesToHex(sha256(utf8ToBytes(text)));
}

export function blockOf(seed: string, index: number): string {
  return String.fromCharCode(...sha256(hexToBytes(seed + index.toString(16).padStart(8, "0"))));
}
