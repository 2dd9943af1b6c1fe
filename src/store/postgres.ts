import { Kysely, PostgresDialect, sql } from "kysely";
import pg from "pg";
import type { Database } from "./database.ts";
import type { Schema } from "./schema.ts";

export function openPostgres(url: string): Database {
  // Every number we store is a safe integer; pg would hand the wide ones back as text.
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  types.setTypeParser(pg.types.builtins.NUMERIC, Number);
  const pool = new pg.Pool({ connectionString: url, types, connectionTimeoutMillis: 10_000 });
  // A lost connection fails its own query and is replaced. Unheard, the event would end the process.
  pool.on("error", () => {});
  pool.on("connect", (client) => client.on("error", () => {}));

  return {
    db: new Kysely<Schema>({ dialect: new PostgresDialect({ pool }) }),
    prepare: async () => {},
    async begin(connection) {
      await sql`begin isolation level read committed; set local lock_timeout = '5s'; set local synchronous_commit = on`.execute(
        connection,
      );
    },
    // PostgreSQL waits for locks, and clears out deleted rows, by itself.
    patiently: (attempt) => attempt(),
    scrub: async () => {},
    laneOf: (server) => server,
  };
}
