// All that a thread can be asked to do. Each task takes and gives plain data.

import type { Chain } from "../../campaign/chain.ts";
import { type Passing, passTurns } from "../../campaign/economy/turn.ts";
import { type Drawing, png } from "../../charts/svg.ts";
import { type Catalogue, languageOf, withRulebooks } from "../../engine/catalogue.ts";
import { type Odds, oddsOf } from "../../engine/odds/index.ts";
import { type Chance, playPractice } from "../../engine/practice.ts";
import type { Reading } from "../../engine/refusal.ts";
import type { Review, RulebookChange } from "../../engine/rulebook.ts";
import type { TrailLine } from "../../engine/table.ts";
import { checkBattle, type Link } from "../../log/check/one-battle.ts";
import type { Setup, Signature } from "../../log/events.ts";
import { replay, restoreBattle, type SeededStep } from "../../log/history.ts";
import { type Income, workingOfIncome } from "../../log/income.ts";
import { drawStored, readMap } from "../../maps/tasks.ts";
import { decodeText } from "../../reading/decode.ts";
import { type Opened, openSpreadsheet } from "../../reading/sheets/open.ts";
import { rollTurn } from "../../turns/roll.ts";
import { type Packed, pack } from "./packing.ts";

export interface Tasks {
  odds: { given: Setup; gives: Odds };
  replay: { given: { setup: Setup; steps: SeededStep[] }; gives: Packed };
  practise: { given: { setup: Setup; chance: Chance }; gives: Packed };
  check: { given: readonly Link[]; gives: string[] };
  turn: { given: Pick<Chain, "game" | "secret"> & { signature: Signature }; gives: Pick<Chain, "added" | "secret"> };
  economy: { given: Pick<Chain, "game" | "secret"> & { passing: Passing }; gives: Pick<Chain, "added" | "secret"> };
  income: { given: Income; gives: Map<number, TrailLine[]> };
  review: { given: string; gives: Review };
  picture: { given: Drawing; gives: Uint8Array };
  readMap: { given: Parameters<typeof readMap>[0]; gives: Awaited<ReturnType<typeof readMap>> };
  map: { given: Parameters<typeof drawStored>[0]; gives: Awaited<ReturnType<typeof drawStored>> };
  text: { given: Uint8Array; gives: string };
  spreadsheet: { given: { bytes: Uint8Array; sheet: string | undefined }; gives: Opened };
  lookup: { given: { key: string; text: string }; gives: string };
}

export interface Job<Task extends keyof Tasks = keyof Tasks> {
  task: Task;
  given: Tasks[Task]["given"];
  /** Those that the task needs. */
  rulebooks?: readonly RulebookChange[];
}

/** An error loses its class on the way between threads, so those that are answers are sent as data. */
export type ThreadAnswer<Result> =
  | { result: Result }
  | { refusal: string; option: string | undefined }
  | { question: string; readings: readonly Reading[] }
  | { flaw: string; plainly: string; seq: number; tooOld: boolean };

type Gives<Task extends keyof Tasks> = Tasks[Task]["gives"] | Promise<Tasks[Task]["gives"]>;

const TASKS: { [Task in keyof Tasks]: (given: Tasks[Task]["given"], catalogue: Catalogue) => Gives<Task> } = {
  odds(setup, catalogue) {
    const work = oddsOf(restoreBattle(setup, catalogue));
    let step = work.next();
    while (!step.done) step = work.next();
    return step.value;
  },
  replay: ({ setup, steps }, catalogue) => pack(replay(restoreBattle(setup, catalogue), steps)),
  practise: ({ setup, chance }, catalogue) => pack(playPractice(restoreBattle(setup, catalogue), chance)),
  check: checkBattle,
  turn({ game, secret, signature }, builtIn) {
    const chain: Chain = { game, secret, added: [] };
    rollTurn(chain, withRulebooks(builtIn, game.rulebooks), signature);
    return { added: chain.added, secret: chain.secret };
  },
  economy({ game, secret, passing }, builtIn) {
    const chain: Chain = { game, secret, added: [] };
    passTurns(chain, withRulebooks(builtIn, game.rulebooks), passing);
    return { added: chain.added, secret: chain.secret };
  },
  income: (income, catalogue) => workingOfIncome(income, catalogue),
  review: (text, catalogue) =>
    languageOf(catalogue).review(text, withRulebooks(catalogue, catalogue.rulebooks).rulesets),
  picture: ({ height, parts }) => png(height, parts),
  readMap,
  map: drawStored,
  text: decodeText,
  spreadsheet: ({ bytes, sheet }) => openSpreadsheet(bytes, sheet),
  lookup: ({ key, text }, { settings }) => settings.find((setting) => setting.key === key)?.tidy(text) ?? text,
};

export function perform<Task extends keyof Tasks>(
  { task, given, rulebooks = [] }: Job<Task>,
  builtIn: Catalogue,
): Gives<Task> {
  return TASKS[task](given, { ...builtIn, rulebooks });
}
