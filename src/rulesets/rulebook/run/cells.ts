// Finding a row or a column of a table.
import { quoted } from "../../../engine/words.ts";
import { Fault, guess } from "../mistake.ts";
import type { Cell } from "../read/cells.ts";
import type { Lookup } from "../read/tables.ts";
import { compare, type Exact } from "./exact.ts";
import { numberOf, type Value, Words, written } from "./values.ts";

/** Gives an index among the keys, or among the headings after the first. */
export type Finder = (wanted: Value) => number;

export function finderOf(table: Lookup, what: "row" | "column", labels: readonly Cell[]): Finder {
  const byWords = new Map(labels.map(({ words }, index) => [words.key, index]));
  const numbered = labels.flatMap(({ words: { number } }, index) => (number === undefined ? [] : [{ number, index }]));
  const missing = (wanted: string): Fault =>
    new Fault(() => {
      const known = labels.map(({ words }) => words.text);
      return `The table ${quoted(table.name.typed)} has no ${what} ${quoted(wanted)}${guess(wanted, known)}`;
    });

  /** The last that the number reaches, or else the first. */
  const reachedBy = (wanted: Exact): number => {
    let reached = 0;
    for (let low = 0, high = numbered.length; low < high; ) {
      const middle = (low + high) >> 1;
      const { number = 0, index = 0 } = numbered[middle] ?? {};
      if (compare(wanted, number) < 0) high = middle;
      else [low, reached] = [middle + 1, index];
    }
    return reached;
  };

  return (wanted) => {
    const named = wanted instanceof Words || typeof wanted === "boolean";
    const index = named ? byWords.get(wanted instanceof Words ? wanted.key : written(wanted)) : undefined;
    if (index !== undefined) return index;
    if (numbered.length === 0 || (wanted instanceof Words && wanted.number === undefined))
      throw missing(written(wanted));
    return reachedBy(numberOf(wanted));
  };
}
