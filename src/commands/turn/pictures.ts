// The map that goes with a player's own orders, with the plan and with the report.
import type { Game } from "../../campaign/game.ts";
import { writeDate } from "../../cards/date.ts";
import type { Message } from "../../cards/message.ts";
import { grouped } from "../../engine/words.ts";
import type { Logged } from "../../log/entry.ts";
import type { Order } from "../../log/turns.ts";
import { readWithoutDice } from "../../log/written-dice.ts";
import { actionOf, takenBetween } from "../../maps/scenes.ts";
import { entryPages } from "../../store/entries.ts";
import { foldLog } from "../../store/games.ts";
import type { Records } from "../../store/schema.ts";
import { arrowsOf, arrowsPlayed } from "../../turns/pictures.ts";
import { pictureOf, withMap, withPictures } from "../map/picture.ts";

interface Source {
  records: Records;
  game: Game;
}

/** Orders that are still to be played. With no moves among them, there is no picture. */
export async function withOrders<Shown extends Message>(
  message: Shown,
  source: Source,
  title: string,
  orders: readonly Order[],
): Promise<Shown> {
  const arrows = source.game.places.size > 0 ? arrowsOf(source.game, orders) : [];
  return arrows.length > 0 ? withMap(message, source, () => actionOf(title, arrows, [])) : message;
}

/** The map as entry `report` left it. `ordersIn` gives the orders of the turn's plan. */
export async function withOutcome<Shown extends Message>(
  message: Shown,
  { records, game }: Source,
  report: number,
  ordersIn: (plan: Extract<Logged, { kind: "plan" }>) => Promise<Order[]>,
): Promise<Shown> {
  const closed = game.turns.find((turn) => turn.report === report);
  if (!closed || game.places.size === 0) return message;
  return withPictures(message, async () => {
    const entries: Logged[] = [];
    for await (const page of entryPages(records, report, closed.seq)) entries.push(...page.map(readWithoutDice));
    const [plan] = entries;
    const before = await foldLog(records, closed.seq);
    if (plan?.kind !== "plan" || before.places.size === 0) return [];
    const after = await foldLog(records, report, before);
    const arrows = arrowsPlayed(before, await ordersIn(plan), entries);
    const title = `After turn ${grouped(plan.body.turn)}, ${writeDate(plan.body.date)}`;
    return pictureOf(records, after, actionOf(title, arrows, takenBetween(before, after)));
  });
}
