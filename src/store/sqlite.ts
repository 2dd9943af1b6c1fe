import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Kysely, type SqliteDatabase, SqliteDialect, type SqliteStatement, sql } from "kysely";
import Libsql from "libsql";
import type { Database } from "./database.ts";
import type { Schema } from "./schema.ts";

const STATEMENTS_KEPT = 300;
const LOCK_TRIES = 60;

export function openSqlite(path: string): Database {
  mkdirSync(dirname(path), { recursive: true });
  const file = new Libsql(path);
  // This wait blocks the whole process, so it is short, and `patiently` tries again between other work.
  file.exec("pragma busy_timeout = 25");
  // Savepoints would otherwise spill into a temporary file.
  file.exec("pragma temp_store = memory");
  const db = new Kysely<Schema>({ dialect: new SqliteDialect({ database: withStatementsKept(file) }) });

  return {
    db,
    async prepare() {
      // "full" syncs each commit to the disk before it returns, and so before any reply.
      await patiently(async () => file.exec("pragma journal_mode = wal; pragma synchronous = full"));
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

function withStatementsKept(file: Libsql.Database): SqliteDatabase {
  const kept = new Map<string, SqliteStatement>();

  const compile = (text: string): SqliteStatement => {
    // A prepared `begin` that found the file locked stays in progress, and would stop every later commit.
    if (/^(begin|commit|rollback|savepoint|release)\b/.test(text)) {
      const run = (): { changes: number; lastInsertRowid: number } => {
        file.exec(text);
        return { changes: 0, lastInsertRowid: 0 };
      };
      return { reader: false, run, all: () => [], iterate: () => [].values() };
    }
    const statement = file.prepare<unknown[]>(text);
    return {
      reader: statement.reader,
      all: (parameters) => statement.all(parameters),
      run: (parameters) => statement.run(parameters),
      iterate: (parameters) => statement.iterate(parameters),
    };
  };

  return {
    close: () => file.close(),
    prepare(text) {
      const known = kept.get(text);
      if (known) return known;
      if (kept.size >= STATEMENTS_KEPT) kept.clear();
      const statement = compile(text);
      kept.set(text, statement);
      return statement;
    },
  };
}
