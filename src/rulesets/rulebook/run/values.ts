import { sum } from "../../../engine/arithmetic.ts";
import { quoted } from "../../../engine/words.ts";
import { nameKey } from "../../../reading/names.ts";
import { Fault } from "../mistake.ts";
import { compare, type Exact, figure } from "./exact.ts";

/** Without case. Most words are plain, and need none of the care that a name in another script does. */
export function keyOf(text: string): string {
  return /^[!-~]*$/.test(text) ? text.toLowerCase() : nameKey(text);
}

/** Text, which compares by its key. A choice such as "3" counts as its number too. */
export class Words {
  readonly text: string;
  readonly key: string;
  readonly number: Exact | undefined;

  constructor(text: string, number?: Exact) {
    this.text = text;
    this.key = keyOf(text);
    this.number = number;
  }
}

/** Dice that have been rolled, without any that were dropped. */
export class Rolled {
  readonly faces: readonly number[];
  readonly total: number;
  #rising: Int32Array | undefined;

  constructor(faces: readonly number[]) {
    this.faces = faces;
    this.total = sum(faces);
  }

  get rising(): Int32Array {
    this.#rising ??= Int32Array.from(this.faces).sort();
    return this.#rising;
  }
}

/** The rows chosen in an `any of` input. */
export type Chosen = Words[];

export type Value = Exact | boolean | Words | Rolled | Chosen;

export function numberOf(value: Value): Exact {
  if (typeof value === "number") return value;
  if (typeof value === "boolean") return Number(value);
  if (value instanceof Rolled) return value.total;
  if (Array.isArray(value)) throw new Fault("A list is not a number. Put sum(…) or product(…) around it.");
  if (!(value instanceof Words)) return value;
  if (value.number !== undefined) return value.number;
  if (value.text === "") throw new Fault("A number is needed here, but the table's cell is empty. Put 0 in it.");
  throw new Fault(`A number is needed here, but ${quoted(value.text)} is text. Test it with =, or use it in a lookup.`);
}

export function isYes(value: Value): boolean {
  return typeof value === "boolean" ? value : numberOf(value) !== 0;
}

/** A table may mix numbers with words, so a number is simply unlike any text. */
export function isSame(a: Value, b: Value): boolean {
  const isText = (value: Value): boolean => value instanceof Words && value.number === undefined;
  if (isText(a) || isText(b)) return a instanceof Words && b instanceof Words && a.key === b.key;
  return compare(numberOf(a), numberOf(b)) === 0;
}

export function written(value: Value): string {
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (Array.isArray(value)) return value.map(written).join(", ") || "none";
  return value instanceof Words ? value.text : figure(numberOf(value));
}
