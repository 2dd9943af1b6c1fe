import { bytesToHex, randomBytes } from "@noble/hashes/utils.js";
import { hash } from "./hash.ts";

export function newSecret(): string {
  return bytesToHex(randomBytes(32));
}

/** The secret was fixed before the interaction id existed, and the id is not the bot's to pick. */
export function deriveSeed(secret: string, interaction: string): string {
  return hash(`umpire/1\ncommit\n${secret}\n${interaction}`);
}
