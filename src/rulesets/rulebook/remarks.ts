// What is allowed in a rulebook, but is probably not what its author meant.
import type { Ruleset } from "../../engine/ruleset.ts";
import { SIDES } from "../../engine/sides.ts";
import { quoted } from "../../engine/words.ts";
import type { Compiled } from "./compile/book.ts";
import type { Scope } from "./compile/scope.ts";
import type { Line } from "./mistake.ts";
import type { Cell } from "./read/cells.ts";
import { isOddsWithDash, type Lookup } from "./read/tables.ts";

const MAX_ON_STEPS = 5;
const RANGE = /^\d+ ?(?:[-–]|to) ?\d+$/;

/** As on a table of results: "D2", "D1/2" or "1/D2". */
const RESULT_CODE = /^d\d$|(?<!\d)D\d|\//;

const remark = ({ number }: Line, text: string): string => `Line ${number}: ${text}`;

export function remarksOn(compiled: Compiled, others: readonly Ruleset[]): string[] {
  const { scopes, book } = compiled;
  const tables = [...book.tables.values()];
  const steps = scopes
    .flatMap(({ remarks }) => remarks)
    .slice(0, MAX_ON_STEPS)
    .map(({ line, text }) => remark(line, text()));
  return [
    ...new Set([
      ...scopes.filter(({ isTurn }) => !isTurn).flatMap(neverWins),
      ...secondEconomy(compiled.ruleset, others),
      ...unusedInputs(scopes),
      ...unusedValues(compiled),
      ...tables.flatMap(misreadCells),
      ...steps,
    ]),
  ];
}

function neverWins({ mayWin, book }: Scope, index: number): string[] {
  const where = book.actions.length > 1 ? ` in ${quoted(book.actions[index]?.id ?? "")}` : "";
  const canWin = (side: (typeof SIDES)[number]): boolean => mayWin.has(side) || mayWin.has("loser");
  return SIDES.filter((side) => !canWin(side)).map(
    (side) => `The ${side} can never win${where}: no line says "${side} wins".`,
  );
}

/** One that is shared by several actions, or by both sides, need only be used once. */
function unusedInputs(scopes: readonly Scope[]): string[] {
  const inputs = scopes
    .flatMap((scope) => scope.variables())
    .flatMap(({ input, ...rest }) => (input ? [{ input, ...rest }] : []));
  const used = new Set(inputs.filter(({ isRead }) => isRead).map(({ input }) => input));
  return inputs
    .filter(({ input }) => !used.has(input))
    .map(({ input, name }) => remark(input, `The input ${quoted(name.typed)} is never used, so it changes nothing.`));
}

function secondEconomy({ id, economy }: Ruleset, others: readonly Ruleset[]): string[] {
  return others.flatMap((other) => {
    const kinds = other.id === id ? [] : (other.economy?.everyTurn?.kinds ?? []);
    const shared = economy?.everyTurn?.kinds.find((kind) => kinds.includes(kind) && economy.resources.includes(kind));
    return shared
      ? `${other.name} also runs every turn, and uses ${shared} too. Both will run, unless you use /rulebook remove name:${other.id}`
      : [];
  });
}

function unusedValues({ scopes, kept }: Compiled): string[] {
  const used = new Set(
    scopes.flatMap((scope) => scope.variables()).flatMap((variable) => (variable.isRead ? [variable.kept] : [])),
  );
  return kept
    .filter((rule) => !used.has(rule))
    .map(({ declared: { line, name } }) =>
      remark(line, `The kept value ${quoted(name.typed)} is never read, so it changes nothing.`),
    );
}

function misreadCells({ headings, keys, cells }: Lookup): string[] {
  const values = cells.flatMap((row) => row.slice(1));
  const hasWords = values.some(
    ({ words, formula }) => formula.type === "value" && words.number === undefined && words.text !== "",
  );
  const first = (among: readonly Cell[], test: (cell: Cell) => boolean, fix: (cell: string) => string): string[] =>
    among
      .filter(test)
      .slice(0, 1)
      .map(({ line, words }) => remark(line, fix(words.text)));
  const isRange = ({ words }: Cell): boolean => words.number !== undefined && RANGE.test(words.text);
  const asOdds = (cell: string): string =>
    `${quoted(cell)} is read as a range that starts at ${Number.parseInt(cell, 10)}. If it is odds, write ${cell.replace(/\D+/, ":")}.`;

  const labels = [headings.slice(1), keys].flatMap((among) => {
    const looksLikeOdds = among.some((cell) => isOddsWithDash(cell) || /\d:\d/.test(cell.words.text));
    const isNumbered = among.some(({ words }) => words.number !== undefined);
    return [
      ...first(among, (cell) => looksLikeOdds && isRange(cell), asOdds),
      ...first(
        among.slice(1),
        ({ words }) => isNumbered && words.number === undefined && /\d/.test(words.text),
        (cell) => `${quoted(cell)} is read as words, so no number finds it. Write a number, like 4, 4-6 or 4+.`,
      ),
    ];
  });
  return [
    ...labels,
    ...first(values, isRange, asOdds),
    ...first(
      values,
      ({ words, formula }) =>
        formula.type !== "value" && (/\bd1\b/i.test(words.text) || (hasWords && RESULT_CODE.test(words.text))),
      (cell) => `${cell} is read as a die, and rolled. To keep it a word, write it in quotation marks: "${cell}".`,
    ),
    ...first(
      values,
      ({ words }) => words.number === undefined && /^[+-]?\d+,\d{1,2} ?%?$/.test(words.text),
      (cell) => `${quoted(cell)} is read as words. Write decimals with a point: ${cell.replace(",", ".")}`,
    ),
  ];
}
