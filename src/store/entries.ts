import type { SelectQueryBuilder } from "kysely";
import { type Entry, type Logged, readEntry } from "../log/entry.ts";
import { compiledOnce } from "./compiled.ts";
import { rowsAmong } from "./ledger/rows.ts";
import type { Records, Schema } from "./schema.ts";

type Row = Schema["entries"];

const PAGE = 200;

function entries({ db, server }: Records): SelectQueryBuilder<Schema, "entries", Row> {
  return db.selectFrom("entries").selectAll().where("server", "=", server);
}

function toEntry({ format, server, seq, prev, next, kind, battle, hidden, body, digest, hash }: Row): Entry {
  return { format, server, seq, prev, next, kind, battle, hidden: hidden === 1, body, digest, hash };
}

export async function findEntry(
  records: Records,
  column: "seq" | "code",
  value: string | number,
): Promise<Entry | undefined> {
  const row = await entries(records).where(column, "=", value).executeTakeFirst();
  return row && toEntry(row);
}

const selectAt = compiledOnce((records, seqs: number[]) => entries(records).where("seq", "in", seqs));
const selectByInteraction = compiledOnce((records, id: string) => entries(records).where("interaction", "=", id));
const selectByBattle = compiledOnce((records, battle: number) =>
  entries(records).where("battle", "=", battle).orderBy("seq"),
);

export async function entriesAt(records: Records, seqs: readonly number[]): Promise<Entry[]> {
  return (await rowsAmong(records, selectAt, seqs)).map(toEntry).sort((a, b) => a.seq - b.seq);
}

export async function entryFor(records: Records, interaction: string): Promise<Entry | undefined> {
  const [row] = await selectByInteraction(records, interaction);
  return row && toEntry(row);
}

export async function battleEntries(records: Records, battle: number): Promise<Entry[]> {
  return battle === 0 ? [] : (await selectByBattle(records, battle)).map(toEntry);
}

export async function loadEntries(records: Records, battle: number): Promise<Logged[]> {
  return (await battleEntries(records, battle)).map(readEntry);
}

/** The newest entry's `seq`, or -1. */
export async function lastSeq({ db, server }: Records): Promise<number> {
  const head = await db.selectFrom("servers").select("seq").where("server", "=", server).executeTakeFirst();
  return head?.seq ?? -1;
}

/** Entries up to `last`, a page at a time. The log only grows, so this is a true snapshot and holds no lock. */
export async function* entryPages(records: Records, last: number, first = 0): AsyncGenerator<Entry[]> {
  for (let from = first; from <= last; from += PAGE) {
    const page = entries(records)
      .where("seq", ">=", from)
      .where("seq", "<=", Math.min(from + PAGE - 1, last));
    yield (await page.orderBy("seq").execute()).map(toEntry);
  }
}
