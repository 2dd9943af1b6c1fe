import type { Played } from "../../engine/play.ts";
import type { Battle } from "../../engine/ruleset.ts";
import { type SeededStep, setupOf } from "../../log/history.ts";
import type { Chain } from "../../store/chain.ts";
import type { Store } from "../../store/store.ts";
import { replayHere, replayOnThread } from "./runs.ts";

interface Hold {
  owner: symbol;
  /** What has come back from the thread. */
  played: Map<string, Played>;
  /** The server's other writes. */
  waiting: (() => void)[];
}

/** By server. Discord sends all of a server's commands to one process. */
const holds = new Map<string, Hold>();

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
 * For a long read in work that `writePatiently` runs. It is made outside the transaction, where it can give way, while
 * the server's other writes wait. So it holds for the chain that it is given back to.
 */
export function readAside<T>(read: () => Promise<T>): (chain: Chain) => T {
  let known: { seq: number; value: T } | undefined;
  return ({ head: { seq } }) => {
    if (known?.seq === seq) return known.value;
    throw new Postponed(async () => {
      known = { seq, value: await read() };
    });
  };
}

export async function writePatiently<T>(store: Store, server: string, work: (chain: Chain) => Promise<T>): Promise<T> {
  const owner = Symbol();
  const attempt = async (chain: Chain): Promise<T> => {
    const hold = holds.get(server);
    if (hold && hold.owner !== owner) {
      const turn = new Promise<void>((resume) => hold.waiting.push(resume));
      throw new Postponed(() => turn);
    }
    try {
      return await work(chain);
    } catch (error) {
      if (error instanceof Postponed && !hold) holds.set(server, { owner, played: new Map(), waiting: [] });
      throw error;
    }
  };

  try {
    for (;;) {
      try {
        return await store.write(server, attempt);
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
