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

const GROUP = "[0-9a-foil]{4}";
const JOINT = String.raw`[\p{Pd}−]\s?`;
const LABELLED = new RegExp(
  String.raw`proof\W{0,9}(?:code\W{1,9})?(${GROUP}(?:(?:${JOINT}|\s)?${GROUP}){3})(?![0-9a-f])`,
  "gu",
);
const UNLABELLED = new RegExp(String.raw`\b(${GROUP}(?:${JOINT}${GROUP}){3}|[0-9a-f]{16})\b`, "gu");

/** A battle number, or a proof code: alone, or somewhere in text that was pasted from a card. */
export function parseReference(typed: string): Reference {
  const text = typed
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\p{Cf}/gu, "");
  const bare = squeezed(text.trim().replace(/^(proof\b|battle\b|roll\b|[a-z ]+(?=#))/, ""));
  if (/^\d{1,9}$/.test(bare)) return { number: Number(bare) };
  if (/^([0-9a-f]{16}|[0-9a-f]{64})$/.test(asDigits(bare))) return { digits: codeDigits(asDigits(bare)) };

  // A card may point to another card's code, but only its own is labelled.
  const labelled = codesIn(text, LABELLED);
  const [digits, other] = labelled.length > 0 ? labelled : codesIn(text, UNLABELLED);
  if (digits && other) {
    throw new Refusal(
      `That has more than one proof code: ${proofCode(digits)} and ${proofCode(other)}. Give one at a time.`,
    );
  }
  if (digits) return { digits };
  throw new Refusal("That is neither a battle number nor a proof code, which has 16 digits and letters from A to F.");
}

function codesIn(text: string, pattern: RegExp): string[] {
  return [...new Set(Array.from(text.matchAll(pattern), ([, code = ""]) => asDigits(squeezed(code))))];
}

function squeezed(text: string): string {
  return text.replace(/[\s\p{Pd}−#`]/gu, "");
}

/** On a screenshot, 0 passes for O and 1 for I or l. */
function asDigits(code: string): string {
  return code.replace(/o/g, "0").replace(/[il]/g, "1");
}
