import type { Catalogue } from "../../engine/catalogue.ts";
import { Refusal } from "../../engine/refusal.ts";
import { type Entry, type Envelope, envelopeSchema, readEntry } from "../entry.ts";
import type { Part } from "../export-reader.ts";
import { createChecker, type Summary } from "./checker.ts";
import { demand, TooOld } from "./flaw.ts";
import { readJoined } from "./parts.ts";
import { checkHashes } from "./seal.ts";
import { newerEntry } from "./shape.ts";

const PROGRESS_EVERY = 1000;

export type Progress = (entries: number) => void | Promise<void>;

export interface Checked extends Summary {
  /** When the last entry that can be read was made. */
  until: string;
}

/** Throws a `Flaw` for a false log, and a `Refusal` for a file that is no log at all. `keep` is given each entry. */
export async function checkExport(
  parts: readonly Part[],
  catalogue: Catalogue,
  progress: Progress = () => {},
  keep?: (entry: Entry) => void,
): Promise<Checked> {
  const checker = createChecker(catalogue);
  let latest: Entry | undefined;
  try {
    for await (const line of readJoined(parts)) {
      const entry = checker.add(line);
      keep?.(entry);
      if (entry.body !== null) latest = entry;
      if ((entry.seq + 1) % PROGRESS_EVERY === 0) await progress(entry.seq + 1);
    }
  } catch (error) {
    if (error instanceof TooOld) await checkAllHashes(parts, progress);
    throw error;
  }
  if (!latest) throw new Refusal("No export was given.");
  return { ...checker.summary(), until: readEntry(latest).body.at };
}

/** Without this, a forger could add one entry of an unknown kind and get "this checker is too old" for a verdict. */
async function checkAllHashes(parts: readonly Part[], progress: Progress): Promise<void> {
  let previous: Envelope | undefined;
  for await (const line of readJoined(parts)) {
    const entry = envelopeSchema.safeParse(line).data;
    if (!entry && newerEntry.safeParse(line).success) return;
    demand(entry, { seq: (previous?.seq ?? -1) + 1 }, "It is not a log entry.");
    checkHashes(entry, previous);
    if ((entry.seq + 1) % PROGRESS_EVERY === 0) await progress(entry.seq + 1);
    previous = entry;
  }
}
