import { Refusal } from "../../engine/refusal.ts";
import type { Wording } from "../../engine/table.ts";
import { listed, oneLine, quoted, shortened } from "../../engine/words.ts";
import { nearest } from "../../reading/names.ts";

/** One line of a rulebook, without its comment. It is numbered as typed. */
export interface Line {
  number: number;
  text: string;
}

/** Something went wrong in a formula or a step. Whoever catches it knows on which line. */
export class Fault extends Error {
  /** Odds can meet a fault thousands of times and read none of its words, so costly ones go in a function. */
  readonly why: () => string;

  constructor(why: Wording) {
    super();
    this.why = typeof why === "string" ? () => why : why;
  }
}

/** A fault that came before any die was rolled. */
export class Breakdown extends Refusal {}

export function quotedLine({ number, text }: Line): string {
  return `line ${number}: ${shortened(oneLine(text), 200)}`;
}

export function about(line: Line, sentences: string): string {
  return `On ${quotedLine(line)}\n${sentences}`;
}

export function mistake(line: Line, why: string): Refusal {
  return new Refusal(about(line, why));
}

/** A fault met while a line is being read is a mistake in that line. */
export function blaming<T>(line: Line, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof Fault ? mistake(line, error.why()) : error;
  }
}

/** Ends a sentence about an unknown word: with the nearest known ones, else with `otherwise` or a short list of all. */
export function guess(typed: string, known: readonly string[], otherwise?: string): string {
  const sorted = (word: string): string => [...word.toLowerCase()].sort().join("");
  const jumbled = known.filter((word) => word.length === typed.length && sorted(word) === sorted(typed));
  const begun = known.filter((word) => typed.length > 2 && word.toLowerCase().startsWith(typed.toLowerCase()));
  const near = [...new Set([...jumbled, ...nearest(typed, known), ...begun])].slice(0, 3);
  if (near.length > 0) return `; did you mean ${listed(near.map(quoted), "or")}?`;
  if (otherwise) return `. ${otherwise}`;
  return known.length > 0 && known.length <= 12 ? `. Choose from ${listed(known.map(quoted), "or")}.` : ".";
}
