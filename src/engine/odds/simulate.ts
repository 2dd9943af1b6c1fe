import { simulationDice } from "../../rng/dice.ts";
import { hash } from "../../rng/hash.ts";
import type { Battle } from "../ruleset.ts";
import type { Odds } from "./odds.ts";
import { tallyOf } from "./tally.ts";
import { trialOf, type Work } from "./trial.ts";

const USUAL_EFFORT = 1_800_000;

/** Enough for a margin of 3 points at even chances. A battle too heavy for that in the usual effort is allowed more. */
const FEW_RUNS = 1200;
const MAX_EFFORT = 120_000_000;

/** A sum in a rulebook takes several times as long as a die. */
const MAX_WORK = 15_000_000;

const Z_95 = 1.96;

export function* simulate(battle: Battle): Work<Odds> {
  const { ruleset, action, input, settings } = battle;
  const seed = hash(JSON.stringify([ruleset.id, ruleset.version, action.id, input, settings]));
  const trial = trialOf(battle, simulationDice(seed));
  const tally = tallyOf(action);
  let runs = 0;

  while (trial.effort() < (runs < FEW_RUNS ? MAX_EFFORT : USUAL_EFFORT) && trial.work() < MAX_WORK) {
    tally.add(trial.run(), 1);
    runs += 1;
    if (trial.pauseIsDue()) yield;
  }

  const chances = tally.chances();
  const shares = [chances.attacker, chances.defender, ...chances.results.map(({ chance }) => chance)];
  const margin = Math.max(...shares.map((share) => marginOf(share, runs)));
  return { exact: false, ...chances, runs, margin, assumed: [...trial.assumed] };
}

/** The longer arm of Wilson's 95% interval, plus half a run. The textbook margin would be 0 for what was never seen. */
export function marginOf(share: number, runs: number): number {
  const pull = Z_95 ** 2 / runs;
  const centre = (share + pull / 2) / (1 + pull);
  const arm = (Z_95 * Math.sqrt((share * (1 - share) + pull / 4) / runs)) / (1 + pull);
  return Math.min(1, Math.abs(centre - share) + arm + 0.5 / runs);
}
