import type { Kysely } from "kysely";
import { Refusal } from "../engine/refusal.ts";
import { type Chain, lockChain } from "./chain.ts";
import type { Database } from "./database.ts";
import { createLanes } from "./lanes.ts";
import { migrate, needsMigrating } from "./migrate.ts";
import { giveWay } from "./pace.ts";
import type { Records, Schema } from "./schema.ts";

/** Milliseconds that a command waits for a database that says nothing. */
const SILENCE = 15_000;

export interface Store {
  /** Which database this is, in words. */
  place: string;
  /** For reads that span servers. */
  db: Kysely<Schema>;
  /** For reading only, and never from inside `write` or `transact`, which would wait on itself. */
  records(server: string): Records;
  /** Runs `work` alone on the server's chain, all or nothing, and settles once that is on disk. */
  write<T>(server: string, work: (chain: Chain) => Promise<T>): Promise<T>;
  /** As `write`, for work that adds nothing to the chain. */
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

  const lanes = createLanes(database);
  const transact: Store["transact"] = (server, work) => lanes.transact(server, (db) => work({ db, server }));
  return {
    db,
    place: database.place,
    records: (server) => ({ db, server, giveWay: () => giveWay(server) }),
    write: (server, work) => transact(server, async (records) => work(await lockChain(records))),
    transact,
    scrub: database.scrub,
    async close() {
      await lanes.idle();
      await db.destroy();
    },
  };
}

// Each driver is loaded only by the hosts that use it.
async function connect(url: string): Promise<Database> {
  if (/^postgres(ql)?:\/\//.test(url)) return (await import("./postgres.ts")).openPostgres(url);
  const { openSqlite } = await import("./sqlite.ts").catch(() => {
    throw new Refusal(
      `Umpire's SQLite driver does not load on this machine (${process.platform} ${process.arch}). Set DATABASE_URL to a PostgreSQL database, or install a C++ compiler and Python and then install Umpire again.`,
    );
  });
  return openSqlite(url);
}
