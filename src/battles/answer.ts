// Declining and withdrawing, for a request, a proposal and an offer alike.

import { append } from "../campaign/chain.ts";
import { signsFor, unsignedOffer } from "../campaign/offers.ts";
import { mention } from "../cards/message.ts";
import { Refusal } from "../engine/refusal.ts";
import type { LoggedAs } from "../log/entry.ts";
import type { Stakes } from "../log/events.ts";
import { pooled, takesPart } from "../log/stakes.ts";
import type { Log, OpenLog } from "../store/games.ts";
import { plays } from "../turns/sealing.ts";
import type { Actor } from "./actor.ts";
import { requireModerator, signatureOf } from "./actor.ts";
import type { Pending } from "./pending.ts";
import { PENDING, stillPending } from "./pending.ts";
import { loadProposal } from "./proposal.ts";
import { loadRequest } from "./requests.ts";

export interface Answered<Kind extends "decline" | "withdraw"> {
  item: Pending;
  answer: LoggedAs<Kind>;
}

/** A moderator may decline anything, and a player whatever they could approve. */
export async function declinable(log: Log, actor: Actor, seq: number): Promise<{ item: Pending; stakes: Stakes }> {
  const item = await stillPending(log, seq, ...PENDING);
  if (item.kind === "offer") {
    const offer = unsignedOffer(log.game, seq);
    // Diplomacy is the players' own: a moderator who plays has no say in what others agree.
    const isOutsider = actor.moderator && !plays(log.game, signatureOf(actor));
    if (!isOutsider && signsFor(log.game, offer, actor).length === 0) throw new Refusal("That does not wait for you.");
    return { item, stakes: { players: pooled() } };
  }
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
  const item = await stillPending(log, seq, ...PENDING);
  if (item.body.by !== actor.member) {
    throw new Refusal(
      `Only ${mention(item.body.by)}, who asked for this, can withdraw it. A moderator can decline it.`,
    );
  }
  if (item.kind === "offer") unsignedOffer(log.game, seq);
  return { item, answer: append(log, { kind: "withdraw", body: { ...signatureOf(actor), of: seq } }) };
}
