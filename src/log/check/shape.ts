import { z } from "zod";
import { quoted } from "../../engine/words.ts";
import { type Entry, entrySchema, envelopeSchema, FORMAT, type Logged, readEntry } from "../entry.ts";
import { demand, Flaw, TooOld } from "./flaw.ts";

export const newerEntry = z.object({ format: z.int().gt(FORMAT) });

/** `seq` is the line's real position in the log, whatever the line says. */
export function checkShape(line: unknown, seq: number): Entry {
  const parsed = entrySchema.safeParse(line);
  if (parsed.success) return parsed.data;
  const format = newerEntry.safeParse(line).data?.format;
  if (format) throw new TooOld(seq, `It is in format ${format}, which is newer than this copy of Umpire.`);
  const kind = envelopeSchema.safeParse(line).data?.kind;
  if (kind) throw new TooOld(seq, `It is of the kind ${quoted(kind)}, which this copy of Umpire does not know.`);
  throw new Flaw(seq, `It is not a log entry: ${faultIn(parsed.error)}.`);
}

/** Returns undefined for a hidden entry whose body was left out of the export. */
export function checkBody(entry: Entry): Logged | undefined {
  demand(
    !entry.hidden || ["step", "sealed", "order"].includes(entry.kind),
    entry,
    "It is marked hidden, and only a step or an order can be.",
  );
  demand(entry.hidden || entry.body !== null, entry, "Its body is left out, though it is not hidden.");
  if (entry.body === null) return undefined;
  try {
    return readEntry(entry);
  } catch (error) {
    const fault = error instanceof z.ZodError ? faultIn(error) : "it is not JSON";
    throw new Flaw(entry.seq, `Its body does not fit its kind, ${entry.kind}: ${fault}.`);
  }
}

function faultIn({ issues: [issue] }: z.ZodError): string {
  if (issue?.code === "unrecognized_keys") return `it has an unknown field ${quoted(issue.keys[0] ?? "")}`;
  return issue?.path.length ? `${quoted(issue.path.join("."))} is missing or malformed` : "it is not a JSON object";
}
