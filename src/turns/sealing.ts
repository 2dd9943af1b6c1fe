// The sealed entries of an open turn, and who may make them.
import { append, type Chain } from "../campaign/chain.ts";
import type { Game, Nation } from "../campaign/game.ts";
import { openTurn } from "../campaign/time/turns.ts";
import { DAY } from "../engine/arithmetic.ts";
import type { Catalogue } from "../engine/catalogue.ts";
import { type Confirmations, Refusal } from "../engine/refusal.ts";
import { grouped } from "../engine/words.ts";
import { LOCAL_SERVER, type LoggedAs } from "../log/entry.ts";
import type { Signature } from "../log/events.ts";
import { isOrder, type Names, type Order, type OrderContent, type Result, type SealedContent } from "../log/turns.ts";
import { newSecret } from "../rng/seed.ts";
import { upgraded } from "./upgrade.ts";

/** Giving a nation away does not make an outsider of its player for this long. */
const STILL_PLAYS = 7 * DAY;

/** Whoever gives an order or closes a turn: a member, or a deadline. */
export interface Author extends Confirmations {
  signature: Signature;
  moderator: boolean;
  catalogue: Catalogue;
}

/** To play is to own a nation, or to have owned one in the last week. */
export function plays({ nations, handovers }: Game, { by, at }: Pick<Signature, "by" | "at">): boolean {
  return (
    [...nations.values()].some(({ owner }) => owner === by) ||
    handovers.some((handover) => handover.owner === by && handover.at > Date.parse(at) - STILL_PLAYS)
  );
}

/** Refuses anyone who cannot order this nation. Says whether their orders for it are given in the open. */
export function ordersOpenly(game: Game, { signature, moderator }: Author, { name, owner, retired }: Nation): boolean {
  if (retired) throw new Refusal(`${name} is retired. A moderator can bring it back with /nation add.`);
  // At a terminal one person types for everyone.
  if (owner === signature.by || (moderator && game.server === LOCAL_SERVER)) return false;
  if (owner !== null) throw new Refusal(`Only ${name}'s owner can give it orders.`);
  if (!moderator) throw new Refusal(`${name} has no owner, so only a moderator can give it orders.`);
  return plays(game, signature);
}

/** The orders that are still to be played, oldest first. With `by`, only that member's. */
export function ordersOf(game: Game, catalogue: Catalogue, by?: string): Order[] {
  const orders: Order[] = [];
  for (const { entry, content } of game.orders.values()) {
    if (by !== undefined && entry.body.by !== by) continue;
    const order = content ?? (entry.kind === "order" ? upgraded(game, catalogue, entry).order : undefined);
    if (order) orders.push({ ...order, seq: entry.seq, by: entry.body.by });
  }
  return orders;
}

/** The present names of all that these orders and results speak of. */
export function namesIn(game: Game, facts: readonly (OrderContent | Result)[]): Names {
  const names: Names = { nations: {}, armies: {}, places: {} };
  const note = (kind: keyof Names, id: number | null | undefined): void => {
    const name = id ? game[kind].get(id)?.name : undefined;
    if (id && name) names[kind][id] = name;
  };
  const noteForce = ({ nation, army }: { nation?: number | undefined; army?: number | null }): void => {
    note("nations", nation);
    note("armies", army);
  };
  for (const fact of facts) {
    if ("ending" in fact) {
      for (const force of Object.values(fact.forces ?? {}).flat()) noteForce(force);
      for (const { army, to } of fact.retreats ?? []) {
        noteForce({ army, nation: game.armies.get(army)?.nation });
        note("places", to);
      }
      note("places", fact.place);
      note("nations", fact.taken?.from);
      if (fact.cause?.code === "not-at-war") note("nations", fact.cause.nation);
      continue;
    }
    noteForce(fact);
    if (fact.type === "attack") noteForce(fact.target);
    if (fact.type === "move") {
      note("places", fact.to);
      note("nations", game.places.get(fact.to)?.owner);
    }
    if ("declares" in fact) note("nations", fact.declares);
  }
  return names;
}

/** One command may seal several things. Each entry needs an id of its own, and only the first has the command's. */
export function nextSignature({ added }: Chain, { signature }: Author): Signature {
  return added.length === 0 ? signature : { ...signature, interaction: `${signature.interaction}.${added.length}` };
}

export function seal(chain: Chain, author: Author, content: SealedContent, open = false): LoggedAs<"sealed"> {
  const { turn } = openTurn(chain.game);
  const names = isOrder(content) ? namesIn(chain.game, [content]) : undefined;
  const body = { ...nextSignature(chain, author), salt: newSecret(), turn, content, names };
  return append(chain, { kind: "sealed", body }, { hidden: !open });
}

/** An army's later steps set out from where this one ends, so they go with it. */
export function withLaterSteps(order: Order, own: readonly Order[]): Order[] {
  if (!("step" in order) || order.army === null) return [order];
  return own.filter((other) => "step" in other && other.army === order.army && other.step >= order.step);
}

export function withdraw(chain: Chain, author: Author, orders: readonly Order[]): void {
  const open = orders.every(({ seq }) => !chain.game.sealed.has(seq));
  if (orders.length > 0) seal(chain, author, { type: "withdraw", of: orders.map(({ seq }) => seq) }, open);
}

/** Gives the orders that were withdrawn. */
export function withdrawOrder(chain: Chain, author: Author, seq: number): Order[] {
  openTurn(chain.game);
  const own = ordersOf(chain.game, author.catalogue, author.signature.by);
  const order = own.find((one) => one.seq === seq);
  if (!order) throw new Refusal("You have no such sealed order. /turn show lists yours.");
  const withdrawn = withLaterSteps(order, own);
  withdraw(chain, author, withdrawn);
  return withdrawn;
}

/** The nations that have an owner, by whether they have finished the present turn. */
export function progress({ nations, done }: Game): { done: Nation[]; waiting: Nation[] } {
  const owned = [...nations.values()]
    .filter(({ owner, retired }) => owner !== null && !retired)
    .sort((a, b) => (a.key < b.key ? -1 : 1));
  return { done: owned.filter(({ id }) => done.has(id)), waiting: owned.filter(({ id }) => !done.has(id)) };
}

/** Says that all the author's nations have finished the turn that their button was made in. */
export function markDone(chain: Chain, author: Author, turn: number): void {
  if (openTurn(chain.game).turn !== turn) throw new Refusal(`Turn ${grouped(turn)} is over. See /turn show.`);
  const isOwn = ({ owner }: Nation): boolean => owner === author.signature.by;
  const { done, waiting } = progress(chain.game);
  const nations = waiting.filter(isOwn).map(({ id }) => id);
  if (nations.length > 0) seal(chain, author, { type: "done", nations });
  else if (done.some(isOwn)) {
    throw new Refusal("You are done already. You can still give or withdraw orders until the turn closes.");
  } else throw new Refusal("You own no nation, so the turn does not wait for you.");
}
