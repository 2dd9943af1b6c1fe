import { type Entry, type Logged, readEntry } from "./entry.ts";

// A step can hold millions of dice. Whatever does not check them handles them as the text that they are in its body.

// Inside a JSON string these quotation marks would be escaped, so nothing that a member typed can pass for this.
const BEGINS = '"rolls":[{"sides":';
const ENDS = "]}]";

/** A body as JSON, with `rolls` already written. */
export function withDice(body: object, rolls: string): string {
  return `${JSON.stringify({ ...body, rolls: undefined }).slice(0, -1)},"rolls":${rolls}}`;
}

/** A body's `rolls` as they are written, name and all, or "" if it has none. */
function diceIn(body: string): string {
  const start = body.indexOf(BEGINS);
  return start < 0 ? "" : body.slice(start, body.indexOf(ENDS, start) + ENDS.length);
}

function withoutDice(body: string): string {
  const start = body.indexOf(BEGINS);
  return start < 0 ? body : `${body.slice(0, start)}"rolls":[]${body.slice(start + diceIn(body).length)}`;
}

/** Reads an entry with its `rolls` empty. */
export function readWithoutDice(entry: Entry): Logged {
  return readEntry({ ...entry, body: withoutDice(entry.body ?? "") });
}

/** The same without validating it, for an entry that Umpire wrote itself or has checked. */
export function readOwnEntry(entry: Entry): Logged {
  return { ...entry, body: JSON.parse(withoutDice(entry.body ?? "")) } as Logged;
}
