// Closing a turn, its plan, and declining an order.
import { z } from "zod";
import { requireModerator } from "../../battles/actor.ts";
import { entryAt } from "../../battles/find.ts";
import { type Button, mention } from "../../cards/message.ts";
import { orderLine, ordersIn, planCard, planRows, type Row } from "../../cards/orders.ts";
import { unknownButton } from "../../engine/refusal.ts";
import { counted, grouped } from "../../engine/words.ts";
import { proofCode } from "../../log/code.ts";
import type { Logged, LoggedAs } from "../../log/entry.ts";
import type { Order } from "../../log/turns.ts";
import { readOwnEntry } from "../../log/written-dice.ts";
import { readInput } from "../../reading/input.ts";
import { entryPages } from "../../store/entries.ts";
import { approveDecline, approversOf, closeTurn, declineOrder, waitingOrder } from "../../turns/close.ts";
import { namesIn } from "../../turns/sealing.ts";
import { type Call, type Command, defineCommand, numberIn, type Press, type Reply } from "../framework/command.ts";
import { reason } from "../framework/fields.ts";
import { pageOf, turning } from "../framework/pages.ts";
import { record } from "../framework/record.ts";
import { authorOf } from "./forces.ts";
import { pagesOf } from "./pages.ts";
import { withOrders } from "./pictures.ts";

/** All that the plan's cards need of a server. A deadline has these without a command. */
export type Source = Pick<Call, "records" | "game" | "catalogue">;

/** The plan as it stands, with present names. */
export async function readPlan(
  { records, game, catalogue }: Source,
  plan: LoggedAs<"plan">,
): Promise<{ orders: Order[]; declined: Set<number>; rows: Row[] }> {
  const end = game.turns.find(({ seq }) => seq === plan.seq)?.report ?? game.seq;
  const entries: Logged[] = [];
  for await (const page of entryPages(records, end, plan.body.orders[0] ?? plan.seq)) {
    entries.push(...page.filter(({ kind }) => ["sealed", "order", "decline"].includes(kind)).map(readOwnEntry));
  }
  const orders = ordersIn(plan, entries);
  const declined = new Set(entries.flatMap((entry) => (entry.kind === "decline" ? entry.body.of : [])));
  const present = namesIn(game, orders);
  const { nations, places } = plan.body.names;
  const targets = Object.keys(nations).map((id) => [id, game.nations.get(Number(id))?.name ?? nations[id]]);
  const names = { ...present, nations: Object.fromEntries(targets), places: { ...places, ...present.places } };
  return { orders, declined, rows: planRows(plan, orders, declined, { names, catalogue }) };
}

export async function planReply(source: Source, plan: LoggedAs<"plan">, wanted = 1): Promise<Reply> {
  const { turn, date } = plan.body;
  const { orders, declined, rows } = await readPlan(source, plan);
  const pages = pagesOf(rows);
  const page = pageOf(`plan:${plan.seq}`, wanted, pages.length, 1);
  const shown = pages[page.start] ?? [];
  const wording = { names: namesIn(source.game, orders), catalogue: source.catalogue };
  const declining = shown
    .flatMap((row) => row.orders ?? [])
    .map(
      (order): Button => ({
        id: `decline-order:${order.seq}`,
        label: orderLine(order, wording),
        menu: { title: "Decline an order…" },
      }),
    );
  const isWaiting = source.game.closed?.plan?.seq === plan.seq;
  const reply: Reply = {
    text: `Turn ${grouped(turn)} is closed: ${counted(orders.length, "order")}`,
    card: planCard(plan, shown, page.footer),
    buttons: [
      { id: `roll-all:${plan.seq}`, label: "Roll all", style: "primary" },
      ...page.buttons,
      ...(isWaiting ? declining : []),
    ],
    data: { turn, date, code: proofCode(plan.hash), plan: orders },
  };
  const standing = isWaiting && page.start === 0 ? orders.filter(({ seq }) => !declined.has(seq)) : [];
  return withOrders(reply, source, `The plan for turn ${grouped(turn)}`, standing);
}

export async function closeReply(call: Call): Promise<Reply> {
  const plan = await record(call, (log) => closeTurn(log, authorOf(call), call.setup.games));
  return { ...(await planReply(call, plan)), announces: true };
}

export const turnClose: Command = defineCommand({
  name: "turn close",
  description: "Open every order at once, and post the plan",
  who: "moderator",
  input: z.object({}),
  run: (_, call) => closeReply(call),
});

export const planPages: Press = turning("plan", async (call, wanted, seq) => {
  const plan = await entryAt(call.records, seq);
  if (plan.kind !== "plan") throw unknownButton();
  return planReply(call, plan, wanted);
});

function wordsOf({ game, catalogue }: Call, order: Order): string {
  return orderLine(order, { names: namesIn(game, [order]), catalogue });
}

/** `decline-order:<order>` asks for the reason, and takes it back. */
export const declineOrderPress: Press = {
  verb: "decline-order",
  async run([argument], call, fields) {
    requireModerator(call, "decline an order");
    const seq = numberIn(argument);
    if (!fields) {
      waitingOrder(call.game, authorOf(call), seq);
      return {
        form: { id: `decline-order:${seq}`, title: "Decline", fields: [{ name: "reason", label: "Reason", max: 200 }] },
      };
    }
    const given = readInput(z.object({ reason }), fields);
    const { order, entry } = await record(call, (log) => declineOrder(log, authorOf(call), seq, given.reason));
    const data = { code: proofCode(entry.hash), waiting: entry.kind === "propose-decline" };
    if (entry.kind === "propose-decline") {
      return {
        text: `${mention(call.member)}, who plays, asks to decline the order ${wordsOf(call, order)}: ${given.reason}\nIt stands unless this is approved before Roll all.`,
        buttons: [{ id: `approve-decline:${entry.seq}`, label: "Approve", style: "primary" }],
        ping: { members: approversOf(call.game, order, call.member), roles: call.setup.roles },
        announces: true,
        data,
      };
    }
    const notice = {
      text: `The order ${wordsOf(call, order)} is declined by ${mention(call.member)}: ${given.reason}`,
      ping: { members: [order.by] },
      announces: true,
    };
    const plan = call.game.closed?.plan;
    return plan ? { ...(await planReply(call, plan)), replaces: true, followUps: [notice], data } : notice;
  },
};

/** `approve-decline:<proposal>` */
export const approveDeclinePress: Press = {
  verb: "approve-decline",
  async run([argument], call) {
    const { order, entry } = await record(call, (log) => approveDecline(log, authorOf(call), numberIn(argument)));
    const { proposal, reason } = entry.body;
    return {
      text: `The order ${wordsOf(call, order)} is declined by ${mention(proposal?.by ?? "")}, with the approval of ${mention(call.member)}: ${reason}`,
      buttons: [],
      replaces: true,
      announces: true,
      data: { code: proofCode(entry.hash) },
    };
  },
};
