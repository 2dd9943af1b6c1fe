import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { DatabaseSync, type DatabaseSyncInstance } from "@photostructure/sqlite";
import { Kysely, type SqliteDatabase, SqliteDialect, type SqliteStatement, sql } from "kysely";
import { remembered } from "../engine/recent.ts";
import type { Database } from "./database.ts";
import type { Schema } from "./schema.ts";

const STATEMENTS_KEPT = 300;
const LOCK_TRIES = 60;

export function openSqlite(path: string): Database {
  if (path !== ":memory:" && !existsSync(path)) {
    // It holds the pending secrets. SQLite gives its -wal and -shm files the same mode.
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    writeFileSync(path, "", { flag: "a", mode: 0o600 });
  }
  const file = new DatabaseSync(path);
  // This wait blocks the whole process, so it is short, and `patiently` tries again between other work.
  file.exec("pragma busy_timeout = 25");
  // Savepoints would otherwise spill into a temporary file.
  file.exec("pragma temp_store = memory");
  const db = new Kysely<Schema>({ dialect: new SqliteDialect({ database: withStatementsKept(file) }) });

  return {
    db,
    place: `the SQLite file ${resolve(path)}`,
    async prepare() {
      // "full" syncs each commit to the disk before it returns, and so before any reply. On macOS that takes fullfsync.
      await patiently(async () =>
        file.exec("pragma journal_mode = wal; pragma synchronous = full; pragma fullfsync = on"),
      );
    },
    begin: (connection) => sql`begin immediate`.execute(connection),
    patiently,
    scrub: () =>
      patiently(async () => {
        file.exec("vacuum");
        const { rows } = await sql<{ busy: number }>`pragma wal_checkpoint(truncate)`.execute(db);
        if (rows.some(({ busy }) => busy)) throw new Error("database is locked");
      }),
    laneOf: () => "the file",
  };
}

async function patiently<T>(attempt: () => Promise<T>): Promise<T> {
  for (let tries = 1; ; tries++) {
    try {
      return await attempt();
    } catch (error) {
      if (tries === LOCK_TRIES || !String(error).includes("database is locked")) throw error;
      await sleep(25);
    }
  }
}

function withStatementsKept(file: DatabaseSyncInstance): SqliteDatabase {
  const compile = (text: string): SqliteStatement => {
    const statement = file.prepare(text);
    const columns = statement.columns().map(({ name }) => name);
    // The driver's own objects are slow to make and slow to read, so it gives lists.
    statement.setReturnArrays(true);
    const blank = Object.fromEntries(columns.map((name): [string, unknown] => [name, null]));
    const rowOf = (cells: unknown[]): object => {
      const row = { ...blank };
      for (const [place, name] of columns.entries()) row[name] = cells[place];
      return row;
    };
    return {
      reader: columns.length > 0,
      all: (parameters) => statement.all(...parameters).map(rowOf),
      run: (parameters) => statement.run(...parameters),
      iterate: (parameters) =>
        statement
          .all(...parameters)
          .map(rowOf)
          .values(),
    };
  };

  return { close: () => file.close(), prepare: remembered(STATEMENTS_KEPT, compile) };
}
