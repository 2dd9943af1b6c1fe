import { Refusal } from "../engine/refusal.ts";

/** The digits of an entry's hash that a card shows. */
export function codeDigits(hash: string): string {
  return hash.slice(0, 16);
}

export function proofCode(hash: string): string {
  return codeDigits(hash)
    .toUpperCase()
    .replace(/(.{4})(?!$)/g, "$1-");
}

export type Reference = { number: number } | { digits: string };

/** A battle number, or a proof code as copied from a screenshot, where 0 passes for O and 1 for I or l. */
export function parseReference(typed: string): Reference {
  const bare = typed
    .normalize("NFKC")
    .toLowerCase()
    .replace(/^\s*(proof\b|battle\b|roll\b|[a-z ]+(?=#))/, "")
    .replace(/[\s\p{Pd}−#`]/gu, "");
  if (/^\d{1,9}$/.test(bare)) return { number: Number(bare) };
  const digits = bare.replace(/o/g, "0").replace(/[il]/g, "1");
  if (/^([0-9a-f]{16}|[0-9a-f]{64})$/.test(digits)) return { digits: codeDigits(digits) };
  throw new Refusal("That is neither a battle number nor a proof code, which has 16 digits and letters from A to F.");
}
