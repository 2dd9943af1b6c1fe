import { type Dice, simulationDice } from "../../rng/dice.ts";
import { hash } from "../../rng/hash.ts";
import { poolsOf } from "../../rng/pool.ts";
import type { Battle, Outcome } from "../ruleset.ts";
import { type Setting, type SettingReader, settingReader } from "../settings.ts";
import type { Table } from "../table.ts";

// Effort is counted in dice and not by a clock, so that a busy host gives the same answer as an idle one.
const EFFORT_OF_A_RUN = 500;
const EFFORT_OF_A_CALL = 15;
const EFFORT_BETWEEN_PAUSES = 20_000;

const MAX_EFFORT_IN_A_RUN = 15_000_000;
const HEAVY_RUN = 100_000;
const MAX_QUESTIONS_IN_A_RUN = 2_000;

/** Work that pauses often, so that whoever drives it can attend to other things. */
export type Work<Result> = Generator<void, Result, void>;

/** Runs one battle's rule again and again, in silence. */
export interface Trial {
  /** Null if the battle was cut off because it showed no sign of ending. */
  run(): Outcome | null;
  effort(): number;
  /** The part of the effort that the rule told of, and that is not dice. */
  work(): number;
  /** True once for each small amount of effort. */
  pauseIsDue(): boolean;
  /** The labels of the answers given so far. */
  assumed: ReadonlySet<string>;
}

class Endless extends Error {}

export function trialOf({ action, input, settings }: Battle, dice: Dice, mostInARun = MAX_EFFORT_IN_A_RUN): Trial {
  const assumed = new Set<string>();
  const drawPool = poolsOf(dice);
  let effort = 0;
  let work = 0;
  let pausedAt = 0;
  let cutOffAt = 0;
  let questions = 0;

  const spend = (diceDrawn: number): void => {
    effort += EFFORT_OF_A_CALL + diceDrawn;
    if (effort > cutOffAt || questions > MAX_QUESTIONS_IN_A_RUN) throw new Endless();
  };

  const table: Table = {
    roll(sides) {
      spend(1);
      return dice(sides);
    },
    rollMany(count, sides) {
      spend(count);
      const faces = new Array<number>(count);
      for (let index = 0; index < count; index++) faces[index] = dice(sides);
      return faces;
    },
    rollPool: (count, sides, _, tally) => spend(drawPool(count, sides, tally)),
    work(amount) {
      work += amount;
      spend(amount - EFFORT_OF_A_CALL);
    },
    note() {},
    choose(question) {
      questions += 1;
      spend(0);
      assumed.add(question.options.find(({ id }) => id === question.default)?.label ?? question.default);
      return question.default;
    },
    setting: readingOnce(settingReader(settings)),
  };

  return {
    run() {
      effort += EFFORT_OF_A_RUN;
      cutOffAt = effort + mostInARun;
      questions = 0;
      try {
        return action.resolve(input, table);
      } catch (error) {
        if (error instanceof Endless) return null;
        throw error;
      }
    },
    effort: () => effort,
    work: () => work,
    pauseIsDue() {
      if (effort - pausedAt < EFFORT_BETWEEN_PAUSES) return false;
      pausedAt = effort;
      return true;
    },
    assumed,
  };
}

/** Whether one run takes longer than other work should have to wait. Finding out does not. */
export function isHeavy(battle: Battle): boolean {
  const trial = trialOf(battle, simulationDice(hash("")), HEAVY_RUN);
  return trial.run() === null && trial.effort() > HEAVY_RUN;
}

function readingOnce(read: SettingReader): SettingReader {
  const values = new Map<Setting, unknown>();
  // A Map cannot say that each key has its own type of value, so the overload says it.
  function once<T>(setting: Setting<T>): T;
  function once(setting: Setting): unknown {
    if (!values.has(setting)) values.set(setting, read(setting));
    return values.get(setting);
  }
  return once;
}
