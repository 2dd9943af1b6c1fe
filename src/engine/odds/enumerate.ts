import Fraction from "fraction.js";
import type { Battle } from "../ruleset.ts";
import type { Odds } from "./odds.ts";
import { tallyOf } from "./tally.ts";
import { trialOf, type Work } from "./trial.ts";

/** If no path is rarer than one in this many, there cannot be more paths than this. */
const RAREST_PATH = 60_000;
/** Likewise, the effort of all the paths cannot pass this if none would when repeated as often as it is rare. */
const MAX_EFFORT = 100_000_000;

const LARGEST_DENOMINATOR = 10 ** 14;

interface Die {
  sides: number;
  face: number;
}

class TooManyPaths extends Error {}

/** Plays every way that the dice can fall. Gives nothing at all if it cannot finish. */
export function* enumerate(battle: Battle): Work<Odds | undefined> {
  const path: Die[] = [];
  let drawn = 0;
  let oneIn = 1;

  const trial = trialOf(battle, (sides) => {
    oneIn *= sides;
    if (oneIn > RAREST_PATH) throw new TooManyPaths();
    if (sides === 1) return 1;
    if (drawn === path.length) path.push({ sides, face: 1 });
    return path[drawn++]?.face ?? 1;
  });
  const tally = tallyOf(battle.action);
  let denominator = 1;
  let runs = 0;

  try {
    do {
      drawn = 0;
      oneIn = 1;
      const before = trial.effort();
      const outcome = trial.run();
      if (!outcome || (trial.effort() - before) * oneIn > MAX_EFFORT) return undefined;
      if (denominator % oneIn !== 0) {
        const common = new Fraction(denominator).lcm(oneIn).valueOf();
        if (common > LARGEST_DENOMINATOR) return undefined;
        tally.scale(common / denominator);
        denominator = common;
      }
      tally.add(outcome, denominator / oneIn);
      runs += 1;
      if (trial.pauseIsDue()) yield;
    } while (advance(path));
  } catch (error) {
    if (error instanceof TooManyPaths) return undefined;
    throw error;
  }
  return { exact: true, ...tally.chances(), runs, margin: 0, assumed: [...trial.assumed] };
}

/** Turns the last die that has a face left, and forgets those after it, which the rule may not roll again. */
function advance(path: Die[]): boolean {
  for (let die = path.at(-1); die; die = path.at(-1)) {
    if (die.face < die.sides) {
      die.face += 1;
      return true;
    }
    path.pop();
  }
  return false;
}
