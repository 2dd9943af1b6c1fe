import { quoted } from "../../../engine/words.ts";
import { mistake } from "../mistake.ts";
import type { Lookup } from "../read/tables.ts";
import { keyOf } from "../run/values.ts";

/** The kinds of unit in a game's `units` table. */
export interface Kinds {
  table: Lookup;
  /** Spelt as in the table. */
  names: string[];
  /** In lower case, as a force and the ledger hold them. */
  keys: string[];
  /** The index of each heading, by its `looseKey`. */
  columns: ReadonlyMap<string, number>;
  /** Whether a kind has this very name. */
  has(typed: string): boolean;
  /** The row of a kind, typed in the singular or the plural. */
  find(typed: string): number | undefined;
}

// biome-ignore format: the plural's ending, then the singular's
const ENDINGS = [["s", ""], ["es", ""], ["ies", "y"], ["men", "man"], ["ves", "f"], ["ves", "fe"], ["i", "us"]] as const;

/** Without case, and with `_` and `-` as spaces. */
export function looseKey(typed: string): string {
  return keyOf(typed.replace(/[_-]/g, " "));
}

/** Each word could be the one that counts, as in "men at arms" and "heavy tanks". */
function otherForms(key: string): string[] {
  const words = key.split(" ");
  return words
    .slice(0, 6)
    .flatMap((word, index) =>
      ENDINGS.flatMap(([many, one]) => [
        ...(word.endsWith(many) ? [word.slice(0, -many.length) + one] : []),
        ...(word.endsWith(one) ? [word.slice(0, word.length - one.length) + many] : []),
      ]).map((form) => words.with(index, form).join(" ")),
    );
}

/** The one of `names` that a word means, in the singular or the plural. */
export function findAmong(names: readonly string[], typed: string): string | undefined {
  const key = looseKey(typed);
  return [key, ...otherForms(key)].flatMap((form) => names.find((name) => looseKey(name) === form) ?? [])[0];
}

export function kindsOf(table: Lookup): Kinds {
  const rows = new Map<string, number>();
  for (const [row, { line, words }] of table.keys.entries()) {
    if (/[,;:]/.test(words.text) || !/\p{L}/u.test(words.text) || words.text.length > 40) {
      throw mistake(line, `${quoted(words.text)} cannot be a kind of unit. Use up to 40 letters, with no , ; or :`);
    }
    if (rows.has(looseKey(words.text))) throw mistake(line, `This table has ${quoted(words.text)} twice. Rename one.`);
    rows.set(looseKey(words.text), row);
  }
  return {
    table,
    names: table.keys.map(({ words }) => words.text),
    keys: table.keys.map(({ words }) => words.text.toLowerCase()),
    columns: new Map(table.headings.map(({ words }, column) => [looseKey(words.text), column])),
    has: (typed) => rows.has(looseKey(typed)),
    find(typed) {
      const key = looseKey(typed);
      return rows.get(key) ?? otherForms(key).flatMap((form) => rows.get(form) ?? [])[0];
    },
  };
}
