import { chmodSync, existsSync, mkdirSync, statSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { DatabaseSync, type DatabaseSyncInstance } from "@photostructure/sqlite";
import { Kysely, type SqliteDatabase, SqliteDialect, type SqliteStatement, sql } from "kysely";
import type { Database } from "./database.ts";
import type { Schema } from "./schema.ts";

const LOCK_TRIES = 60;

export function openSqlite(path: string): Database {
  if (path !== ":memory:") makePrivate(path);
  const file = new DatabaseSync(path);
  // This wait blocks the whole process, so it is short, and `patiently` tries again between other work.
  file.exec("pragma busy_timeout = 25");

  const db = new Kysely<Schema>({ dialect: new SqliteDialect({ database: forKysely(file) }) });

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
  };
}

/** It holds the pending secrets. SQLite gives a new -wal or -shm file the database's own mode. */
function makePrivate(path: string): void {
  if (!existsSync(path)) {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    writeFileSync(path, "", { flag: "a", mode: 0o600 });
  }
  for (const file of [path, `${path}-wal`, `${path}-shm`]) {
    try {
      const found = statSync(file);
      if (found.isFile() && found.mode & 0o077) chmodSync(file, found.mode & 0o700);
    } catch {
      // It is not there, it is another user's, or its disk has no permissions. SQLite says so if that stops it.
    }
  }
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

function forKysely(file: DatabaseSyncInstance): SqliteDatabase {
  const prepare = (text: string): SqliteStatement => {
    const statement = file.prepare(text);
    return {
      reader: statement.columns().length > 0,
      all: (parameters) => statement.all(...parameters),
      run: (parameters) => statement.run(...parameters),
      iterate: (parameters) => statement.iterate(...parameters),
    };
  };
  return { close: () => file.close(), prepare };
}
