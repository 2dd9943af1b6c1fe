import type { Game } from "../../campaign/game.ts";
import { armiesNumbered, nationsNumbered } from "../../campaign/nations.ts";
import { ordersThatAre } from "../../campaign/time/turns.ts";
import { labelOf } from "../../cards/forces.ts";
import { mention } from "../../cards/message.ts";
import { optionsGiven } from "../../cards/request.ts";
import type { PlanLine } from "../../cards/turn.ts";
import type { Catalogue } from "../../engine/catalogue.ts";
import type { Settings } from "../../engine/settings.ts";
import { bySide, troopsOf } from "../../engine/sides.ts";
import type { LoggedAs } from "../../log/entry.ts";
import { restoreBattle } from "../../log/history.ts";
import { type Order, partiesIn } from "../../log/orders.ts";
import { isOutdated, OUTDATED } from "../outdated.ts";

/** A closed turn's plan with its orders opened, and what a moderator should see in each before it is rolled. */
export function planLines(
  game: Game,
  catalogue: Catalogue,
  settings: Settings,
  { body: { plan } }: LoggedAs<"close">,
  orders: Order[],
): PlanLine[] {
  const waiting = new Set(ordersThatAre(game, "opened", "overtaken").map(({ seq }) => seq));
  const armies = armiesNumbered(game, [...new Set(plan.flatMap(({ armies = [] }) => armies))]);
  const named = [...armies.map(({ nation }) => nation), ...orders.flatMap(({ body }) => body.nations.attacker)];
  const nations = new Map(nationsNumbered(game, named).map((nation) => [nation.id, nation]));

  const sorties = new Map<string, number>();
  for (const sortie of orders.flatMap(sortiesIn)) sorties.set(sortie, (sorties.get(sortie) ?? 0) + 1);

  const lineOf = (order: Order): PlanLine["orders"][number] => {
    const { seq, body } = order;
    const battle = restoreBattle(body, catalogue);
    const isOverOwner = body.nations.attacker.some((id) => (nations.get(id)?.owner ?? body.by) !== body.by);
    const claims =
      optionsGiven(battle).length > 0 || partiesIn(body.input, "attacker").some((party) => "notes" in party);
    const times = Math.max(...sortiesIn(order).map((sortie) => sorties.get(sortie) ?? 0));
    const troops = bySide((side) => troopsOf(partiesIn(body.input, side)));
    const marks = [
      isOverOwner && `⚠️ It was ordered by ${mention(body.by)}, not its owner`,
      claims && "⚠️ Its options are its author's word",
      10 * troops.attacker < troops.defender && "⚠️ It sends under a tenth of its target",
      times > 1 && `⚠️ This force has ${times} orders`,
      isOutdated(battle, catalogue, settings) && OUTDATED,
    ];
    return { seq, battle, waiting: waiting.has(seq), marks: marks.flatMap((mark) => mark || []) };
  };
  const lines = new Map<number, PlanLine["orders"][number]>();
  for (const order of orders) {
    lines.set(order.seq, lineOf(order));
  }

  return plan.map((item, place) => ({
    number: place + 1,
    action: item.action,
    patrol: (item.armies ?? []).flatMap((id) => {
      const army = armies.find((army) => army.id === id);
      return army ? labelOf({ name: nations.get(army.nation)?.name ?? "", army }) : [];
    }),
    orders: item.orders.flatMap((seq) => lines.get(seq) ?? []),
  }));
}

/** A key for each force that the order sends. A nation's ships and its troops are not the same force. */
function sortiesIn({ body: { ruleset, action, input, nations } }: Order): string[] {
  return partiesIn(input, "attacker").map(({ army }, place) =>
    army ? `army ${army.id}` : `${nations.attacker[place]} ${ruleset} ${action}`,
  );
}
