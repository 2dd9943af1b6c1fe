import { nameKey } from "../engine/names.ts";
import { type Battle, type Outcome, partiesOf } from "../engine/ruleset.ts";
import type { Roll } from "../engine/table.ts";

export interface Resolved {
  battle: Battle;
  outcome: Outcome;
}

/** With other dice the same seed would give other faces, and the correction would be a new roll. */
export function sameDice(before: readonly Roll[], after: readonly Roll[]): boolean {
  const dice = (rolls: readonly Roll[]): string => rolls.map(({ sides, faces }) => `${faces.length}d${sides}`).join();
  return dice(before) === dice(after);
}

/** Renaming the winning side changes the winner too. An action with no winner is judged by its whole outcome. */
export function changesWinner(before: Resolved, after: Resolved): boolean {
  const winners = ({ battle, outcome }: Resolved): string => {
    if (outcome.winner === undefined) return JSON.stringify(outcome);
    const names = outcome.winner ? partiesOf(battle)[outcome.winner].map(({ name }) => nameKey(name)) : [];
    return JSON.stringify([outcome.winner, names.sort()]);
  };
  return winners(before) !== winners(after);
}
