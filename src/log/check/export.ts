import type { Catalogue } from "../../engine/catalogue.ts";
import type { RulebookChange } from "../../engine/rulebook.ts";
import { codeDigits, type Reference } from "../code.ts";
import type { Envelope } from "../entry.ts";
import { type Entry, entrySchema, envelopeSchema, readEntry } from "../entry.ts";
import { type Part, readExport } from "../export-reader.ts";
import { createChecker, type Summary } from "./checker.ts";
import { demand, TooOld } from "./flaw.ts";
import { checkHashes } from "./seal.ts";
import { newerEntry } from "./shape.ts";

const PROGRESS_EVERY = 1000;

export type Progress = (entries: number) => void | Promise<void>;

/** Throws a `Flaw` for a false log, and a `Refusal` for a file that is no log at all. */
export async function checkExport(parts: readonly Part[], catalogue: Catalogue, progress: Progress): Promise<Summary> {
  const checker = createChecker(catalogue);
  try {
    for await (const line of readExport(parts)) {
      const entries = checker.add(line).seq + 1;
      if (entries % PROGRESS_EVERY === 0) await progress(entries);
    }
  } catch (error) {
    if (error instanceof TooOld) await checkAllHashes(parts, progress);
    throw error;
  }
  return checker.summary();
}

/** Otherwise one unknown entry would turn any forgery into a polite request to upgrade. */
async function checkAllHashes(parts: readonly Part[], progress: Progress): Promise<void> {
  let previous: Envelope | undefined;
  for await (const line of readExport(parts)) {
    const entry = envelopeSchema.safeParse(line).data;
    if (!entry && newerEntry.safeParse(line).success) return;
    demand(entry, { seq: (previous?.seq ?? -1) + 1 }, "It is not a log entry.");
    checkHashes(entry, previous);
    if ((entry.seq + 1) % PROGRESS_EVERY === 0) await progress(entry.seq + 1);
    previous = entry;
  }
}

export interface Found {
  /** The entry with that code, or the last entry of the battle with that number. */
  entry: Entry;
  /** All the entries of its battle, if it has one. */
  battle: Entry[];
  /** Those that its battle may name. */
  rulebooks: RulebookChange[];
}

/** Reads a checked export again, since checking keeps no bodies. */
export async function lookUp(parts: readonly Part[], reference: Reference): Promise<Found | undefined> {
  if ("number" in reference) {
    const found = await battleIn(parts, reference.number);
    const entry = found.battle.at(-1);
    return entry && { entry, ...found };
  }
  for await (const line of readExport(parts)) {
    const entry = entrySchema.parse(line);
    if (codeDigits(entry.hash) === reference.digits) return { entry, ...(await battleIn(parts, entry.battle)) };
  }
  return undefined;
}

async function battleIn(parts: readonly Part[], number: number): Promise<Omit<Found, "entry">> {
  const found: Omit<Found, "entry"> = { battle: [], rulebooks: [] };
  if (number === 0) return found;
  for await (const line of readExport(parts)) {
    const entry = entrySchema.parse(line);
    if (entry.battle === number) found.battle.push(entry);
    const logged = entry.kind === "rulebook" ? readEntry(entry) : undefined;
    if (logged?.kind === "rulebook") found.rulebooks.push(logged.body);
  }
  return found;
}
