import type { Chances } from "./tally.ts";

export interface Odds extends Chances {
  exact: boolean;
  /** How many times the rule was played. */
  runs: number;
  /** Each chance is within this of the truth, 19 times in 20. It is 0 when exact. */
  margin: number;
  /** The labels of the answers given to the rule's questions. */
  assumed: string[];
}

/** Only what is known to be impossible or certain is 0% or 100%, and a simulation knows neither. */
export function percent(chance: number, { exact }: Pick<Odds, "exact">): string {
  if (exact && (chance === 0 || chance === 1)) return `${chance * 100}%`;
  const stepsInOne = exact ? 10 : 1;
  const rounded = Math.round(chance * 100 * stepsInOne) / stepsInOne;
  if (rounded === 0) return `<${1 / stepsInOne}%`;
  return rounded === 100 ? `>${100 - 1 / stepsInOne}%` : `${rounded}%`;
}

/** In percentage points, rounded up. */
export function plusOrMinus({ margin }: Odds): string {
  return `±${Math.ceil(margin * 100)}%`;
}

/** At most `rows` results, the attacker's first and the defender's last. The rarest share a row if need be. */
export function mainResults({ results }: Odds, rows: number): Odds["results"] {
  const kept = results.length > rows ? results.slice(0, rows - 1) : results;
  const ordered = ["attacker", null, "defender"].flatMap((side) => kept.filter(({ winner }) => winner === side));
  const rest = results.slice(kept.length);
  if (rest.length === 0) return ordered;
  const chance = rest.reduce((total, result) => total + result.chance, 0);
  return [...ordered, { label: `${rest.length} other results`, chance, winner: null }];
}
