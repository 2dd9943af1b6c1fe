import { hash as digest } from "node:crypto";
import { bytesToHex, randomBytes } from "@noble/hashes/utils.js";

/** The log format's H: SHA-256 of UTF-8 text, as lowercase hex. */
export function hash(text: string): string {
  return digest("sha256", text, "hex");
}

/** One character a byte, which is far cheaper to make than an array. */
export function hashBytes(bytes: Uint8Array): string {
  return digest("sha256", bytes, "binary");
}

export function newSecret(): string {
  return bytesToHex(randomBytes(32));
}

/** The secret was fixed before the interaction id existed, and the id is not the bot's to pick. */
export function deriveSeed(secret: string, interaction: string): string {
  return hash(`umpire/1\ncommit\n${secret}\n${interaction}`);
}
