// The author's own tests: the rows of the table called "examples".

import { sum } from "../../engine/arithmetic.ts";
import { metered } from "../../engine/meter.ts";
import { playDictated } from "../../engine/practice.ts";
import { Refusal } from "../../engine/refusal.ts";
import type { Action, Battle, Options, Outcome, Ruleset } from "../../engine/ruleset.ts";
import { SIDES } from "../../engine/sides.ts";
import { grouped, listed, quoted } from "../../engine/words.ts";
import { parseCount } from "../../reading/count.ts";
import { parseFaces } from "../../reading/faces.ts";
import { declareBattle } from "../../reading/input.ts";
import { splitList } from "../../reading/lists.ts";
import { MOST } from "./limits.ts";
import { guess, type Line, mistake } from "./mistake.ts";
import type { Grid } from "./read/tables.ts";

const OWN_COLUMNS = ["action", "dice", "answers", "winner", "attacker-loses", "defender-loses"];

export interface Example {
  line: Line;
  action: Action;
  options: Options;
  /** Those that are not empty, by heading. */
  cells: ReadonlyMap<string, string>;
}

const dashed = (typed: string): string =>
  typed
    .normalize("NFC")
    .toLowerCase()
    .replace(/[\s._]/g, "-");
const unquoted = (typed: string): string => typed.replace(/^"(.*)"$/, "$1");

export function readExamples({ header, rows }: Grid, { actions }: Ruleset): Example[] {
  const known = [...new Set([...actions.flatMap(({ input }) => Object.keys(input.shape)), ...OWN_COLUMNS])];
  const headings = header.cells.map((cell) => dashed(unquoted(cell).replace(/\s+/g, " ")));
  const unknown = headings.find((heading) => !known.includes(heading));
  if (unknown !== undefined)
    throw mistake(header.line, `Examples have no column ${quoted(unknown)}${guess(unknown, known)}`);

  return rows.map(({ line, cells: typed }) => {
    const cells = new Map(
      headings.flatMap((heading, column) => (typed[column] ? [[heading, unquoted(typed[column])]] : [])),
    );
    const wanted = cells.get("action");
    const action = wanted === undefined ? actions[0] : actions.find(({ id }) => id === dashed(wanted));
    if (!action)
      throw mistake(
        line,
        `There is no action ${quoted(wanted ?? "")}${guess(
          wanted ?? "",
          actions.map(({ id }) => id),
        )}`,
      );
    const options = Object.fromEntries([...cells].filter(([heading]) => !OWN_COLUMNS.includes(heading)));
    return { line, action, options, cells };
  });
}

/** Refuses at the first that does not come out as its author says. `spend` is told of all the work that they do. */
export function runExamples(examples: readonly Example[], ruleset: Ruleset, spend: (work: number) => void): void {
  let spent = 0;
  const charge = (work: number): void => {
    spend(work);
    spent += work;
    if (spent > 2 * MOST.work)
      throw new Refusal(`Together the examples pass the limit of ${grouped(2 * MOST.work)} sums.`);
  };
  for (const example of examples) {
    try {
      charge(2000);
      check(
        example,
        declareBattle(
          ruleset,
          metered(example.action, () => charge),
          example.options,
        ),
      );
    } catch (error) {
      throw error instanceof Refusal ? mistake(example.line, `This example fails. ${error.message}`) : error;
    }
  }
}

function check({ cells }: Example, battle: Battle): void {
  const answers = splitList(cells.get("answers") ?? "").map((answer) => answer.toLowerCase().replaceAll(" ", "-"));
  const { outcome, question } = playDictated(battle, parseFaces(cells.get("dice") ?? ""), answers);
  if (!outcome) {
    const offered = listed(
      question.options.map(({ id }) => id),
      "or",
    );
    throw new Refusal(`It stops at ${quoted(question.prompt)}. Put ${offered} under "answers".`);
  }
  if (outcome.fault) throw new Refusal(`The rulebook breaks down on ${outcome.fault}`);
  const wrong = differences(cells, outcome);
  if (wrong.length > 0)
    throw new Refusal(
      `By these rules ${listed(wrong)}. Mend the rules or the example; /rulebook try shows the working.`,
    );
}

function differences(cells: Example["cells"], { winner, losses }: Outcome): string[] {
  const typed = cells.get("winner")?.toLowerCase();
  const expected = SIDES.find((side) => side === typed) ?? null;
  if (typed && !expected && !/^(draw|none|nobody|neither|null|-)$/.test(typed)) {
    throw new Refusal(`Under "winner" write attacker, defender or draw, not ${quoted(typed)}.`);
  }
  const wrongWinner = typed && expected !== winner ? [winner ? `the ${winner} wins` : "nobody wins"] : [];
  const wrongLosses = SIDES.flatMap((side) => {
    const [claimed, lost] = [cells.get(`${side}-loses`), sum(losses?.[side] ?? [])];
    return claimed === undefined || parseCount(claimed) === lost
      ? []
      : [`the ${side} loses ${grouped(lost)}, not ${claimed}`];
  });
  return [...wrongWinner, ...wrongLosses];
}
