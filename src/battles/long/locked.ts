import type { Played } from "../../engine/play.ts";
import type { Battle } from "../../engine/ruleset.ts";
import { type SeededStep, setupOf } from "../../log/history.ts";
import type { Chain } from "../../store/chain.ts";
import { paced, restLeft } from "../../store/pace.ts";
import type { Records } from "../../store/schema.ts";
import type { Store } from "../../store/store.ts";
import { replayHere, replayOnThread } from "./runs.ts";

interface Hold {
  owner: symbol;
  /** What has come back from the thread. */
  played: Map<string, Played>;
  /** What has been read outside the transaction. */
  read: Map<string, Promise<unknown>>;
  /** The server's other writes. */
  waiting: (() => void)[];
}

/** By server. Discord sends all of a server's commands to one process. */
const holds = new Map<string, Hold>();

/** `seq` is where the chain ended when the attempt began. */
const attempts = new WeakMap<Records, { store: Store; chain: Chain; seq: number; reads: number }>();

/** Ends a transaction, which is tried again once `first` is done. */
class Postponed extends Error {
  readonly first: (hold: Hold) => Promise<unknown>;

  constructor(first: Postponed["first"]) {
    super();
    this.first = first;
  }
}

/** For work that `writePatiently` runs. */
export function replayLocked(server: string, battle: Battle, steps: readonly SeededStep[]): Played {
  const key = (): string => JSON.stringify([setupOf(battle), steps.map(({ seed, answer }) => [seed, answer])]);
  const played = holds.get(server)?.played.get(key()) ?? replayHere(server, battle, steps);
  if (played) return played;
  // Owed, since a refusal after the dice are known would be a way to choose among them.
  throw new Postponed(async (hold) => hold.played.set(key(), await replayOnThread(server, battle, steps, true)));
}

/**
 * For a read that may be long. If it would give way, it is begun again outside the transaction, where it can, while the
 * server's other writes wait. Once the work has appended an entry, which nothing outside could see, it is made in place.
 */
export function readAside<T>(records: Records, read: (records: Records) => Promise<T>): Promise<T>;
export function readAside(records: Records, read: (records: Records) => Promise<unknown>): Promise<unknown> {
  const attempt = attempts.get(records);
  if (!attempt || attempt.chain.head.seq > attempt.seq) return read(records);
  // From the same entry, each attempt makes the same reads in the same order.
  const key = `${attempt.seq} ${attempt.reads++}`;
  const giveWay = (): never => {
    throw new Postponed((hold) => {
      const reading = paced(records.server).then(() => read(attempt.store.records(records.server)));
      hold.read.set(key, reading);
      // A refusal is the work's to catch.
      return Promise.allSettled([reading]);
    });
  };
  return holds.get(records.server)?.read.get(key) ?? read({ db: records.db, server: records.server, giveWay });
}

export async function writePatiently<T>(store: Store, server: string, work: (chain: Chain) => Promise<T>): Promise<T> {
  const owner = Symbol();
  const attempt = async (chain: Chain): Promise<T> => {
    const hold = holds.get(server);
    if (hold && hold.owner !== owner) {
      const turn = new Promise<void>((resume) => hold.waiting.push(resume));
      throw new Postponed(() => turn);
    }
    attempts.set(chain, { store, chain, seq: chain.head.seq, reads: 0 });
    try {
      return await work(chain);
    } catch (error) {
      if (error instanceof Postponed && !hold)
        holds.set(server, { owner, played: new Map(), read: new Map(), waiting: [] });
      throw error;
    }
  };

  try {
    for (;;) {
      try {
        const result = await store.write(server, attempt);
        // Slow work has a long reply to draw, too.
        if (restLeft(server) > 0) await paced(server);
        return result;
      } catch (error) {
        if (!(error instanceof Postponed)) throw error;
        const hold = holds.get(server);
        if (hold) await error.first(hold);
      }
    }
  } finally {
    const hold = holds.get(server);
    if (hold?.owner === owner && holds.delete(server)) for (const resume of hold.waiting) resume();
  }
}
