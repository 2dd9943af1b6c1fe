import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";

/** Takes the place of node:crypto in the page, since a browser's own hash cannot be called without waiting. */
export function hash(_: "sha256", data: string | Uint8Array, encoding: "hex" | "binary"): string {
  const digest = sha256(typeof data === "string" ? utf8ToBytes(data) : data);
  return encoding === "hex" ? bytesToHex(digest) : String.fromCharCode(...digest);
}
