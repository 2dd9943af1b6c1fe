// What is wrong with a new rulebook although it compiles, and what is probably not what its author meant.
import { SIDES } from "../../engine/sides.ts";
import { quoted } from "../../engine/words.ts";
import type { Scope } from "./compile/scope.ts";
import { type Line, mistake } from "./mistake.ts";
import type { Cell } from "./read/cells.ts";
import { isOddsWithDash, type Lookup } from "./read/tables.ts";

const MOST_ON_STEPS = 5;
const RANGE = /^\d+ ?(?:[-–]|to) ?\d+$/;

const FIGURE = /-?\d[\d,.:]*%?/;
const AT_LEAST = /^(≥|>=|=>|at least|from|min(imum)?|plus|(or|and|&) (more|over|above|higher|greater|better|up))$/;
const ABOVE = /^(>|over|above|(more|greater|higher|better) than)$/;
const AT_MOST =
  /^(≤|<=?|=<|at most|up to|under|below|(less|fewer) than|(or|and|&) (less|fewer|under|below|lower|worse))$/;
/** As on a table of results: "D2", "D1/2" or "1/D2". */
const RESULT_CODE = /^d\d$|(?<!\d)D\d|\//;

const remark = ({ number }: Line, text: string): string => `Line ${number}: ${text}`;

/** Refuses a text that would give wrong results. Only a new one comes here, so a stored one keeps its meaning. */
export function refuseObjections(scopes: readonly Scope[]): void {
  const chosenFrom = scopes
    .flatMap((scope) => scope.variables())
    .flatMap(({ choices, listOf }) => choices ?? listOf?.keys.map(({ words }) => words) ?? []);
  const isChosen = new Set(chosenFrom.map(({ key }) => key));
  const labels = [...(scopes[0]?.book.tables.values() ?? [])].flatMap(({ headings, keys }) => [
    headings.slice(1),
    keys,
  ]);
  const [first] = [
    ...labels.flatMap((among) => unreachable(among, isChosen)),
    ...scopes.flatMap(({ objections }) => objections),
  ];
  if (first) throw mistake(first.line, first.text);
}

/** Keys or headings that stand for numbers and are read as words, such as "6 or more". */
function unreachable(labels: readonly Cell[], isChosen: ReadonlySet<string>): Scope["objections"] {
  const isNumbered = labels.some(({ words }) => words.number !== undefined);
  return labels.flatMap(({ line, words: { text, key, number }, formula }, index) => {
    const [figure] = FIGURE.exec(text) ?? [];
    const isQuoted = formula.type === "value" && formula.typed.startsWith('"');
    if (!figure || number !== undefined || isQuoted || isChosen.has(key)) return [];
    const rest = key.replace(figure, "").trim();
    const why = `${quoted(text)} is read as words, so no number ever finds it.`;
    if (AT_LEAST.test(rest)) return [{ line, text: `${why} Write ${figure}+` }];
    if (ABOVE.test(rest)) {
      const next = /^-?\d+$/.test(figure)
        ? `${Number(figure) + 1}+`
        : `${figure}+, or a little more to leave ${figure} itself out`;
      return [{ line, text: `${why} Write the number at which it starts, like ${next}` }];
    }
    // The first is found by any number that reaches no other, whatever it says.
    if (index === 0 || !(AT_MOST.test(rest) || (isNumbered && text.startsWith(figure)))) return [];
    return [
      {
        line,
        text: `${why} Write the number at which it starts, like 4, 4-6, 4+ or 1:2. If it is a name, write "${text}" with the quotation marks.`,
      },
    ];
  });
}

export function remarksOn(scopes: readonly Scope[]): string[] {
  const tables = [...(scopes[0]?.book.tables.values() ?? [])];
  const steps = scopes
    .flatMap(({ remarks }) => remarks)
    .slice(0, MOST_ON_STEPS)
    .map(({ line, text }) => remark(line, text()));
  return [
    ...new Set([...scopes.flatMap(neverWins), ...unusedInputs(scopes), ...tables.flatMap(misreadCells), ...steps]),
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
