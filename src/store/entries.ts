import { setImmediate as pause } from "node:timers/promises";
import { type SelectQueryBuilder, sql } from "kysely";
import type { Entry, Logged } from "../log/entry.ts";
import { readWithoutDice } from "../log/written-dice.ts";
import { compiledOnce } from "./compiled.ts";
import { ownRows, rowsAmong } from "./ledger/rows.ts";
import type { Records, Schema } from "./schema.ts";

type Row = Schema["entries"];

const PAGE = 200;
/** A longer body is left out of a list of entries, and fetched by itself. */
const LISTED_BYTES = 16_000;
/** Other work gets a turn after each page of this size. */
const PAGE_BYTES = 100_000;

const ENVELOPE = ["format", "server", "seq", "prev", "next", "kind", "battle", "hidden", "digest", "hash"] as const;
const bytes = sql<number>`octet_length(body)`;

type Listed = Pick<Row, (typeof ENVELOPE)[number]> & { body: string | null };

function listed(records: Records): SelectQueryBuilder<Schema, "entries", Listed> {
  const body = sql<string | null>`case when ${bytes} <= ${sql.lit(LISTED_BYTES)} then body end`.as("body");
  return ownRows(records, "entries")
    .select([...ENVELOPE, body])
    .orderBy("seq");
}

/** However long the entries are, only a page of them is held at a time. */
async function* pagesOf(records: Records, rows: Listed[]): AsyncGenerator<Entry[]> {
  let page: Entry[] = [];
  let size = 0;
  for (const row of rows) {
    if (size > PAGE_BYTES) {
      yield page;
      [page, size] = [[], 0];
      await pause();
    }
    const entry = (row.body === null && (await findEntry(records, "seq", row.seq))) || toEntry(row);
    page.push(entry);
    size += entry.body?.length ?? 0;
  }
  yield page;
}

function toEntry({ format, server, seq, prev, next, kind, battle, hidden, body, digest, hash }: Listed): Entry {
  return { format, server, seq, prev, next, kind, battle, hidden: hidden === 1, body, digest, hash };
}

export async function findEntry(
  records: Records,
  column: "seq" | "code",
  value: string | number,
): Promise<Entry | undefined> {
  const row = await ownRows(records, "entries").selectAll().where(column, "=", value).executeTakeFirst();
  return row && toEntry(row);
}

const selectAt = compiledOnce((records, seqs: number[]) =>
  ownRows(records, "entries").selectAll().where("seq", "in", seqs),
);
const selectByInteraction = compiledOnce((records, id: string) =>
  ownRows(records, "entries").selectAll().where("interaction", "=", id),
);
const selectByBattle = compiledOnce((records, battle: number) => listed(records).where("battle", "=", battle));
const selectEnvelopes = compiledOnce((records, seqs: number[]) =>
  ownRows(records, "entries").select(ENVELOPE).where("seq", "in", seqs),
);
const selectOutline = compiledOnce((records, battle: number) =>
  ownRows(records, "entries")
    .select(["seq", "kind", bytes.as("bytes")])
    .where("battle", "=", battle)
    .orderBy("seq"),
);

export async function entriesAt(records: Records, seqs: readonly number[]): Promise<Entry[]> {
  return (await rowsAmong(records, selectAt, seqs)).map(toEntry).sort((a, b) => a.seq - b.seq);
}

/** By `seq`, with no bodies. */
export async function envelopesAt(records: Records, seqs: readonly number[]): Promise<Map<number, Entry>> {
  const rows = await rowsAmong(records, selectEnvelopes, seqs);
  return new Map(rows.map((row) => [row.seq, toEntry({ ...row, body: null })]));
}

export async function entryFor(records: Records, interaction: string): Promise<Entry | undefined> {
  const [row] = await selectByInteraction(records, interaction);
  return row && toEntry(row);
}

/** A battle's entries in order, without reading them. */
export async function battleOutline(
  records: Records,
  battle: number,
): Promise<(Pick<Row, "seq" | "kind"> & { bytes: number })[]> {
  return battle === 0 ? [] : selectOutline(records, battle);
}

export async function* battlePages(records: Records, battle: number): AsyncGenerator<Entry[]> {
  if (battle !== 0) yield* pagesOf(records, await selectByBattle(records, battle));
}

/** Without their dice, which their seeds give again. */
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
    for await (const entries of pagesOf(records, await page.execute())) {
      yield entries;
      await records.giveWay?.();
    }
  }
}

/** The changes to the campaign before entry `seq`, newest first. */
export async function* campaignPages(records: Records, seq: number): AsyncGenerator<Entry[]> {
  const changes = listed(records).where("battle", "=", 0).where("kind", "=", "campaign");
  for (let before: number | undefined = seq; before !== undefined; ) {
    const rows: Listed[] = await changes
      .where("seq", "<", before)
      .clearOrderBy()
      .orderBy("seq", "desc")
      .limit(PAGE)
      .execute();
    for await (const entries of pagesOf(records, rows)) {
      yield entries;
      await records.giveWay?.();
    }
    before = rows[PAGE - 1]?.seq;
  }
}

/** The entries that set the calendar. One that ends a turn may hold the wounded of every nation. */
export async function* calendarPages(records: Records): AsyncGenerator<Entry[]> {
  const settings = ownRows(records, "calendar").select("seq");
  yield* pagesOf(records, await listed(records).where("seq", "in", settings).execute());
}
