// Declining and withdrawing, for a request, a proposal or an order alike.

import { append } from "../campaign/chain.ts";
import { mention } from "../cards/message.ts";
import { Refusal } from "../engine/refusal.ts";
import type { LoggedAs } from "../log/entry.ts";
import type { Stakes } from "../log/events.ts";
import { restoreBattle } from "../log/history.ts";
import type { Order } from "../log/orders.ts";
import { takesPart } from "../log/stakes.ts";
import type { Log, OpenLog } from "../store/games.ts";
import type { Actor } from "./actor.ts";
import { requireModerator, signatureOf } from "./actor.ts";
import { loadProposal } from "./corrections/proposal.ts";
import type { Pending } from "./pending.ts";
import { PENDING, stillPending } from "./pending.ts";
import { loadRequest } from "./requests.ts";
import { participantsIn } from "./stakes.ts";
import { declinableOrder, withdrawableOrder } from "./turns/orders.ts";

export interface Answered<Kind extends "decline" | "withdraw"> {
  item: Pending | Order;
  answer: LoggedAs<Kind>;
}

/** A moderator may decline anything, and a player whatever they could approve. */
export async function declinable(
  log: Log,
  actor: Actor,
  seq: number,
): Promise<{ item: Pending | Order; stakes: Stakes }> {
  const { game } = log;
  if (!game.asked.has(seq)) {
    const order = declinableOrder(game, actor, seq);
    const { stakes } = participantsIn(game, order, [restoreBattle(order.body, actor.catalogue)], order.body.by);
    return { item: order, stakes };
  }
  const item = await stillPending(log, seq, ...PENDING);
  const { stakes, opponents } =
    item.kind === "request"
      ? { ...(await loadRequest(log, actor.catalogue, item)), opponents: undefined }
      : await loadProposal(log, actor.catalogue, item);
  if (!opponents?.includes(actor.member)) requireModerator(actor, "decline");
  return { item, stakes };
}

export async function decline(log: OpenLog, actor: Actor, seq: number, reason: string): Promise<Answered<"decline">> {
  const { item, stakes } = await declinable(log, actor, seq);
  const body = { ...signatureOf(actor), of: seq, reason, stakes: takesPart(stakes, actor.member) ? stakes : undefined };
  return { item, answer: append(log, { kind: "decline", body }) };
}

export async function withdraw(log: OpenLog, actor: Actor, seq: number): Promise<Answered<"withdraw">> {
  const item = log.game.asked.has(seq)
    ? await stillPending(log, seq, ...PENDING)
    : withdrawableOrder(log.game, actor, seq);
  if (item.body.by !== actor.member) {
    throw new Refusal(
      `Only ${mention(item.body.by)}, who asked for this, can withdraw it. A moderator can decline it.`,
    );
  }
  return { item, answer: append(log, { kind: "withdraw", body: { ...signatureOf(actor), of: seq } }) };
}
