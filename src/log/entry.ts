import { z } from "zod";
import { hash } from "../rng/hash.ts";
import { digits64, type Event, event, KINDS } from "./events.ts";

export const FORMAT = 1;
export const NO_HASH: string = "0".repeat(64);
/** The server id under which the command line keeps its log. */
export const LOCAL_SERVER = "local";

/** One line of an export. docs/log-format.md defines each field. */
export const entrySchema = z.strictObject({
  format: z.literal(FORMAT),
  server: z.string().regex(/^\w+$/),
  seq: z.int().min(0),
  prev: digits64,
  next: digits64,
  kind: z.enum(KINDS),
  battle: z.int().min(0),
  hidden: z.boolean(),
  body: z.string().nullable(),
  digest: digits64,
  hash: digits64,
});

export type Entry = z.output<typeof entrySchema>;

/** The fields that every format shares, so that the hashes of an entry from a newer Umpire can still be checked. */
export const envelopeSchema = entrySchema.extend({ format: z.int().min(FORMAT), kind: z.string() });

export type Envelope = z.output<typeof envelopeSchema>;

/** An entry with its body read. */
export type Logged = Omit<Entry, "kind" | "body"> & Event;
export type LoggedAs<Kind extends Event["kind"]> = Extract<Logged, { kind: Kind }>;

export function hashOf(entry: Omit<Envelope, "format" | "hash">, format = FORMAT): string {
  const { server, seq, prev, next, kind, battle, hidden, digest } = entry;
  return hash([`umpire/${format}`, server, seq, prev, next, kind, battle, hidden, digest].join("\n"));
}

export function readEntry(entry: Entry): Logged {
  return { ...entry, ...event.parse({ kind: entry.kind, body: JSON.parse(entry.body ?? "null") }) };
}

export function renewsSecret({ kind }: Pick<Entry, "kind">): boolean {
  return kind === "step" || kind === "close" || kind === "economy" || kind === "rotate";
}
