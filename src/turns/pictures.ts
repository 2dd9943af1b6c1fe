// Orders, and what came of them, as arrows on the map.
import type { Game } from "../campaign/game.ts";
import type { Logged } from "../log/entry.ts";
import type { Place } from "../log/ledger.ts";
import type { Order, OrderTo, Result } from "../log/turns.ts";
import type { Arrow } from "../maps/picture/scene.ts";
import { type Board, boardOf, neighboursOf } from "./board.ts";

/** How an order is drawn, by how it ended. One that lapsed never set out. */
const DRAWN: Partial<Record<Result["ending"], Arrow["kind"]>> = {
  moved: "move",
  "turned-back": "attack",
  "called-off": "attack",
  unopposed: "attack",
  overrun: "attack",
  fought: "attack",
};

/** The moves and attacks among these orders, which are still to be played. */
export function arrowsOf(game: Game, orders: readonly Order[]): Arrow[] {
  const board = boardOf(game, undefined);
  const positions = positionsOn(board);
  const moves = orders.filter((order) => order.type === "move").sort((a, b) => a.step - b.step);
  return moves.flatMap((order) => {
    const { nation, army, to } = order;
    const place = game.places.get(to);
    const from = originOf(board, positions, order);
    if (army !== null) positions.set(army, to);
    return place && from
      ? { from, to, nation, kind: place.sea || board.friendly(nation, place.owner) ? "move" : "attack" }
      : [];
  });
}

/** The moves, attacks and retreats of a rolled turn, from the game at its close and the entries that follow. */
export function arrowsPlayed(game: Game, orders: readonly Order[], entries: readonly Logged[]): Arrow[] {
  const board = boardOf(game, undefined);
  const positions = positionsOn(board);
  const moves = new Map(orders.flatMap((order) => (order.type === "move" ? [[order.seq, order] as const] : [])));
  const arrows: Arrow[] = [];
  for (const entry of entries) {
    if (entry.kind !== "result") continue;
    const { ending, taken, retreats = [] } = entry.body;
    const kind = DRAWN[ending];
    for (const order of entry.body.orders.flatMap((seq) => moves.get(seq) ?? [])) {
      const from = originOf(board, positions, order);
      if (kind && from)
        arrows.push({ from, to: order.to, nation: order.nation, kind, failed: kind === "attack" && !taken });
    }
    for (const { army, to } of retreats) {
      const [from, nation] = [positions.get(army), game.armies.get(army)?.nation];
      if (from && to && nation) arrows.push({ from, to, nation, kind: "retreat" });
    }
    for (const { id, place } of entry.body.ledger?.armies ?? []) positions.set(id, board.placeCalled(place)?.id);
  }
  return arrows;
}

type Positions = Map<number, number | undefined>;

function positionsOn({ game, placeCalled }: Board): Positions {
  return new Map([...game.armies.values()].map(({ id, place }) => [id, placeCalled(place)?.id]));
}

/** A reserve sets out from all its nation's land, so it is drawn from some that is in reach. */
function originOf(board: Board, positions: Positions, { nation, army, to }: OrderTo<"move">): number | undefined {
  if (army !== null) return positions.get(army);
  const target = board.game.places.get(to);
  const beside = target ? neighboursOf(board, target) : [];
  const overseas = beside.flatMap((place): Place[] => (place.sea ? neighboursOf(board, place) : []));
  return [...beside, ...overseas].find(({ owner }) => owner === nation)?.id;
}
