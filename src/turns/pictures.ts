import type { Game } from "../campaign/game.ts";
import type { Order } from "../log/turns.ts";
import { boardOf } from "./board.ts";

/** One order, as a map draws it. Places and the rest go by id. */
export interface Arrow {
  /** Null for a reserve, which sets out from all its nation's land. */
  from: number | null;
  to: number;
  nation: number;
  army: number | null;
  attacks: boolean;
}

/** The moves and attacks among these orders, which are still to be played. */
export function arrowsOf(game: Game, orders: readonly Order[]): Arrow[] {
  const board = boardOf(game, undefined);
  const reached = new Map<number | null, number>();
  const moves = orders.filter((order) => order.type === "move").sort((a, b) => a.step - b.step);
  return moves.flatMap(({ nation, army, to }) => {
    const place = game.places.get(to);
    const from = army === null ? undefined : (reached.get(army) ?? board.placeCalled(game.armies.get(army)?.place)?.id);
    reached.set(army, to);
    return place
      ? { from: from ?? null, to, nation, army, attacks: !place.sea && !board.friendly(nation, place.owner) }
      : [];
  });
}
