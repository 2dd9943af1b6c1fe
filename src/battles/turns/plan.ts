import { labelOf } from "../../cards/forces.ts";
import type { PlanLine } from "../../cards/turn.ts";
import type { Catalogue } from "../../engine/catalogue.ts";
import type { LoggedAs } from "../../log/entry.ts";
import { restoreBattle } from "../../log/history.ts";
import { armiesNumbered } from "../../store/ledger/armies.ts";
import type { Nation } from "../../store/ledger/nations.ts";
import { nationsNumbered } from "../../store/ledger/nations.ts";
import type { Records } from "../../store/schema.ts";
import { loadOrders, orderSeqs } from "../../store/turns.ts";

/** The items of a closed turn's plan from `start` up to `end`, with their orders opened. */
export async function planLines(
  records: Records,
  catalogue: Catalogue,
  { body: { plan } }: LoggedAs<"close">,
  { start, end }: { start: number; end: number },
): Promise<PlanLine[]> {
  const items = plan.slice(start, end);
  const seqs = items.flatMap(({ orders }) => orders);
  const orders = await loadOrders(records, seqs);
  const waiting = await orderSeqs(records, { seqs, states: ["opened", "overtaken"] });
  const armies = await armiesNumbered(
    records,
    items.flatMap(({ armies = [] }) => armies),
  );
  const nations = await nationsNumbered(records, [
    ...armies.map(({ nation }) => nation),
    ...orders.flatMap(({ body }) => body.nations.attacker),
  ]);
  const nationOf = (id: number | undefined): Nation | undefined => nations.find((nation) => nation.id === id);

  return items.map((item, place) => ({
    number: start + place + 1,
    action: item.action,
    patrol: armies.flatMap((army) =>
      item.armies?.includes(army.id) ? labelOf({ name: nationOf(army.nation)?.name ?? "", army }) : [],
    ),
    orders: item.orders
      .flatMap((seq) => orders.filter((order) => order.seq === seq))
      .map(({ seq, body }) => ({
        seq,
        by: body.by,
        battle: restoreBattle(body, catalogue),
        waiting: waiting.includes(seq),
        overOwner: body.nations.attacker.some((id) => (nationOf(id)?.owner ?? body.by) !== body.by),
      })),
  }));
}
