// The functions that read a table: lookup, sum, product and units.
import { quoted } from "../../../engine/words.ts";
import { Fault } from "../mistake.ts";
import { findTable } from "../read/book.ts";
import type { Cell } from "../read/cells.ts";
import type { Formula, FormulaOf } from "../read/formula.ts";
import type { Lookup } from "../read/tables.ts";
import { type Finder, finderOf } from "../run/cells.ts";
import { type Exact, plus, times, whole } from "../run/exact.ts";
import type { Fight } from "../run/fight.ts";
import { numberOf, Words, written } from "../run/values.ts";
import { looseKey } from "./kinds.ts";
import { counterOf, variableOf } from "./names.ts";
import type { Scope } from "./scope.ts";
import { type Call, labelled, partOf, type Sheet, showAll, type Term } from "./term.ts";

const WORK_OF_A_LOOKUP = 20;
const NOTHING = new Words("");

function sheetOf(table: Lookup, scope: Scope): Sheet {
  const known = scope.sheets.get(table);
  if (known) return known;
  const isDice = (cell: Cell | undefined): boolean => cell !== undefined && cell.formula.type !== "value";
  const compileDice = (cell: Cell): Term | undefined => (isDice(cell) ? scope.compile(cell.formula) : undefined);
  const terms = scope.apart(() => table.cells.map((row) => row.map(compileDice)));
  const diceRows = table.cells.map((row) => row.some(isDice));
  const diceColumns = new Set(
    table.cells.flatMap((row) => row.flatMap((cell, column) => (isDice(cell) ? column : []))),
  );
  const valueColumn = finderOf(table, "column", table.headings.slice(1));
  const sheet: Sheet = {
    row: finderOf(table, "row", table.keys),
    column: (wanted) => valueColumn(wanted) + 1,
    cell(fight, row, column) {
      const { formula, words } = table.cells[row]?.[column] ?? {};
      if (formula?.type === "value") return formula.value;
      fight.work(words?.text.length ?? 0);
      return terms[row]?.[column]?.run(fight) ?? NOTHING;
    },
    rolls(row, column) {
      if (row === undefined) return column === undefined ? diceColumns.size > 0 : diceColumns.has(column);
      return column === undefined ? diceRows[row] === true : isDice(table.cells[row]?.[column]);
    },
  };
  scope.sheets.set(table, sheet);
  return sheet;
}

/** A row or column that is written out is found at once, so that a slip in it is seen when the rulebook is added. */
function fixed(formula: Formula | undefined, find: Finder): number | undefined {
  return formula?.type === "value" ? find(formula.value) : undefined;
}

function needValues({ name, headings }: Lookup): void {
  if (headings.length < 2)
    throw new Fault(`The table ${quoted(name.typed)} has only one column. Add one with the values.`);
}

export function compileLookup(call: Call, scope: Scope): Term {
  const [first, , third, fourth] = call.parts;
  if (first?.type !== "name" || first.whose) {
    throw new Fault(
      "The first part of lookup(…) is a table's name, with no quotation marks, like: lookup(ground, terrain)",
    );
  }
  const table = findTable(scope.book.tables, first.name, scope.line);
  needValues(table);
  const sheet = sheetOf(table, scope);
  const row = scope.compile(partOf(call, 1));
  const [column, shift] = [third && scope.compile(third), fourth && scope.compile(fourth)];
  const knownColumn = third ? fixed(third, sheet.column) : 1;
  if (sheet.rolls(fixed(call.parts[1], sheet.row), shift ? undefined : knownColumn)) scope.rollsDice();
  scope.terms += WORK_OF_A_LOOKUP;

  const slot = scope.slot();
  const terms = [row, column ?? [], shift ?? []].flat();
  const label = (fight: Fight): string => {
    const isWorkedOut = shift || knownColumn === undefined;
    const heading = isWorkedOut ? `: column ${table.headings[Number(fight.seen[slot])]?.words.text}` : "";
    return `${first.name.typed}(${showAll(terms, fight, () => ", ")}${heading})`;
  };
  return labelled(scope.slot(), label, (fight) => {
    const down = sheet.row(row.run(fight));
    const unshifted = column ? sheet.column(column.run(fight)) : 1;
    const by = shift ? whole(numberOf(shift.run(fight)), "A shift") : 0;
    const across = Math.min(Math.max(unshifted + by, 1), table.headings.length - 1);
    fight.seen[slot] = across;
    return sheet.cell(fight, down, across);
  });
}

export function compileListTotal(call: Call, scope: Scope): Term {
  const [first, second] = call.parts;
  const list = scope.compile(partOf(call, 0));
  const table = first?.type === "name" ? variableOf(first, scope)?.listOf : undefined;
  const { key } = call.name;
  if (!table)
    throw new Fault(`${key}(…) goes over the rows chosen in an "any of" input. For other numbers, write + or *.`);
  needValues(table);
  const sheet = sheetOf(table, scope);
  const column = second && scope.compile(second);
  if (sheet.rolls(undefined, second ? fixed(second, sheet.column) : 1)) scope.rollsDice();

  const [apply, none] = key === "sum" ? [plus, 0] : [times, 1];
  return labelled(
    scope.slot(),
    (fight) => `${key}(${list.show(fight)})`,
    (fight) => {
      const chosen = list.run(fight);
      if (!Array.isArray(chosen)) throw new Fault(`${key}(…) needs a list, but was given ${quoted(written(chosen))}.`);
      const across = column ? sheet.column(column.run(fight)) : 1;
      fight.work(chosen.length * 5);
      return chosen.reduce<Exact>(
        (total, row) => fight.sum(apply, total, numberOf(sheet.cell(fight, sheet.row(row), across))),
        none,
      );
    },
  );
}

export function compileUnits(call: Call, scope: Scope): Term {
  const { kinds, side, terms } = scope;
  if (!kinds) throw new Fault('units(…) needs kinds of unit. Add a table of them, and a line such as "units army".');
  if (!side)
    throw new Fault('units(…) works only in a line that begins with "each", like: each power = units(number * attack)');
  if (scope.inUnits) throw new Fault("units(…) cannot go inside units(…). Give the inner one a name, on a line above.");
  scope.inUnits = true;
  const each = scope.compile(partOf(call, 0));
  scope.inUnits = false;
  const work = scope.terms - terms;
  const count = counterOf(side, scope);

  return labelled(
    scope.slot(),
    () => call.typed,
    (fight) => {
      let total: Exact = 0;
      for (fight.kind = 0; fight.kind < kinds.names.length; fight.kind++) {
        if (count(fight.kind, fight) === 0) continue;
        fight.work(work);
        total = fight.sum(plus, total, numberOf(each.run(fight)));
      }
      return total;
    },
  );
}

/** Inside `units(…)`, `number` and the table's headings outrank other names. */
export function compileHeading({ whose, name }: FormulaOf<"name">, scope: Scope): Term | undefined {
  const { kinds, side } = scope;
  if (!scope.inUnits || whose || !kinds || !side) return undefined;
  const show = (): string => name.typed;
  const count = counterOf(side, scope);
  if (name.key === "number") return { run: (fight) => count(fight.kind, fight), show };
  const column = kinds.columns.get(looseKey(name.key));
  if (column === undefined) return undefined;
  const sheet = sheetOf(kinds.table, scope);
  if (sheet.rolls(undefined, column)) scope.rollsDice();
  return { run: (fight) => sheet.cell(fight, fight.kind, column), show };
}
