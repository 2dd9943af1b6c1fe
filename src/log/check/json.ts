import { hexToBytes } from "@noble/hashes/utils.js";
import { hash } from "../../rng/hash.ts";

/** Equal as JSON values, in which the order of keys means nothing. */
export function sameJson(a: unknown, b: unknown): boolean {
  if (Array.isArray(a) && Array.isArray(b)) {
    return a.length === b.length && a.every((item, index) => sameJson(item, b[index]));
  }
  if (!isRecord(a) || !isRecord(b)) return a === b || JSON.stringify(a) === JSON.stringify(b);
  const agrees = (key: string): boolean => sameJson(a[key], Object.hasOwn(b, key) ? b[key] : undefined);
  return Object.keys(a).every(agrees) && Object.keys(b).every((key) => Object.hasOwn(a, key) || b[key] === undefined);
}

/** A short hash of a JSON value, for when it must be recognised later and is too big to keep. */
export function fingerprint(value: unknown): string {
  return packed(hash(canonical(value)));
}

/** Packs two hex digits into each character, because the checker keeps hundreds of thousands of hashes. */
export function packed(digits: string): string {
  return String.fromCharCode(...hexToBytes(digits));
}

function canonical(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(canonical).join()}]`;
  if (!isRecord(value)) return JSON.stringify(value);
  let members = "";
  for (const key of Object.keys(value).sort()) {
    if (value[key] !== undefined) members += `${JSON.stringify(key)}:${canonical(value[key])},`;
  }
  return `{${members}}`;
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
