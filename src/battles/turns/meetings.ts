import type { Game } from "../../campaign/game.ts";
import { muster } from "../../campaign/muster/muster.ts";
import { sum } from "../../engine/arithmetic.ts";
import type { Catalogue } from "../../engine/catalogue.ts";
import { Refusal } from "../../engine/refusal.ts";
import { type BySide, bySide, enemyOf, type Side } from "../../engine/sides.ts";
import type { PlanItem } from "../../log/events.ts";
import { type Order, partiesIn } from "../../log/orders.ts";
import { asOrdered } from "./orders.ts";

export interface Lotted {
  order: Order;
  lot: number;
}

/** By `seq`, what each side would bring to the orders that may meet another. Each costs a muster. */
export function strengthsOf(game: Game, catalogue: Catalogue, orders: Order[]): Map<number, BySide<number>> {
  const fronts = new Set(orders.map((order) => frontOf(order, "attacker")));
  const found = new Map<number, BySide<number>>();
  for (const order of orders) {
    const { ruleset, action } = order.body;
    const meets = catalogue.games.find(({ id }) => id === ruleset)?.turn?.meetings?.[action];
    const strengths = meets && fronts.has(frontOf(order, "defender")) && strengthsIn(game, catalogue, order);
    if (strengths) found.set(order.seq, strengths);
  }
  return found;
}

/**
 * Joins two orders against each other, where the game has meetings. The earlier lot attacks. A token force makes no
 * meeting, or one man sent to meet an attack would stand in for the army that it was aimed at.
 */
export function withMeetings(lotted: Lotted[], known: Map<number, BySide<number>>): (PlanItem & { lot: number })[] {
  const unanswered = new Map<string, { orders: number[]; strengths: BySide<number> }[]>();
  const items = [];
  for (const { order, lot } of lotted) {
    const { ruleset, action } = order.body;
    const strengths = known.get(order.seq);
    const opposite =
      strengths &&
      unanswered
        .get(frontOf(order, "defender"))
        ?.find(
          (other) =>
            other.orders.length === 1 && !isToken(strengths, other.strengths) && !isToken(other.strengths, strengths),
        );
    if (opposite) opposite.orders.push(order.seq);
    else {
      const orders = [order.seq];
      items.push({ ruleset, action, orders, lot });
      if (!strengths) continue;
      const ours = frontOf(order, "attacker");
      unanswered.set(ours, [...(unanswered.get(ours) ?? []), { orders, strengths }]);
    }
  }
  return items;
}

function frontOf({ body: { ruleset, action, input, nations } }: Order, from: Side): string {
  const holders = (side: Side): string =>
    partiesIn(input, side)
      .map(({ army }, place) => `${nations[side][place]}.${army?.id ?? ""}`)
      .sort()
      .join();
  return [ruleset, action, holders(from), holders(enemyOf(from))].join(" ");
}

/** It sends under half of the force that comes against it, and under half of what it would have defended with. */
function isToken(ours: BySide<number>, theirs: BySide<number>): boolean {
  return 2 * ours.attacker < Math.min(theirs.attacker, theirs.defender);
}

/** The troops and units that each side would bring, unless the order is going to lapse. */
function strengthsIn(game: Game, catalogue: Catalogue, order: Order): BySide<number> | undefined {
  try {
    const { fielded } = muster(game, asOrdered(game, catalogue, [order]));
    return bySide((side) => sum(fielded[side].map(({ brings }) => brings.troops + sum(Object.values(brings.units)))));
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}
