import type { Kysely } from "kysely";
import PQueue from "p-queue";
import { Refusal } from "../engine/refusal.ts";
import type { Database } from "./database.ts";
import { inTransaction } from "./database.ts";
import type { Games } from "./games.ts";
import { openGames } from "./games.ts";
import { migrate, needsMigrating } from "./migrate.ts";
import type { Records, Schema } from "./schema.ts";

/** Milliseconds that a command waits for a database that says nothing. */
const SILENCE = 15_000;

export interface Store extends Pick<Games, "game" | "write"> {
  /** Which database this is, in words. */
  place: string;
  /** For reads that span servers. */
  db: Kysely<Schema>;
  /** For reading only, and never from inside `transact`, which would wait on itself. */
  records(server: string): Records;
  /** One transaction, for work that adds nothing to the log. */
  transact<T>(server: string, work: (records: Records) => Promise<T>): Promise<T>;
  /** Rewrites a SQLite file without what has been deleted from it. */
  scrub(): Promise<void>;
  close(): Promise<void>;
}

/** `url` is a file path or a postgres:// address. */
export async function openStore(url: string, silence = SILENCE): Promise<Store> {
  const database = await connect(url);
  const { db } = database;
  try {
    const outdated = await database.patiently(() => needsMigrating(db));
    await database.prepare();
    if (outdated) await migrate(database);
    database.limitSilence?.(silence);
  } catch (error) {
    await db.destroy();
    throw error;
  }

  const games = openGames(database);
  const transactions = new PQueue();
  return {
    db,
    place: database.place,
    records: (server) => ({ db, server }),
    game: games.game,
    write: games.write,
    transact: (server, work) => transactions.add(() => inTransaction(database, (db) => work({ db, server }))),
    scrub: database.scrub,
    async close() {
      await Promise.all([games.idle(), transactions.onIdle()]);
      await db.destroy();
    },
  };
}

// Each driver is loaded only by the hosts that use it.
async function connect(url: string): Promise<Database> {
  if (/^postgres(ql)?:\/\//.test(url)) return (await import("./postgres.ts")).openPostgres(url);
  const { openSqlite } = await import("./sqlite.ts").catch(() => {
    throw new Refusal(
      `Umpire's SQLite driver does not load on this machine (${process.platform} ${process.arch}). It comes only for 64-bit Linux, macOS and Windows. On one of those, run npm ci again. On a Raspberry Pi, install the 64-bit system. Anywhere else, set DATABASE_URL to a PostgreSQL database.`,
    );
  });
  return openSqlite(url);
}
