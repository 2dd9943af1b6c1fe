// The author's own tests: the rows of the table called "examples".

import { sum } from "../../engine/arithmetic.ts";
import {
  type EveryTurn,
  type Goods,
  goodsOf,
  type Kept,
  type KeptValue,
  plusGoods,
  traitOf,
} from "../../engine/economy.ts";
import { unitsAmong } from "../../engine/holding.ts";
import { metered, meteredTurn } from "../../engine/meter.ts";
import { playTurn } from "../../engine/play.ts";
import { playDictated, withFaces } from "../../engine/practice.ts";
import { Refusal } from "../../engine/refusal.ts";
import type { Battle, Outcome, Ruleset } from "../../engine/ruleset.ts";
import { SIDES, type Side } from "../../engine/sides.ts";
import { grouped, listed, quoted } from "../../engine/words.ts";
import { parseCount } from "../../reading/count.ts";
import { parseFaces } from "../../reading/faces.ts";
import { parseAmounts, writeUnits } from "../../reading/holding.ts";
import { declareBattle } from "../../reading/input.ts";
import { splitList } from "../../reading/lists.ts";
import { MOST } from "./limits.ts";
import { guess, type Line, mistake } from "./mistake.ts";
import type { Grid } from "./read/tables.ts";

const OWN_COLUMNS = ["action", "dice", "answers", "winner", "attacker-loses", "defender-loses"];
const TURN_COLUMNS = ["nation", "places", "turn", "at-war", "nation-after"];
const EVERY_TURN = "every-turn";

/** Those that are not empty, by heading. */
type Cells = ReadonlyMap<string, string>;

export interface Example {
  line: Line;
  /** Plays it, and says how it differs from what its author expects. */
  differences(charge: (work: number) => void): string[];
}

const dashed = (typed: string): string =>
  typed
    .normalize("NFC")
    .toLowerCase()
    .replace(/[\s._]/g, "-");
const unquoted = (typed: string): string => typed.replace(/^"(.*)"$/, "$1");

export function readExamples({ header, rows }: Grid, ruleset: Ruleset): Example[] {
  const { actions, economy } = ruleset;
  const kept = economy?.kept ?? [];
  const options = actions.flatMap(({ input }) => Object.keys(input.shape));
  const afterBattle = economy
    ? [...SIDES.map((side) => `${side}-gains`), ...keptOptions(kept).map(({ option }) => `${option}-after`)]
    : [];
  const ofTurn = economy?.everyTurn ? [...TURN_COLUMNS, ...kept.flatMap(({ name }) => [name, `${name}-after`])] : [];
  const known = [...new Set([...options, ...OWN_COLUMNS, ...afterBattle, ...ofTurn])];
  const headings = header.cells.map((cell) => dashed(unquoted(cell).replace(/\s+/g, " ")));
  const unknown = headings.find((heading) => !known.includes(heading));
  if (unknown !== undefined)
    throw mistake(header.line, `Examples have no column ${quoted(unknown)}${guess(unknown, known)}`);

  return rows.map(({ line, cells: typed }): Example => {
    const cells = new Map(
      headings.flatMap((heading, column) => (typed[column] ? [[heading, unquoted(typed[column])]] : [])),
    );
    const wanted = cells.get("action");
    const everyTurn = economy?.everyTurn;
    if (everyTurn && (wanted === undefined ? !cells.has("attacker") : dashed(wanted) === EVERY_TURN)) {
      const stray = [...cells.keys()].find((heading) => !["action", "dice", ...ofTurn].includes(heading));
      if (stray) throw mistake(line, `An example of "every turn" has no ${quoted(stray)}. Leave that cell empty.`);
      return { line, differences: (charge) => turnDifferences(cells, meteredTurn(everyTurn, charge), ruleset) };
    }
    const action = wanted === undefined ? actions[0] : actions.find(({ id }) => id === dashed(wanted));
    if (!action) {
      const ids = actions.map(({ id }) => id);
      throw mistake(line, `There is no action ${quoted(wanted ?? "")}${guess(wanted ?? "", ids)}`);
    }
    const isOption = (heading: string): boolean =>
      !OWN_COLUMNS.includes(heading) && (options.includes(heading) || !afterBattle.includes(heading));
    const given = Object.fromEntries([...cells].filter(([heading]) => isOption(heading)));
    const expected = new Map([...cells].filter(([heading]) => !isOption(heading)));
    const battle = (charge: (work: number) => void): Battle =>
      declareBattle(
        ruleset,
        metered(action, () => charge),
        given,
      );
    return { line, differences: (charge) => battleDifferences(expected, battle(charge)) };
  });
}

/** Refuses at the first that does not come out as its author says. `spend` is told of all the work that they do. */
export function runExamples(examples: readonly Example[], spend: (work: number) => void): void {
  let spent = 0;
  const charge = (work: number): void => {
    spend(work);
    spent += work;
    if (spent > 2 * MOST.work)
      throw new Refusal(`Together the examples pass the limit of ${grouped(2 * MOST.work)} sums.`);
  };
  for (const { line, differences } of examples) {
    try {
      charge(2000);
      const wrong = differences(charge);
      if (wrong.length > 0)
        throw new Refusal(
          `By these rules ${listed(wrong)}. Mend the rules or the example; /rulebook try shows a battle's working.`,
        );
    } catch (error) {
      throw error instanceof Refusal ? mistake(line, `This example fails. ${error.message}`) : error;
    }
  }
}

function battleDifferences(cells: Cells, battle: Battle): string[] {
  const answers = splitList(cells.get("answers") ?? "").map((answer) => answer.toLowerCase().replaceAll(" ", "-"));
  const { outcome, question } = playDictated(battle, parseFaces(cells.get("dice") ?? ""), answers);
  if (!outcome) {
    const offered = question.options.map(({ id }) => id);
    throw new Refusal(`It stops at ${quoted(question.prompt)}. Put ${listed(offered, "or")} under "answers".`);
  }
  if (outcome.fault) throw new Refusal(`The rulebook breaks down on ${outcome.fault}`);
  return [...resultDifferences(cells, outcome), ...spoilsDifferences(cells, battle, outcome)];
}

function resultDifferences(cells: Cells, { winner, losses }: Outcome): string[] {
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

function keptOptions(kept: readonly Kept[]): { rule: Kept; side: Side | undefined; option: string }[] {
  return kept.flatMap((rule) =>
    (rule.on === "force" ? SIDES : [undefined]).map((side) => ({
      rule,
      side,
      option: side ? `${side}-${rule.name}` : rule.name,
    })),
  );
}

function spoilsDifferences(cells: Cells, { ruleset, action, input }: Battle, outcome: Outcome): string[] {
  const spoils = action.spoils?.(input, outcome);
  const wrongGains = SIDES.flatMap((side) => {
    const all = (spoils?.gains[side] ?? []).reduce((total, goods) => plusGoods(total, goods), {});
    const gained = Object.fromEntries(Object.entries(all).filter(([, count]) => count > 0));
    return wrongGoods(`the ${side} gains`, gained, cells.get(`${side}-gains`), ruleset);
  });
  const wrongValues = keptOptions(ruleset.economy?.kept ?? []).flatMap(({ rule, side, option }) => {
    const changed = spoils?.kept.find((change) => change.name === rule.name && change.side === side)?.to;
    return wrongValue(option, rule, changed ?? rule.read(input[option]?.toString()), cells);
  });
  return [...wrongGains, ...wrongValues];
}

function turnDifferences(cells: Cells, rule: EveryTurn, ruleset: Ruleset): string[] {
  const all = ruleset.economy?.kept ?? [];
  const keptOn = (on: Kept["on"]): Record<string, KeptValue> =>
    Object.fromEntries(
      all.flatMap((kept) =>
        kept.on === on ? [[kept.name, kept.read(cells.get(kept.name)) ?? cells.get(kept.name) ?? ""]] : [],
      ),
    );
  const input = {
    name: "Kest",
    turn: parseCount(cells.get("turn") ?? "1"),
    nations: 1,
    atWar: /^(yes|true)$/i.test(cells.get("at-war") ?? ""),
    holds: readGoods(cells.get("nation") ?? "0", ruleset),
    kept: keptOn("force"),
    places: [{ count: parseCount(cells.get("places") ?? "0"), kept: keptOn("place") }],
  };
  const { outcome, trail } = withFaces(parseFaces(cells.get("dice") ?? ""), (dice) => playTurn(rule, input, dice));
  if (outcome.fault) throw new Refusal(trail.at(-1)?.text ?? outcome.fault);
  const after = plusGoods(plusGoods(input.holds, outcome.gained), outcome.lost, -1);
  const values = new Map(Object.entries({ ...input.places[0]?.kept, ...input.kept, ...outcome.kept }));
  return [
    ...wrongGoods("the nation then has", after, cells.get("nation-after"), ruleset),
    ...all.flatMap((kept) => wrongValue(kept.name, kept, values.get(kept.name), cells)),
  ];
}

/** "1,000 troops, 5 gold", with or without a nation's name and a colon before it. */
function readGoods(typed: string, { units = [], economy }: Ruleset): Goods {
  if (/^(nothing|none|-)$/i.test(typed)) return {};
  const kinds = [...units, ...(economy?.borrowed ?? []).map((name) => ({ name }))];
  const amounts = parseAmounts(typed.replace(/^[^\d:]*:/, ""), kinds);
  const counts = Object.fromEntries(Object.entries(amounts.units).map(([kind, { count }]) => [kind, count]));
  return goodsOf({ troops: amounts.troops?.count ?? 0, units: counts });
}

function wrongGoods(what: string, actual: Goods, claimed: string | undefined, ruleset: Ruleset): string[] {
  if (claimed === undefined) return [];
  const difference = unitsAmong(plusGoods(actual, readGoods(claimed, ruleset), -1));
  return Object.keys(difference).length === 0 ? [] : [`${what} ${writeUnits(actual) || "nothing"}, not ${claimed}`];
}

function wrongValue(name: string, rule: Kept, actual: KeptValue | undefined, cells: Cells): string[] {
  const claimed = cells.get(`${name}-after`);
  return claimed === undefined || rule.read(claimed) === actual
    ? []
    : [`${name} ends at ${traitOf(actual ?? "")}, not ${claimed}`];
}
