import { Refusal } from "../engine/refusal.ts";
import { grouped } from "../engine/words.ts";
import { hash } from "../rng/hash.ts";
import { type Entry, FORMAT, hashOf } from "./entry.ts";
import { readWithoutDice } from "./written-dice.ts";

/** In characters, as a line of an export. It is several times the longest step, so no roll is ever refused for it. */
const MAX_ENTRY = 50_000_000;

/** Every new entry is made here. One that could not be read back would spoil each later backup, so it is never made. */
export function hashEntry(fields: Omit<Entry, "format" | "body" | "digest" | "hash"> & { body: string }): Entry {
  const { server, seq, prev, next, kind, battle, hidden, body } = fields;
  const unsealed = { server, seq, prev, next, kind, battle, hidden, body, digest: hash(body) };
  const entry: Entry = { format: FORMAT, ...unsealed, hash: hashOf(unsealed) };
  const { length } = JSON.stringify(entry);
  if (length >= MAX_ENTRY) {
    throw new Refusal(
      `That is too large to record: it takes ${grouped(length)} characters, and one entry of the log holds ${grouped(MAX_ENTRY)}. Nothing was changed. Do it in parts, such as a file for each half of the nations.`,
    );
  }
  // Throws if the body does not fit its kind.
  readWithoutDice(entry);
  return entry;
}
