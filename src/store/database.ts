import { type Kysely, sql } from "kysely";
import type { Schema } from "./schema.ts";

/** Milliseconds that a statement may go unanswered in a migration or a host's command, which touch whole tables. */
export const LONG_SILENCE = 600_000;

/** The little that differs between SQLite and PostgreSQL. */
export interface Database {
  db: Kysely<Schema>;
  /** In words, with no password. */
  place: string;
  /** Called once the schema is known to be one we may write to. */
  prepare(): Promise<void>;
  /** From now on, a connection that says nothing for this long is given up. */
  limitSilence?(milliseconds: number): void;
  begin(connection: Kysely<Schema>): Promise<unknown>;
  /** Tries again for a few seconds while another program holds a lock, and lets other work go on meanwhile. */
  patiently<T>(attempt: () => Promise<T>): Promise<T>;
  /** Leaves no trace of deleted rows in the files, as far as the database allows. */
  scrub(): Promise<void>;
}

export function inTransaction<T>(database: Database, work: (db: Kysely<Schema>) => Promise<T>): Promise<T> {
  return database.patiently(() =>
    database.db.connection().execute(async (db) => {
      try {
        await database.begin(db);
        const result = await work(db);
        await sql`commit`.execute(db);
        return result;
      } catch (error) {
        // The database may have rolled back by itself; the first error is the one that says why.
        await sql`rollback`.execute(db).catch(() => {});
        throw error;
      }
    }),
  );
}
