import { type Meter, unlessLong, workBudget } from "../engine/meter.ts";
import { Refusal } from "../engine/refusal.ts";
import { type Entry, renewsSecret } from "../log/entry.ts";
import { changesTheGame, type Event } from "../log/events.ts";
import type { LedgerChange } from "../log/ledger.ts";
import { hashEntry } from "../log/seal.ts";
import { readOwnEntry, withDice } from "../log/written-dice.ts";
import { hash } from "../rng/hash.ts";
import { newSecret } from "../rng/seed.ts";
import { apply, applyInPlace } from "./apply/index.ts";
import { isThisSeason } from "./battles.ts";
import type { Game } from "./game.ts";

/** The end of a log while entries are added to it. Nothing is stored until they are all committed together. */
export interface Chain {
  /** With `added` applied. */
  game: Game;
  /** The secret that the next roll will use. */
  secret: string;
  added: Entry[];
  /** Nobody else has `game`, so an entry changes it in place. */
  ownsGame?: boolean;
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
  if (bearsOnClosedTurn(game, event)) throw frozen(game);
  const about = game.battles[battle - 1];
  if (about && !isThisSeason(game, about) && kind !== "reveal")
    throw new Refusal(`#${battle} was fought in a season that is over, so it stays as it is.`);
  if ("ledger" in event.body && event.body.ledger) checkTotals(game, event.body.ledger);
  const secret = renewsSecret(event) ? newSecret() : chain.secret;
  const body = dice ? withDice(event.body, dice) : JSON.stringify(event.body);
  const entry = hashEntry({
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
  if (chain.ownsGame) applyInPlace(game, readOwnEntry(entry));
  else chain.game = apply(game, readOwnEntry(entry));
  chain.secret = secret;
  chain.added.push(entry);
  return { ...entry, ...event };
}

/** Runs work that adds thousands of entries, with one copy of the game and not one for each. */
export function inPlace<T>(chain: Chain, work: () => T): T {
  Object.assign(chain, { game: apply(chain.game), ownsGame: true });
  try {
    return work();
  } finally {
    chain.ownsGame = false;
  }
}

/** Takes in the entries that were added to a copy of the chain, as on a thread. */
export function adopt(chain: Chain, { added, secret }: Pick<Chain, "added" | "secret">): void {
  inPlace(chain, () => {
    for (const entry of added) {
      applyInPlace(chain.game, readOwnEntry(entry));
      chain.added.push(entry);
    }
  });
  chain.secret = secret;
}

/** A battle by hand may leave the ledger alone and still count in the turn, as the weather and observers do. */
function bearsOnClosedTurn({ closed }: Game, event: Event): boolean {
  if (!closed?.plan || event.kind === "roll") return false;
  if (event.kind === "step" && event.body.start && event.body.start.ruleset === closed.plan.body.ruleset) return true;
  return ["void", "amend", "reveal"].includes(event.kind) || changesTheGame(event);
}

function frozen({ closed }: Game): Refusal {
  return new Refusal(
    `Turn ${closed?.plan?.body.turn} is closed, so the ledger, the settings and the rules stay as they are until a moderator presses Roll all. Nothing was done.`,
  );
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

/** Does `work` only if that takes a moment. Otherwise it adds nothing, and gives false. */
export function tryQuickly(chain: Chain, work: (copy: Chain, spend: Meter) => unknown): boolean {
  const copy: Chain = { game: chain.game, secret: chain.secret, added: [] };
  if (!unlessLong(() => [work(copy, workBudget())])) return false;
  Object.assign(chain, { game: copy.game, secret: copy.secret, added: [...chain.added, ...copy.added] });
  return true;
}
