import type { Dice } from "../rng/dice.ts";
import type { EveryTurn, TurnInput, TurnOutcome } from "./economy.ts";
import { meteredDice, unlessLong, withBudget, workBudget } from "./meter.ts";
import { Refusal } from "./refusal.ts";
import type { Battle, Outcome } from "./ruleset.ts";
import { type Settings, settingReader } from "./settings.ts";
import type { Question, Report, Roll, Table, TrailLine } from "./table.ts";
import { counted, listed, quoted } from "./words.ts";

/** The command that begins a battle, or the answer that carries it on, with the dice that came with it. */
export interface Step {
  answer?: string | undefined;
  dice: Dice;
  /** Called with the dice that this step rolled, once the rule has moved on to the next step. */
  passed?(rolls: Roll[]): void;
}

export type Played<Result = Outcome> = {
  trail: TrailLine[];
  /** The dice of the last step, in order. */
  rolls: Roll[];
  /** A long run comes back from its thread with these two written out. `rolls` is then empty, and `trail` only its end. */
  written?: { trail: Uint8Array; rolls: string; linesLeftOut: number } | undefined;
} & ({ outcome: Result; question: null } | { outcome: null; question: Question });

class Pause extends Error {}

function swallowed({ prompt }: Question): Error {
  return new Error(`A rule caught the pause at "${prompt}"`);
}

/**
 * Runs the rule from the top through the given steps, to its outcome or its first unanswered question. A `silent` run
 * leaves the trail empty, and so holds the dice of one step at a time.
 */
export function play(battle: Battle, steps: readonly Step[], silent = false, trail: TrailLine[] = []): Played {
  return run((table) => battle.action.resolve(battle.input, table), battle.settings, steps, silent, trail);
}

/** Runs `every turn` for one nation. */
export function playTurn(
  rule: EveryTurn,
  input: TurnInput,
  dice: Dice,
  silent = false,
): Played<TurnOutcome> & { question: null } {
  const played = run((table) => rule.resolve(input, table), {}, [{ dice }], silent, []);
  if (played.question) throw new Error("every turn asked a question");
  return played;
}

function run<Result>(
  rule: (table: Table) => Result,
  settings: Settings,
  steps: readonly Step[],
  silent: boolean,
  trail: TrailLine[],
): Played<Result> {
  const [first] = steps;
  if (!first) throw new Error("A battle has at least one step");
  let rolls: Roll[] = [];
  /** By sides. */
  let gathered: Record<number, number[]> = {};
  let current = first;
  let taken = 1;
  let open: Question | undefined;

  const table: Table = {
    roll(sides, reads) {
      const [face = 0] = table.rollMany(1, sides, ([only = 0]) => reads(only));
      return face;
    },
    rollMany(count, sides, reads, bulk) {
      if (open) throw swallowed(open);
      if (count === 0) return [];
      const faces = new Array<number>(count);
      for (let index = 0; index < count; index++) faces[index] = current.dice(sides);
      const earlier = bulk === "gathered" ? gathered[sides] : undefined;
      if (earlier) {
        for (const face of faces) earlier.push(face);
        return faces;
      }
      if (bulk === "gathered") gathered[sides] = faces;
      rolls.push({ sides, faces });
      // The rule gets a copy, so that by sorting its dice it cannot reorder the record.
      const copy = faces.slice();
      if (silent) return copy;
      const text = bulk === "gathered" ? "these and all later dice of this size" : reads(copy);
      trail.push(bulk ? { type: "roll", sides, faces, text, bulk: true } : { type: "roll", sides, faces, text });
      return copy;
    },
    rollPool(count, sides, reads, tally) {
      for (const face of table.rollMany(count, sides, reads, true)) tally(face, 1);
    },
    note(wording, basis) {
      if (open) throw swallowed(open);
      if (silent) return;
      const text = typeof wording === "string" ? wording : wording();
      trail.push(basis ? { type: "note", text, basis } : { type: "note", text });
    },
    highlight(wording, topic) {
      if (!silent) trail.push({ type: "note", text: typeof wording === "string" ? wording : wording(), topic });
    },
    choose(question) {
      if (open) throw swallowed(open);
      const step = steps[taken];
      if (!step) {
        open = question;
        throw new Pause();
      }
      current.passed?.(rolls);
      const choice = question.options.find(({ id }) => id === step.answer);
      if (!choice) {
        const offered = question.options.map(({ id }) => id);
        throw new Refusal(`${quoted(step.answer ?? "")} is not an answer here. Choose ${listed(offered, "or")}.`);
      }
      if (!silent) trail.push({ type: "answer", text: choice.label, answer: choice.id });
      current = step;
      taken += 1;
      rolls = [];
      gathered = {};
      return choice.id;
    },
    setting: settingReader(settings),
  };

  try {
    const outcome = rule(table);
    if (open) throw swallowed(open);
    if (taken < steps.length)
      throw new Refusal(`The battle was over with ${counted(steps.length - taken, "answer")} unused.`);
    return { trail, rolls, outcome, question: null };
  } catch (error) {
    if (error instanceof Pause && open) return { trail, rolls, outcome: null, question: open };
    throw error;
  }
}

export function reportOf({ action, input }: Battle, played: Played): Report {
  return played.question ? played.question.report() : action.report(input, played.outcome);
}

/** The working that is known before any die is rolled. Refuses what `play` would refuse at that point. */
export function openingOf(battle: Battle): TrailLine[] {
  // Any dice would do, since everything from the first one on is dropped.
  let drawn = 0;
  const dice = meteredDice((sides) => (drawn++ % sides) + 1, workBudget());
  const trail: TrailLine[] = [];
  // A long run is broken off. Its odds, which are worked out on a thread, still give any refusal.
  unlessLong(() => play(withBudget(battle), [{ dice }], false, trail));
  const firstDie = trail.findIndex(({ type }) => type === "roll");
  return firstDie < 0 ? trail : trail.slice(0, firstDie);
}
