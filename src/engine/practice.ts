import { type Dice, seededDice } from "../rng/dice.ts";
import { hash } from "../rng/hash.ts";
import { type Played, play, type Step } from "./play.ts";
import { Refusal } from "./refusal.ts";
import type { Battle } from "./ruleset.ts";
import { counted } from "./words.ts";

/** Where a practice battle's dice come from, and the answers to its questions. */
export type Chance = { answers: readonly string[] } & ({ dice: readonly number[] } | { seed: string });

export function playPractice(battle: Battle, chance: Chance): Played {
  return "dice" in chance
    ? playDictated(battle, chance.dice, chance.answers)
    : playSeeded(battle, chance.seed, chance.answers);
}

/** Plays from one seed; each later step uses the hash of the seed before. */
export function playSeeded(battle: Battle, seed: string, answers: readonly string[] = []): Played {
  const steps: Step[] = [{ dice: seededDice(seed) }];
  let next = seed;
  for (const answer of answers) {
    next = hash(next);
    steps.push({ answer, dice: seededDice(next) });
  }
  return play(battle, steps);
}

/** Plays with the given faces, which must be exactly those that the rule needs. */
export function playDictated(battle: Battle, faces: readonly number[], answers: readonly string[] = []): Played {
  return withFaces(faces, (dice) => play(battle, [{ dice }, ...answers.map((answer) => ({ answer, dice }))]));
}

/** Gives `use` dice that show these faces, and refuses unless it rolls them all. */
export function withFaces<T>(faces: readonly number[], use: (dice: Dice) => T): T {
  let used = 0;
  const result = use((sides) => {
    const face = faces[used++];
    if (face === undefined)
      throw new Refusal(`Too few dice: die ${used} is a d${sides}, and no face was given for it.`);
    if (!Number.isInteger(face) || face < 1 || face > sides) {
      throw new Refusal(`Die ${used} is a d${sides}, which cannot show ${face}.`);
    }
    return face;
  });
  if (used < faces.length) throw new Refusal(`Too many dice: ${counted(faces.length, "face")} given, ${used} rolled.`);
  return result;
}
