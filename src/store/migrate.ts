import { type Kysely, type Migration, Migrator, sql } from "kysely";
import { Refusal } from "../engine/refusal.ts";
import { type Database, inTransaction } from "./database.ts";
import * as first from "./migrations/001.ts";
import * as second from "./migrations/002.ts";
import * as third from "./migrations/003.ts";
import type { Schema } from "./schema.ts";

/** A released migration is never edited. */
const MIGRATIONS: Record<string, Migration> = { "001": first, "002": second, "003": third };

/** Only reads. Refuses a database that a newer version has migrated. */
export async function needsMigrating(db: Kysely<Schema>): Promise<boolean> {
  const tables = await db.introspection.getTables({ withInternalKyselyTables: true });
  if (!tables.some(({ name }) => name === "kysely_migration")) return true;
  const { rows } = await sql<{ name: string }>`select name from kysely_migration`.execute(db);
  if (rows.some(({ name }) => !Object.hasOwn(MIGRATIONS, name))) {
    throw new Refusal(
      "The database was written by a newer version of Umpire, and has been left as it is. Upgrade Umpire.",
    );
  }
  return rows.length < Object.keys(MIGRATIONS).length;
}

/** In a transaction, so that neither a crash nor a second process starting up meets half a schema. */
export function migrate(database: Database): Promise<void> {
  const run = async (db: Kysely<Schema>): Promise<void> => {
    const { error } = await new Migrator({ db, provider: { getMigrations: async () => MIGRATIONS } }).migrateToLatest();
    if (error) throw error;
  };
  // Kysely sees to that itself, except on SQLite, which it assumes cannot roll a schema change back.
  return database.db.getExecutor().adapter.supportsTransactionalDdl ? run(database.db) : inTransaction(database, run);
}
