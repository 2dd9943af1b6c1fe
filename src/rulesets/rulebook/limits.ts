import { MAX_CHARACTERS_IN_A_RULEBOOK } from "../../engine/rulebook.ts";

/** These decide what a battle comes to, so they never change. */
export const MOST = {
  characters: MAX_CHARACTERS_IN_A_RULEBOOK,
  depth: 30,
  rounds: 1000,
  steps: 100_000,
  dice: 100_000,
  sides: 1_000_000,
  sizesOfDice: 5000,
  digits: 100,
  /** One step can be thousands of sums long, so steps alone would let a battle run for hours. */
  work: 10_000_000,
  /** For `every turn`, in equal shares among the nations. */
  workOfATurn: 100_000_000,
} as const;

/** What Discord has room for. `options` leaves out the two forces, `title` and `hidden`. */
export const ROOM = { name: 32, description: 100, options: 21, actions: 25, answers: 25, answer: 60 } as const;
