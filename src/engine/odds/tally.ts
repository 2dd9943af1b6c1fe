import { sum } from "../arithmetic.ts";
import type { Action, Outcome } from "../ruleset.ts";
import { type BySide, bySide, SIDES, type Side } from "../sides.ts";

const UNFINISHED = "No end in sight";

export interface Result {
  label: string;
  chance: number;
  /** Null unless one side wins every battle with this label. */
  winner: Side | null;
}

/** A side's total losses. `low` and `high` are the 10th and 90th percentiles. */
export interface Spread {
  least: number;
  low: number;
  median: number;
  high: number;
  most: number;
}

/** Chances run from 0 to 1. */
export interface Chances extends BySide<number> {
  /** The likeliest first. */
  results: Result[];
  /** The chance of a battle that was cut off. It is among the results, has no winner and counts for no losses. */
  unfinished: number;
  losses?: BySide<Spread>;
}

/** Weights are whole numbers, so nothing is rounded before the one division that gives a chance. */
export interface Tally {
  add(outcome: Outcome | null, weight: number): void;
  /** Multiplies every weight so far. */
  scale(factor: number): void;
  chances(): Chances;
}

/** By the troops lost. */
type Weights = Map<number, number>;

export function tallyOf(action: Action): Tally {
  const endings = { attacker: 0, defender: 0, neither: 0, unfinished: 0 };
  const labels = new Map<string, { weight: number; winner: Side | null }>();
  const losses = bySide((): Weights => new Map());

  return {
    add(outcome, weight) {
      const label = outcome ? action.result(outcome) : UNFINISHED;
      const winner = outcome?.winner ?? null;
      const seen = labels.get(label);
      if (!seen) labels.set(label, { weight, winner });
      else {
        seen.weight += weight;
        if (seen.winner !== winner) seen.winner = null;
      }
      endings[outcome ? (winner ?? "neither") : "unfinished"] += weight;
      if (!outcome) return;
      addTo(losses.attacker, sum(outcome.losses?.attacker ?? []), weight);
      addTo(losses.defender, sum(outcome.losses?.defender ?? []), weight);
    },
    scale(factor) {
      for (const ending of [...SIDES, "neither", "unfinished"] as const) endings[ending] *= factor;
      for (const seen of labels.values()) seen.weight *= factor;
      for (const side of SIDES) for (const [lost, weight] of losses[side]) losses[side].set(lost, weight * factor);
    },
    chances() {
      const whole = sum(Object.values(endings));
      const spreads = bySide((side) => spreadOf(losses[side]));
      return {
        ...bySide((side) => endings[side] / whole),
        results: [...labels]
          .map(([label, { weight, winner }]) => ({ label, chance: weight / whole, winner }))
          .sort((a, b) => b.chance - a.chance),
        unfinished: endings.unfinished / whole,
        ...(SIDES.some((side) => spreads[side].most > 0) && { losses: spreads }),
      };
    },
  };
}

function addTo(weights: Weights, key: number, weight: number): void {
  weights.set(key, (weights.get(key) ?? 0) + weight);
}

function spreadOf(weights: Weights): Spread {
  const ascending = Float64Array.from(weights.keys()).sort();
  const whole = sum([...weights.values()]);
  const decile = (tenths: number): number => {
    let passed = 0;
    for (const lost of ascending) {
      passed += weights.get(lost) ?? 0;
      if (passed * 10 >= whole * tenths) return lost;
    }
    return 0;
  };
  return { least: decile(0), low: decile(1), median: decile(5), high: decile(9), most: decile(10) };
}
