import { isEmpty, NO_HOLDING, without } from "../../engine/holding.ts";
import type { Logged, LoggedAs } from "../../log/entry.ts";
import type { LedgerChange } from "../../log/ledger.ts";
import { isOrder } from "../../log/turns.ts";
import type { FiledOrder, Game } from "../game.ts";

/** What an entry does to the orders and the turn. It comes before the entry's ledger is applied. */
export function applyToTurn(game: Game, entry: Logged): void {
  switch (entry.kind) {
    case "sealed":
      addSealed(game, entry);
      break;
    case "plan":
      close(game, entry);
      break;
    case "propose-decline":
      if (game.closed) game.closed = { ...game.closed, declines: [...game.closed.declines, entry] };
      break;
    case "decline":
    case "withdraw":
      game.orders.delete(entry.body.of);
      break;
    case "roll":
      game.closed = undefined;
      game.sealed.delete(entry.body.plan - 1);
      game.lastRoll = { seq: entry.seq, lastPlace: [...game.places.keys()].reduce((a, b) => Math.max(a, b), 0) };
      break;
    case "result":
      for (const seq of entry.body.orders) game.orders.delete(seq);
      noteAftermath(game, entry);
      break;
    case "report":
      game.turns.push(...game.turns.splice(-1).map((turn) => ({ ...turn, report: entry.seq })));
      game.closed = undefined;
      game.lastRoll ??= { seq: entry.seq, lastPlace: 0 };
      beginTurn(game);
      break;
    case "campaign":
    case "enact":
      followLedger(game, entry.seq, entry.body.ledger ?? {});
      break;
    case "season-end":
      beginTurn(game);
      break;
    default:
      applyEarlierKind(game, entry);
  }
}

function addSealed(game: Game, entry: LoggedAs<"sealed">): void {
  const { content, salt } = entry.body;
  if (entry.hidden) game.sealed.add(entry.seq);
  if (isOrder(content)) game.orders.set(entry.seq, { entry, content });
  else if (content.type === "secret") game.closed = { plan: undefined, secret: salt, declines: [] };
  else {
    game.toOpen = [...game.toOpen, entry.seq];
    if (content.type === "withdraw") for (const seq of content.of) game.orders.delete(seq);
    else for (const nation of content.nations) game.done.add(nation);
  }
}

function close(game: Game, plan: LoggedAs<"plan">): void {
  const { orders, opened, upgraded = [], turn } = plan.body;
  for (const seq of [...orders, ...opened]) game.sealed.delete(seq);
  for (const { seq, order } of upgraded) {
    const filed = game.orders.get(seq);
    if (filed) game.orders.set(seq, { ...filed, content: order });
  }
  game.toOpen = [];
  game.dropped = [];
  game.closed = { plan, secret: game.closed?.secret, declines: [] };
  game.turns = [...game.turns.filter(({ report }) => report !== undefined), { seq: plan.seq, turn, report: undefined }];
}

function noteAftermath(game: Game, { body: { battles = [], ledger } }: LoggedAs<"result">): void {
  const battle = game.battles[(battles.at(-1) ?? 0) - 1];
  if (!battle || !ledger) return;
  const aftermath = {
    armies: (ledger.armies ?? []).map((after) => ({ before: game.armies.get(after.id) ?? after, after })),
    places: (ledger.places ?? []).map(({ id, owner }) => ({ id, from: game.places.get(id)?.owner ?? null, to: owner })),
  };
  game.battles[battle.number - 1] = { ...battle, aftermath };
}

/** A nation that is retired or changes hands loses its orders, and a turn that is left by hand loses them all. */
function followLedger(game: Game, seq: number, { nations = [], armies = [], calendar }: LedgerChange): void {
  for (const army of game.orders.size > 0 ? armies : []) {
    if (!isEmpty(without(army, game.armies.get(army.id) ?? NO_HOLDING))) game.reinforced.set(army.id, seq);
  }
  const lost = new Set(
    nations.flatMap(({ id, owner, retired }) => (retired || game.nations.get(id)?.owner !== owner ? id : [])),
  );
  for (const id of lost) game.done.delete(id);
  if (lost.size > 0) {
    drop(game, ({ entry, content }) =>
      entry.kind === "order" ? entry.body.nations.attacker.some((id) => lost.has(id)) : lost.has(content?.nation ?? 0),
    );
  }
  if (calendar && calendar.turn !== game.calendars.at(-1)?.calendar.turn) beginTurn(game);
}

function beginTurn(game: Game): void {
  drop(game, () => true);
  game.done.clear();
  game.reinforced.clear();
}

function drop(game: Game, isLost: (order: FiledOrder) => boolean): void {
  const lost = [...game.orders.values()].filter(isLost).map(({ entry }) => entry.seq);
  for (const seq of lost) game.orders.delete(seq);
  game.dropped = [...game.dropped, ...lost];
}

/** The entries with which earlier releases played a turn. */
function applyEarlierKind(game: Game, entry: Logged): void {
  const end = (orders: readonly number[] = []): void => {
    for (const seq of orders) game.orders.delete(seq);
    if (orders.length > 0) game.dropped = game.dropped.filter((seq) => !orders.includes(seq));
  };
  switch (entry.kind) {
    case "order":
      game.sealed.add(entry.seq);
      game.orders.set(entry.seq, { entry, content: undefined });
      break;
    case "done":
      for (const nation of entry.body.nations) game.done.add(nation);
      break;
    case "close":
      for (const seq of entry.body.orders) game.sealed.delete(seq);
      game.dropped = [];
      game.turns.push({ seq: entry.seq, turn: entry.body.turn, report: undefined });
      game.closed = { plan: undefined, secret: undefined, declines: [] };
      break;
    case "lapse":
      end(entry.body.orders);
      break;
    case "step":
      end(entry.body.start?.turn?.orders);
      break;
  }
}
