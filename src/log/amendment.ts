import { type Battle, type Outcome, partiesOf } from "../engine/ruleset.ts";
import { SIDES } from "../engine/sides.ts";
import type { Roll } from "../engine/table.ts";
import { nameKey } from "../reading/names.ts";

export interface Resolved {
  battle: Battle;
  outcome: Outcome;
}

/** An amendment must roll the same dice. With others, the same seed would give other faces, which is a free reroll. */
export function sameDice(before: readonly Roll[], after: readonly Roll[]): boolean {
  const dice = (rolls: readonly Roll[]): string => rolls.map(({ sides, faces }) => `${faces.length}d${sides}`).join();
  return dice(before) === dice(after);
}

/**
 * Changing who fought counts: otherwise one could roll against dummies until one won, then put the real foe in.
 * An action with no winner is judged by its whole outcome.
 */
export function changesWinner(before: Resolved, after: Resolved): boolean {
  const result = ({ battle, outcome }: Resolved): string => {
    const parties = partiesOf(battle);
    const names = SIDES.map((side) => parties[side].map(({ name }) => nameKey(name)).sort());
    return JSON.stringify([names, outcome.winner === undefined ? outcome : outcome.winner]);
  };
  return result(before) !== result(after);
}
