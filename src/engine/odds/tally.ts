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

type Weights<Key> = Map<Key, number>;

export function tallyOf(action: Action): Tally {
  const endings: Weights<Side | "neither" | "unfinished"> = new Map();
  const labels: Weights<string> = new Map();
  const losses = bySide((): Weights<number> => new Map());
  const winners = new Map<string, Side | null>();

  return {
    add(outcome, weight) {
      const label = outcome ? action.result(outcome) : UNFINISHED;
      const winner = outcome?.winner ?? null;
      winners.set(label, labels.has(label) && winners.get(label) !== winner ? null : winner);
      addTo(labels, label, weight);
      addTo(endings, outcome ? (winner ?? "neither") : "unfinished", weight);
      if (outcome) for (const side of SIDES) addTo(losses[side], sum(outcome.losses?.[side] ?? []), weight);
    },
    scale(factor) {
      const all: Weights<unknown>[] = [endings, labels, losses.attacker, losses.defender];
      for (const weights of all) for (const [key, weight] of weights) weights.set(key, weight * factor);
    },
    chances() {
      const whole = sum([...endings.values()]);
      const spreads = bySide((side) => spreadOf(losses[side]));
      return {
        ...bySide((side) => (endings.get(side) ?? 0) / whole),
        results: [...labels]
          .map(([label, weight]) => ({ label, chance: weight / whole, winner: winners.get(label) ?? null }))
          .sort((a, b) => b.chance - a.chance),
        unfinished: (endings.get("unfinished") ?? 0) / whole,
        ...(SIDES.some((side) => spreads[side].most > 0) && { losses: spreads }),
      };
    },
  };
}

function addTo<Key>(weights: Weights<Key>, key: Key, weight: number): void {
  weights.set(key, (weights.get(key) ?? 0) + weight);
}

function spreadOf(weights: Weights<number>): Spread {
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
