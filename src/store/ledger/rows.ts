import { type RawBuilder, type SelectQueryBuilder, sql } from "kysely";
import { compiledOnce, MOST_LISTED } from "../compiled.ts";
import type { Records, Schema } from "../schema.ts";

const CHUNK = 500;

/** A query of one server's rows in a table. Kysely cannot type a table that is a parameter, so the overload does. */
export function ownRows<Table extends keyof Schema>(
  records: Records,
  table: Table,
): SelectQueryBuilder<Schema, Table, object>;
export function ownRows({ db, server }: Records, table: keyof Schema): unknown {
  return db.selectFrom(table).where("server", "=", server);
}

/** Both databases limit the parameters of one statement. */
export function chunks<T>(items: readonly T[], size = CHUNK): T[][] {
  const parts: T[][] = [];
  for (let from = 0; from < items.length; from += size) parts.push(items.slice(from, from + size));
  return parts;
}

/** After a pass over this many rows. An ordinary ledger is read without a break. */
export async function giveWayAfter(records: Records, rows: number): Promise<void> {
  if (rows >= CHUNK) await records.giveWay?.();
}

/** What `select` finds for these values, however many they are. */
export async function rowsAmong<Value, Row>(
  records: Records,
  select: (records: Records, some: Value[]) => Promise<Row[]>,
  values: readonly Value[],
): Promise<Row[]> {
  let rows: Row[] = [];
  for (const some of chunks([...new Set(values)])) {
    rows = rows.concat(await select(records, some));
    await giveWayAfter(records, rows.length);
  }
  return rows;
}

/** All that a query finds in a table with ids. Outside a transaction, a later page may be of a later moment. */
export async function rowsById<Table extends "nations" | "armies", Row extends { id: number }>(
  records: Records,
  query: SelectQueryBuilder<Schema, Table, Row>,
): Promise<Row[]> {
  const rows: Row[] = [];
  for (;;) {
    const after = sql<boolean>`id > ${rows.at(-1)?.id ?? 0}`;
    const page = await query.where(after).orderBy(sql`id`).limit(sql.lit(CHUNK)).execute();
    await giveWayAfter(records, rows.push(...page));
    if (page.length < CHUNK) return rows;
  }
}

/** Writes whole rows, each in place of any that has the same `key` on its server. */
export function upsertInto<Table extends keyof Schema>(
  table: Table,
  key: (keyof Schema[Table] & string)[],
): (records: Records, rows: Schema[Table][]) => Promise<void> {
  const unique: string[] = ["server", ...key];
  const upsert = compiledOnce((_, rows: object[]) => {
    const columns = Object.keys(rows[0] ?? {});
    const tuples = rows.map((row) => sql`(${sql.join(columns.map((column) => Reflect.get(row, column)))})`);
    const changes = columns
      .filter((column) => !unique.includes(column))
      .map((column) => sql`${sql.id(column)} = ${sql.id("excluded", column)}`);
    const named = (names: string[]): RawBuilder<unknown> => sql.join(names.map((name) => sql.id(name)));
    return sql`insert into ${sql.id(table)} (${named(columns)}) values ${sql.join(tuples)}
      on conflict (${named(unique)}) do update set ${sql.join(changes)}`;
  });
  return async (records, rows) => {
    // In lists short enough to be compiled once, which costs more than running them.
    for (const some of chunks(rows, MOST_LISTED)) await upsert(records, some);
  };
}
