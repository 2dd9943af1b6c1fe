import type { Logged } from "../../log/entry.ts";
import type { Playing } from "../../log/events.ts";
import type { LedgerChange } from "../../log/ledger.ts";
import type { ClosedTurn, FiledOrder, Game } from "../game.ts";

/** What an entry does to the orders and the turn. It comes before the entry's ledger is applied. */
export function applyToTurn(game: Game, entry: Logged): void {
  switch (entry.kind) {
    case "order":
      game.orders.set(entry.seq, { order: entry, state: "sealed" });
      break;
    case "done":
      for (const nation of entry.body.nations) game.done.add(nation);
      break;
    case "withdraw":
      leaveUnopened(game, entry.body.of);
      break;
    case "close":
      for (const seq of entry.body.unopened) leaveUnopened(game, seq);
      move(game, "sealed", "opened");
      game.turns.push({ seq: entry.seq, turn: entry.body.turn, item: 0, report: undefined });
      game.close = entry;
      break;
    case "decline":
      game.orders.delete(entry.body.of);
      break;
    case "lapse":
      play(game, entry.body);
      break;
    case "step":
      if (entry.body.start?.turn) play(game, entry.body.start.turn);
      break;
    case "report":
      changeLastTurn(game, { report: entry.seq });
      game.close = undefined;
      beginTurn(game);
      break;
    case "campaign":
      followLedger(game, entry.body.ledger);
      break;
  }
}

function leaveUnopened(game: Game, seq: number): void {
  if (game.orders.delete(seq)) game.unopened.add(seq);
}

/** A nation that is retired or changes hands loses its orders, and a turn that is left by hand loses them all. */
function followLedger(game: Game, { nations = [], calendar }: LedgerChange): void {
  for (const { id, owner, retired } of nations) {
    const before = game.nations.get(id);
    if (!before || (!retired && before.owner === owner)) continue;
    move(game, "sealed", "dropped", id);
    move(game, "opened", "overtaken", id);
    game.done.delete(id);
  }
  if (calendar && calendar.turn !== game.calendars.at(-1)?.calendar.turn) beginTurn(game);
}

function beginTurn(game: Game): void {
  move(game, "sealed", "dropped");
  game.done.clear();
}

function move(game: Game, from: FiledOrder["state"], to: FiledOrder["state"], nation?: number): void {
  for (const { order, state } of game.orders.values()) {
    const isMeant = nation === undefined || order.body.nations.attacker.includes(nation);
    if (state === from && isMeant) game.orders.set(order.seq, { order, state: to });
  }
}

function play(game: Game, { item, orders }: Playing): void {
  for (const seq of orders) game.orders.delete(seq);
  changeLastTurn(game, { item: item + 1 });
}

function changeLastTurn(game: Game, changes: Partial<ClosedTurn>): void {
  const last = game.turns.pop();
  if (last) game.turns.push({ ...last, ...changes });
}
