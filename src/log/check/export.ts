import type { Catalogue } from "../../engine/catalogue.ts";
import { codeDigits, type Reference } from "../code.ts";
import { type Entry, entrySchema } from "../entry.ts";
import { type Part, readExport } from "../export-reader.ts";
import { createChecker, type Summary } from "./checker.ts";

const PROGRESS_EVERY = 1000;

export type Progress = (entries: number) => void | Promise<void>;

/** Throws a `Flaw` for a false log, and a `Refusal` for a file that is no log at all. */
export async function checkExport(parts: readonly Part[], catalogue: Catalogue, progress: Progress): Promise<Summary> {
  const checker = createChecker(catalogue);
  for await (const line of readExport(parts)) {
    const entries = checker.add(line).seq + 1;
    if (entries % PROGRESS_EVERY === 0) await progress(entries);
  }
  return checker.summary();
}

export interface Found {
  /** The entry with that code, or the last entry of the battle with that number. */
  entry: Entry;
  /** All the entries of its battle, if it has one. */
  battle: Entry[];
}

/** Reads a checked export again, since checking keeps no bodies. */
export async function lookUp(parts: readonly Part[], reference: Reference): Promise<Found | undefined> {
  if ("number" in reference) {
    const battle = await battleEntries(parts, reference.number);
    const entry = battle.at(-1);
    return entry && { entry, battle };
  }
  for await (const line of readExport(parts)) {
    const entry = entrySchema.parse(line);
    if (codeDigits(entry.hash) === reference.digits) return { entry, battle: await battleEntries(parts, entry.battle) };
  }
  return undefined;
}

async function battleEntries(parts: readonly Part[], number: number): Promise<Entry[]> {
  if (number === 0) return [];
  const entries = [];
  for await (const line of readExport(parts)) {
    const entry = entrySchema.parse(line);
    if (entry.battle === number) entries.push(entry);
  }
  return entries;
}
