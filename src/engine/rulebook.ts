import { Refusal } from "./refusal.ts";
import type { Options, Ruleset } from "./ruleset.ts";

/** Makes a server's own text into a ruleset. The catalogue carries it, so that the layers below `rulesets/` can too. */
export interface Language {
  /** Gives version 1 of the game, or refuses with the line at fault. It runs nothing. */
  compile(text: string, digest?: string): Ruleset;
  /** Checks a rulebook whole, as when it is added beside `others`. `spend` is told of the work that its examples do. */
  review(text: string, others: readonly Ruleset[], spend?: (work: number) => void): Review;
  starters: readonly Starter[];
}

export interface Review {
  /** How many of the author's examples were run. */
  examples: number;
  /** What is allowed, but probably not what the author meant. */
  remarks: string[];
  /** Forces to try it with, by their ratio. There are several sizes, since a game may refuse some. */
  samples: Record<string, Options>[];
  /** What `every turn` does to a sample nation: what it starts with, and then a line for each turn. */
  season: string[];
}

export interface Starter {
  id: string;
  description: string;
  text: string;
}

/** One version of one of a server's rulebooks, or with no text its removal. */
export interface RulebookChange {
  ruleset: string;
  version: number;
  digest: string;
  text: string | null;
}

/** Numbering goes on after a removal, so that a name and a version always mean one text. */
export function nextVersion(changes: readonly RulebookChange[], id: string): number {
  return (changes.findLast(({ ruleset }) => ruleset === id)?.version ?? 0) + 1;
}

export const MAX_RULEBOOKS = 20;
export const MAX_CHARACTERS_IN_A_RULEBOOK = 20_000;

/** How odds begin the label of battles in which a rulebook broke down. */
export const FAULTED = "A fault on";

export class NewerLanguage extends Refusal {}
