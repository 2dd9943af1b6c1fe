import { type Entry, renewsSecret } from "../log/entry.ts";
import type { Event } from "../log/events.ts";
import type { LedgerChange } from "../log/ledger.ts";
import { seal } from "../log/seal.ts";
import { readOwnEntry, withDice } from "../log/written-dice.ts";
import { hash } from "../rng/hash.ts";
import { newSecret } from "../rng/seed.ts";
import { apply } from "./apply/index.ts";
import type { Game } from "./game.ts";

/** The end of a log while entries are added to it. Nothing is stored until they are all committed together. */
export interface Chain {
  /** With `added` applied. */
  game: Game;
  /** The secret that the next roll will use. */
  secret: string;
  added: Entry[];
}

interface Placing {
  battle?: number;
  hidden?: boolean;
  /** A long step's `rolls`, as JSON. The event then has none of its own. */
  dice?: string | undefined;
}

export function append<E extends Event>(
  chain: Chain,
  event: E,
  { battle = 0, hidden = false, dice }: Placing = {},
): Omit<Entry, "kind" | "body"> & E {
  const { game } = chain;
  const { kind } = event;
  if ("ledger" in event.body && event.body.ledger) checkTotals(game, event.body.ledger);
  const secret = renewsSecret(event) ? newSecret() : chain.secret;
  const body = dice ? withDice(event.body, dice) : JSON.stringify(event.body);
  const entry = seal({
    server: game.server,
    seq: game.seq + 1,
    prev: game.hash,
    next: hash(secret),
    kind,
    battle,
    hidden,
    body,
  });
  // Read back from its text, so that the game is the same now as after a restart.
  chain.game = apply(game, readOwnEntry(entry));
  chain.secret = secret;
  chain.added.push(entry);
  return { ...entry, ...event };
}

/** A total that did not add up would fail every later check of the log. */
function checkTotals({ nations }: Game, { movements = [] }: LedgerChange): void {
  const totals = new Map<number, number>();
  for (const { nation, amount, total } of movements) {
    const before = totals.get(nation) ?? nations.get(nation)?.troops ?? 0;
    if (total < 0 || before + amount !== total) throw new Error(`A movement of nation ${nation} does not add up`);
    totals.set(nation, total);
  }
}
