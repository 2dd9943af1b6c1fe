import type { Formula, FormulaOf } from "../read/formula.ts";
import type { Finder } from "../run/cells.ts";
import { type Fight, LONGEST_NOTE } from "../run/fight.ts";
import { type Value, written } from "../run/values.ts";

/** A formula, compiled. */
export interface Term {
  run(fight: Fight): Value;
  /** The formula with its values filled in. It is right only just after `run`. */
  show(fight: Fight): string;
}

/** Shown as its label and then what it came to, as in "d20 14". `slot` is its own in `Fight.seen`. */
export function labelled(slot: number, label: (fight: Fight) => string, run: Term["run"]): Term {
  return {
    run(fight) {
      const value = run(fight);
      fight.seen[slot] = value;
      return value;
    },
    show: (fight) => `${label(fight)} ${written(fight.seen[slot] ?? 0)}`,
  };
}

/** Stops at the length to which a line of working is cut anyway. */
export function showAll(terms: readonly Term[], fight: Fight, between: (index: number) => string): string {
  let text = "";
  for (const [index, term] of terms.entries()) {
    if (text.length > LONGEST_NOTE) break;
    text += index === 0 ? term.show(fight) : `${between(index)}${term.show(fight)}`;
  }
  return text;
}

export type Compile = (formula: Formula) => Term;
export type Call = FormulaOf<"call">;

/** For a part that the function's definition requires. */
export function partOf({ parts, name }: Call, index: number): Formula {
  const part = parts[index];
  if (!part) throw new Error(`${name.key} has no part ${index}`);
  return part;
}

/** A table, compiled. Its columns count from the first heading, so the first column of values is 1. */
export interface Sheet {
  row: Finder;
  column: Finder;
  cell(fight: Fight, row: number, column: number): Value;
  /** Whether any cell there is dice. A row or column that is not known beforehand may be any. */
  rolls(row: number | undefined, column: number | undefined): boolean;
}
