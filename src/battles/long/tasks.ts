// All that a thread can be asked to do. Each task takes and gives plain data.
import { type Catalogue, languageOf, takenIds } from "../../engine/catalogue.ts";
import { type Odds, oddsOf } from "../../engine/odds/index.ts";
import type { Played } from "../../engine/play.ts";
import { type Chance, playPractice } from "../../engine/practice.ts";
import type { Review, RulebookChange } from "../../engine/rulebook.ts";
import type { Question, Report } from "../../engine/table.ts";
import { checkBattle, type Link } from "../../log/check/one-battle.ts";
import type { Setup } from "../../log/events.ts";
import { replay, restoreBattle, type SeededStep } from "../../log/history.ts";

/** A question's report is a function, which cannot pass between threads. */
export type Packed = Pick<Played, "trail" | "rolls" | "outcome"> & {
  question: (Omit<Question, "report"> & { report: Report }) | null;
};

export interface Tasks {
  odds: { given: Setup; gives: Odds };
  replay: { given: { setup: Setup; steps: SeededStep[] }; gives: Packed };
  practise: { given: { setup: Setup; chance: Chance }; gives: Packed };
  check: { given: readonly Link[]; gives: string[] };
  review: { given: string; gives: Review };
}

export interface Job<Task extends keyof Tasks = keyof Tasks> {
  task: Task;
  given: Tasks[Task]["given"];
  /** Those that the task needs. */
  rulebooks: readonly RulebookChange[];
}

/** An error loses its class on the way between threads, so those that are answers are sent as data. */
export type Answer<Result> =
  { result: Result } | { refusal: string; option: string | undefined } | { flaw: string; seq: number; tooOld: boolean };

const TASKS: { [Task in keyof Tasks]: (given: Tasks[Task]["given"], catalogue: Catalogue) => Tasks[Task]["gives"] } = {
  odds(setup, catalogue) {
    const work = oddsOf(restoreBattle(setup, catalogue));
    let step = work.next();
    while (!step.done) step = work.next();
    return step.value;
  },
  replay: ({ setup, steps }, catalogue) => pack(replay(restoreBattle(setup, catalogue), steps)),
  practise: ({ setup, chance }, catalogue) => pack(playPractice(restoreBattle(setup, catalogue), chance)),
  check: checkBattle,
  review: (text, catalogue) => languageOf(catalogue).review(text, takenIds(catalogue)),
};

export function perform<Task extends keyof Tasks>(
  { task, given, rulebooks }: Job<Task>,
  builtIn: Catalogue,
): Tasks[Task]["gives"] {
  return TASKS[task](given, { ...builtIn, rulebooks });
}

function pack({ question, ...played }: Played): Packed {
  return { ...played, question: question && { ...question, report: question.report() } };
}

export function unpack({ trail, rolls, outcome, question }: Packed): Played {
  if (question) return { trail, rolls, outcome: null, question: { ...question, report: () => question.report } };
  return { trail, rolls, outcome: outcome ?? {}, question };
}
