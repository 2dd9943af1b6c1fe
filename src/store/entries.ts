import { setImmediate as pause } from "node:timers/promises";
import { type SelectQueryBuilder, sql } from "kysely";
import { codeDigits } from "../log/code.ts";
import type { Entry, Logged } from "../log/entry.ts";
import { readOwnEntry, readWithoutDice } from "../log/written-dice.ts";
import { ownRows, type Records, type Schema } from "./schema.ts";

type Row = Schema["entries"];

/** Both databases limit the parameters of one statement, and this many rows stay under it. */
const PAGE = 1000;
/** A longer body is fetched by itself, so that a page of the log always fits in memory. */
const LISTED_BYTES = 16_000;
const ENVELOPE = ["format", "server", "seq", "prev", "next", "kind", "battle", "hidden", "digest", "hash"] as const;
const bytes = sql<number>`octet_length(body)`;

type Listed = Pick<Row, (typeof ENVELOPE)[number]> & { body: string | null };

function listed(records: Records): SelectQueryBuilder<Schema, "entries", Listed> {
  const body = sql<string | null>`case when ${bytes} <= ${LISTED_BYTES} then body end`.as("body");
  return ownRows(records, "entries")
    .select([...ENVELOPE, body])
    .orderBy("seq");
}

/** Each long entry ends a page. SQLite answers without letting other work run, so there is a pause after each. */
async function* pagesOf(records: Records, rows: Listed[]): AsyncGenerator<Entry[]> {
  let page: Entry[] = [];
  for (const row of rows) {
    const long = row.body === null && (await findEntry(records, "seq", row.seq));
    page.push(long || toEntry(row));
    if (!long && row !== rows.at(-1)) continue;
    yield page;
    page = [];
    await pause();
  }
}

function toEntry({ format, server, seq, prev, next, kind, battle, hidden, body, digest, hash }: Listed): Entry {
  return { format, server, seq, prev, next, kind, battle, hidden: hidden === 1, body, digest, hash };
}

export async function findEntry(
  records: Records,
  column: "seq" | "code" | "interaction",
  value: string | number,
): Promise<Entry | undefined> {
  const row = await ownRows(records, "entries").selectAll().where(column, "=", value).executeTakeFirst();
  return row && toEntry(row);
}

/** Discord sent an interaction that is already in the log. */
export class Repeat extends Error {
  readonly entry: Entry;

  constructor(entry: Entry) {
    super("This interaction is already recorded");
    this.entry = entry;
  }
}

export async function refuseRepeat(records: Records, interaction: string): Promise<void> {
  const recorded = await findEntry(records, "interaction", interaction);
  if (recorded) throw new Repeat(recorded);
}

/** By `seq`, with no bodies. */
export async function envelopesAt(records: Records, seqs: readonly number[]): Promise<Map<number, Entry>> {
  if (seqs.length === 0) return new Map();
  const rows = await ownRows(records, "entries").select(ENVELOPE).where("seq", "in", seqs).execute();
  return new Map(rows.map((row) => [row.seq, toEntry({ ...row, body: null })]));
}

/** A battle's entries in order, without reading them. */
export async function battleOutline(
  records: Records,
  battle: number,
): Promise<(Pick<Row, "seq" | "kind"> & { bytes: number })[]> {
  if (battle === 0) return [];
  const outline = ownRows(records, "entries").select(["seq", "kind", bytes.as("bytes")]);
  return outline.where("battle", "=", battle).orderBy("seq").execute();
}

export async function* battlePages(records: Records, battle: number): AsyncGenerator<Entry[]> {
  if (battle !== 0) yield* pagesOf(records, await listed(records).where("battle", "=", battle).execute());
}

/** A battle's entries without their dice, which their seeds give again. */
export async function loadEntries(records: Records, battle: number): Promise<Logged[]> {
  const loaded: Logged[] = [];
  for await (const page of battlePages(records, battle)) loaded.push(...page.map(readWithoutDice));
  return loaded;
}

/** The newest entry's `seq`, or -1. */
export async function lastSeq(records: Records): Promise<number> {
  const head = await ownRows(records, "servers").select("seq").executeTakeFirst();
  return head?.seq ?? -1;
}

/** Entries up to `last`, a page at a time. The log only grows, so this is a true snapshot and holds no lock. */
export async function* entryPages(records: Records, last: number, first = 0): AsyncGenerator<Entry[]> {
  for (let from = first; from <= last; from += PAGE) {
    const page = listed(records)
      .where("seq", ">=", from)
      .where("seq", "<=", Math.min(from + PAGE - 1, last));
    yield* pagesOf(records, await page.execute());
  }
}

export async function insertEntries({ db }: Records, entries: readonly Entry[]): Promise<void> {
  for (let from = 0; from < entries.length; from += PAGE) {
    const rows = entries.slice(from, from + PAGE).map(toRow);
    await db.insertInto("entries").values(rows).execute();
  }
}

function toRow(entry: Entry): Row {
  const { body } = readOwnEntry(entry);
  const interaction = "interaction" in body ? body.interaction : null;
  return { ...entry, hidden: entry.hidden ? 1 : 0, body: entry.body ?? "", code: codeDigits(entry.hash), interaction };
}

export async function firstOfKind(records: Records, kind: Entry["kind"], after: number): Promise<Entry | undefined> {
  const row = await ownRows(records, "entries")
    .select("seq")
    .where("seq", ">", after)
    .where("kind", "=", kind)
    .orderBy("seq")
    .limit(1)
    .executeTakeFirst();
  return row && findEntry(records, "seq", row.seq);
}
