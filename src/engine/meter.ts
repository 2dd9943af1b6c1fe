import type { Dice } from "../rng/dice.ts";
import type { EveryTurn } from "./economy.ts";
import type { Action, Battle } from "./ruleset.ts";

/** A few milliseconds of a rule's work. */
const BUDGET = 100_000;
const WORK_OF_A_DIE = 4;

/** A run has taken longer than other servers' commands should have to wait. */
export class LongRun extends Error {}

/** Is told of the work that a rule does, and may end its run by throwing. */
export type Meter = (work: number) => void;

/** `meterFor` is called at the start of each run. */
export function metered(action: Action, meterFor: () => Meter): Action {
  return {
    ...action,
    resolve(input, table) {
      const meter = meterFor();
      const work: Meter = (amount) => {
        table.work?.(amount);
        meter(amount);
      };
      return action.resolve(input, { ...table, work });
    },
  };
}

export function meteredTurn(rule: EveryTurn, work: Meter | undefined): EveryTurn {
  return work ? { ...rule, resolve: (input, table) => rule.resolve(input, { ...table, work }) } : rule;
}

/** A built-in rule tells of no work, and runs long only by rolling many dice. */
export function meteredDice(dice: Dice, spend: Meter): Dice {
  return (sides) => {
    spend(WORK_OF_A_DIE);
    return dice(sides);
  };
}

export function workBudget(): Meter {
  let spent = 0;
  return (work) => {
    spent += work;
    if (spent > BUDGET) throw new LongRun();
  };
}

/** The same battle for the main thread: a long run of it throws `LongRun`. Only a rulebook tells of its work. */
export function withBudget(battle: Battle): Battle {
  return battle.ruleset.rulebook ? { ...battle, action: metered(battle.action, workBudget) } : battle;
}

export function unlessLong<T>(run: () => T): T | undefined {
  try {
    return run();
  } catch (error) {
    if (error instanceof LongRun) return undefined;
    throw error;
  }
}
