import type { Battle } from "./ruleset.ts";

/** A few milliseconds of a rule's work. */
const PATIENCE = 100_000;

/** A run has taken longer than other servers' commands should have to wait. */
export class LongRun extends Error {}

/** The same battle, which tells `spend` of the work that its rule does. A `meter` is made for each run. */
export function metered(battle: Battle, meter: () => (work: number) => void): Battle {
  const { action } = battle;
  const resolve: typeof action.resolve = (input, table) => {
    const spend = meter();
    const work = (amount: number): void => {
      table.work?.(amount);
      spend(amount);
    };
    return action.resolve(input, { ...table, work });
  };
  return { ...battle, action: { ...action, resolve } };
}

/** Throws `LongRun` once it has been told of too much work. */
export function impatience(): (work: number) => void {
  let spent = 0;
  return (work) => {
    spent += work;
    if (spent > PATIENCE) throw new LongRun();
  };
}

/** The same battle, for the main thread. */
export function hurried(battle: Battle): Battle {
  return battle.ruleset.rulebook ? metered(battle, impatience) : battle;
}
