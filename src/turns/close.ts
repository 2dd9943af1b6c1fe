// The close opens every order at once. Until the turn is rolled, a moderator can only decline some.
import { append, type Chain } from "../campaign/chain.ts";
import type { Game } from "../campaign/game.ts";
import { turnsAfter } from "../campaign/time/turn-length.ts";
import { calendarInPlay } from "../campaign/time/turns.ts";
import { Ambiguity, Refusal } from "../engine/refusal.ts";
import type { Ruleset } from "../engine/ruleset.ts";
import { listed } from "../engine/words.ts";
import type { LoggedAs } from "../log/entry.ts";
import type { Order } from "../log/turns.ts";
import { hash } from "../rng/hash.ts";
import { newSecret } from "../rng/seed.ts";
import { nationFaced } from "./attack.ts";
import { armiesWhere, boardOf, hasShips } from "./board.ts";
import { enemyMade } from "./orders.ts";
import { type Author, namesIn, nextSignature, ordersOf, plays, progress } from "./sealing.ts";
import { turnGame } from "./settings.ts";
import { upgraded } from "./upgrade.ts";

/** Gives the plan of the present turn, and closes the turn first if it is open. `games` are those that are on. */
export function closeTurn(chain: Chain, author: Author, games: readonly Ruleset[]): LoggedAs<"plan"> {
  const { game } = chain;
  if (game.closed?.plan) return game.closed.plan;
  const calendar = calendarInPlay(game);
  // The calendar cannot be mended once the turn is closed, so a turn that could never end is refused now.
  turnsAfter(calendar, 1);
  const { catalogue } = author;
  const orders = ordersOf(game, catalogue);
  const ruleset = turnGame(game.settings, games) ?? gameOf(game, author, games, orders);
  const board = boardOf(game, ruleset);
  const attacks = orders.flatMap((order) => {
    if (order.type !== "move" && order.type !== "attack") return [];
    const nation = nationFaced(board, order);
    const isMove = order.type === "move" && (game.places.get(order.to)?.sea || board.friendly(order.nation, nation));
    const declares = order.declares !== undefined && order.declares === enemyMade(board, order);
    return isMove ? [] : { order: order.seq, nation, declares: declares || undefined };
  });
  const upgrades = [...game.orders.values()].flatMap(({ entry }) =>
    entry.kind === "order" ? { seq: entry.seq, ...upgraded(game, catalogue, entry) } : [],
  );

  // Dice may be rolled by hand before the turn is, so the turn has a secret of its own.
  const secret = newSecret();
  const { turn, date } = calendar;
  const kept = { ...nextSignature(chain, author), salt: secret, turn, content: { type: "secret" } } as const;
  append(chain, { kind: "sealed", body: kept }, { hidden: true });
  const { waiting } = progress(game);
  const body = {
    ...nextSignature(chain, author),
    turn,
    date,
    ruleset: ruleset?.id,
    commitment: hash(secret),
    orders: orders.map(({ seq }) => seq),
    opened: [...game.toOpen],
    unopened: [...game.dropped],
    attacks,
    upgraded: upgrades.length > 0 ? upgrades : undefined,
    late: waiting.map(({ name }) => name),
    names: namesIn(game, orders),
    // From its first close a server plays in turns, even if they do not move the date.
    ledger: calendar.length ? undefined : { calendar: { ...calendar, length: { months: 0, days: 0 } } },
  };
  return append(chain, { kind: "plan", body });
}

/** Where no game is set: the one that the orders are in or, with none, one whose fleets may meet unordered. */
function gameOf(game: Game, { accepted }: Author, games: readonly Ruleset[], orders: Order[]): Ruleset | undefined {
  const ordered = games.filter(({ id }) => orders.some((order) => "ruleset" in order && order.ruleset === id));
  if (ordered.length === 1) return ordered[0];
  if (ordered.length === 0) {
    return games.find((ruleset) => {
      const board = boardOf(game, ruleset);
      return armiesWhere(board, (army) => army.place !== null && hasShips(board, army)).length > 0;
    });
  }
  const accepts = ({ id }: Ruleset): string => `play the turn in ${id}`;
  const chosen = ordered.find((ruleset) => accepted.includes(accepts(ruleset)));
  if (chosen) return chosen;
  throw new Ambiguity(
    `There are orders in ${listed(ordered.map(({ name }) => name))}, and a turn is played in one game. Which? Orders in any other will lapse.`,
    ordered.map((ruleset) => ({ label: ruleset.name, options: {}, accepts: accepts(ruleset) })),
  );
}

/** An opened order that is still to be rolled. */
export function waitingOrder(game: Game, { catalogue }: Author, seq: number): Order {
  const order = game.closed?.plan && ordersOf(game, catalogue).find((one) => one.seq === seq);
  if (!order) throw new Refusal("That order is not waiting to be rolled, so nothing was done.");
  return order;
}

/** The players who may approve a member's decline of an order: its author or, if that is the member, its target. */
export function approversOf(game: Game, order: Order, member: string): string[] {
  const attack = game.closed?.plan?.body.attacks.find((one) => one.order === order.seq);
  const approver = order.by === member ? game.nations.get(attack?.nation ?? 0)?.owner : order.by;
  return approver && approver !== member ? [approver] : [];
}

/**
 * Strikes an order out. Any order may bear on any other, so a moderator who plays takes part in them all, and can
 * only propose it.
 */
export function declineOrder(
  chain: Chain,
  author: Author,
  seq: number,
  reason: string,
): { order: Order; entry: LoggedAs<"decline" | "propose-decline"> } {
  const order = waitingOrder(chain.game, author, seq);
  const body = { ...author.signature, of: seq, reason };
  if (!plays(chain.game, author.signature)) return { order, entry: append(chain, { kind: "decline", body }) };
  if (chain.game.closed?.declines.some((proposal) => proposal.body.of === seq && proposal.body.by === body.by)) {
    throw new Refusal("You have already asked to decline that order. It waits for approval until Roll all.");
  }
  return { order, entry: append(chain, { kind: "propose-decline", body }) };
}

export function approveDecline(
  chain: Chain,
  author: Author,
  seq: number,
): { order: Order; entry: LoggedAs<"decline"> } {
  const { game } = chain;
  const proposal = game.closed?.declines.find((one) => one.seq === seq);
  if (!proposal) throw new Refusal("That turn has been rolled, so the order stood.");
  const { by, of, reason } = proposal.body;
  const order = waitingOrder(game, author, of);
  const isOutsider = author.moderator && !plays(game, author.signature);
  if (!isOutsider && !approversOf(game, order, by).includes(author.signature.by)) {
    const player = order.by === by ? "the player whom it attacks" : "the player who gave the order";
    throw new Refusal(`Only ${player}, or a moderator who does not play, can approve that.`);
  }
  const body = { ...author.signature, of, reason, proposal: { seq, by } };
  return { order, entry: append(chain, { kind: "decline", body }) };
}
