import { Socket } from "node:net";
import { Kysely, PostgresDialect, sql } from "kysely";
import pg from "pg";
import { type Database, LONG_SILENCE } from "./database.ts";
import type { Schema } from "./schema.ts";

/** The second timeout frees a server's chain when the connection that had locked it is lost without a word. */
const BEGIN = sql`begin isolation level read committed; set local lock_timeout = '5s';
  set local idle_in_transaction_session_timeout = '30s'; set local synchronous_commit = on`;

export function openPostgres(url: string): Database {
  // Every number we store is a safe integer; pg would hand the wide ones back as text.
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  types.setTypeParser(pg.types.builtins.NUMERIC, Number);
  // This is how pg reads these modes, and it prints a page of warning unless it is spelt out.
  const connectionString = url.includes("uselibpqcompat=true")
    ? url
    : url.replace(/(?<=[?&]sslmode=)(prefer|require|verify-ca)\b/, "verify-full");
  const { host, port, database } = new pg.Client(connectionString);
  const pool = new pg.Pool({
    connectionString,
    types,
    connectionTimeoutMillis: 10_000,
    keepAlive: true,
    keepAliveInitialDelayMillis: 5000,
    // pg leaves the socket open when it has no password to give, and that must not keep the process alive.
    stream: () => new Socket().unref(),
  });

  // A lost connection fails its own query and is replaced. Unheard, the event would end the process.
  pool.on("error", () => {});
  pool.on("connect", (client) => {
    client.on("error", () => {});
    const { stream } = client.connection;
    stream.on("timeout", () => stream.destroy(new Error("The connection went silent")));
  });
  // On the socket, since pg's query timeout would put the dead connection back in the pool.
  let silence = LONG_SILENCE;
  pool.on("acquire", ({ connection: { stream } }) => stream instanceof Socket && stream.ref().setTimeout(silence));

  return {
    db: new Kysely<Schema>({ dialect: new PostgresDialect({ pool }) }),
    place: `the PostgreSQL database ${database} at ${host}:${port}`,
    prepare: async () => {},
    limitSilence(milliseconds) {
      silence = milliseconds;
    },
    begin: (connection) => BEGIN.execute(connection),
    // PostgreSQL waits for locks, and clears out deleted rows, by itself.
    patiently: (attempt) => attempt(),
    scrub: async () => {},
  };
}
