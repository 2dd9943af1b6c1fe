import { hexToBytes } from "@noble/hashes/utils.js";
import { hash } from "../../rng/hash.ts";

/** Equal as JSON values, in which the order of keys means nothing. */
export function sameJson(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b) || canonical(a) === canonical(b);
}

/** Stands in for a JSON value that may have to be recognised later, and is too big to keep. */
export function fingerprint(value: unknown): string {
  return packed(hash(canonical(value)));
}

/** Hex digits at two to a character, for keeping by the hundred thousand. */
export function packed(digits: string): string {
  return String.fromCharCode(...hexToBytes(digits));
}

function canonical(value: unknown): string {
  if (typeof value !== "object" || value === null) return JSON.stringify(value) ?? "null";
  if (Array.isArray(value)) return `[${value.map(canonical).join()}]`;
  const members = Object.entries(value)
    .filter(([, member]) => member !== undefined)
    .map(([key, member]) => `${JSON.stringify(key)}:${canonical(member)}`);
  return `{${members.sort().join()}}`;
}
