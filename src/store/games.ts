import { setImmediate as pause } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import PQueue from "p-queue";
import { apply } from "../campaign/apply/index.ts";
import { append, type Chain } from "../campaign/chain.ts";
import { type Game, newGame } from "../campaign/game.ts";
import { readOwnEntry } from "../log/written-dice.ts";
import { newSecret } from "../rng/seed.ts";
import { markUnshown } from "./cards.ts";
import { type Database, inTransaction } from "./database.ts";
import { entryPages, insertEntries } from "./entries.ts";
import { ownRows, RESTORING, type Records, type Schema } from "./schema.ts";

/** A game that nobody has touched for this many milliseconds is dropped from memory. */
const IDLE = 3_600_000;

/** A server's log, and the game that it adds up to. */
export interface Log {
  records: Records;
  game: Game;
}

/** A log that is being added to. `records` does not show what is `added` until that is committed. */
export interface OpenLog extends Log, Chain {
  /** Changes to the working state, which are made in the same transaction. */
  also: ((records: Records) => Promise<unknown>)[];
}

export interface Games {
  /** The server's game, with all that has been committed. */
  game(server: string): Promise<Game>;
  /**
   * Runs `work` in the server's queue and commits what it added, all or nothing. If another process wrote first, it is
   * run again on the newer game, so it must change nothing but the log that it is given.
   */
  write<T>(server: string, work: (log: OpenLog) => T | Promise<T>): Promise<T>;
  idle(): Promise<unknown>;
}

type Head = Schema["servers"];

export function openGames(database: Database): Games {
  const games = new LRUCache<string, Game>({ ttl: IDLE, ttlAutopurge: true, updateAgeOnGet: true });
  const queues = new Map<string, PQueue>();

  const inQueue = <T>(server: string, work: () => Promise<T>): Promise<T> => {
    const queue = queues.get(server) ?? new PQueue({ concurrency: 1 }).on("idle", () => queues.delete(server));
    queues.set(server, queue);
    // SQLite answers at once, so without the pause a burst of commands would keep every other server waiting.
    return queue.add(() => pause().then(work));
  };

  /** Another process may have written, or restored a backup. */
  const catchUp = async (records: Records): Promise<{ game: Game; head: Head | undefined }> => {
    const head = await headOf(records);
    const known = games.get(records.server);
    const caughtUp = known && (await foldLog(records, head?.seq ?? -1, known));
    const game = caughtUp?.hash === head?.hash && caughtUp ? caughtUp : await foldLog(records, head?.seq ?? -1);
    games.set(records.server, game);
    return { game, head };
  };

  const write = async <T>(records: Records, work: (log: OpenLog) => T | Promise<T>): Promise<T> => {
    for (;;) {
      const { game, head } = await catchUp(records);
      const log: OpenLog = { records, game, secret: head?.secret ?? newSecret(), added: [], also: [] };
      if (!head) append(log, { kind: "open", body: { at: new Date().toISOString() } });
      let result: T;
      try {
        result = await work(log);
      } catch (error) {
        // What was refused may be this very command, which the other process has just carried out.
        if ((await headOf(records))?.hash !== head?.hash) continue;
        throw error;
      }
      if (log.added.length + log.also.length === 0) return result;
      if (!(await inTransaction(database, (db) => commit({ ...records, db }, head, log)))) continue;
      games.set(records.server, log.game);
      return result;
    }
  };

  return {
    async game(server) {
      const records = { db: database.db, server };
      const head = await headOf(records);
      const known = games.get(server);
      if (!head) return newGame(server);
      return known?.hash === head.hash ? known : inQueue(server, async () => (await catchUp(records)).game);
    },
    write: (server, work) => inQueue(server, () => write({ db: database.db, server }, work)),
    idle: () => Promise.all([...queues.values()].map((queue) => queue.onIdle())),
  };
}

async function headOf(records: Records): Promise<Head | undefined> {
  const head = await ownRows(records, "servers").selectAll().executeTakeFirst();
  if (head?.seq === RESTORING) throw new Error(`Server ${records.server} is being restored`);
  return head;
}

/** The game as it stood at entry `last`. Given an earlier one, it reads only what came after that. */
export async function foldLog(records: Records, last: number, earlier = newGame(records.server)): Promise<Game> {
  let game = earlier;
  for await (const page of entryPages(records, last, game.seq + 1)) {
    // The log was replaced, so the earlier game is not its beginning.
    if (game === earlier && game.seq >= 0 && page[0]?.prev !== game.hash) return foldLog(records, last);
    game = apply(game, ...page.map(readOwnEntry));
  }
  return game;
}

/** Stores what was added, unless the log no longer ends at `before`. */
async function commit(records: Records, before: Head | undefined, log: OpenLog): Promise<boolean> {
  const { db, server } = records;
  const head = { server, seq: log.game.seq, hash: log.game.hash, secret: log.secret };
  const moving = before
    ? db.updateTable("servers").set(head).where("server", "=", server).where("hash", "=", before.hash).returning("seq")
    : db
        .insertInto("servers")
        .values(head)
        .onConflict((conflict) => conflict.doNothing())
        .returning("seq");
  if (!(await moving.executeTakeFirst())) return false;

  await insertEntries(records, log.added);
  for (const { kind, battle } of log.added)
    if (kind === "step" || kind === "reveal") await markUnshown(records, battle);
  for (const change of log.also) await change(records);
  return true;
}
