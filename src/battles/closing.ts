import { mention } from "../cards/message.ts";
import { Refusal } from "../engine/refusal.ts";
import type { Stakes } from "../log/events.ts";
import { takesPart } from "../log/stakes.ts";
import { append, type Chain } from "../store/chain.ts";
import type { Records } from "../store/schema.ts";
import { type Actor, requireModerator, signatureOf } from "./actor.ts";
import { loadProposal } from "./corrections/proposal.ts";
import { fateBy, PENDING, type Pending, stillPending } from "./pending.ts";
import { loadRequest } from "./requests.ts";

export interface Closed {
  pending: Pending;
  fate: string;
}

/** A moderator may decline anything, and a player whatever they could approve. */
export async function declinable(
  records: Records,
  actor: Actor,
  seq: number,
): Promise<{ pending: Pending; stakes: Stakes }> {
  const pending = await stillPending(records, seq, ...PENDING);
  const { stakes, opponents } =
    pending.kind === "request"
      ? { ...(await loadRequest(records, actor.catalogue, pending)), opponents: undefined }
      : await loadProposal(records, actor.catalogue, pending);
  if (!opponents?.includes(actor.member)) requireModerator(actor, "decline");
  return { pending, stakes };
}

export async function decline(chain: Chain, actor: Actor, seq: number, reason: string): Promise<Closed> {
  const { pending, stakes } = await declinable(chain, actor, seq);
  const body = { ...signatureOf(actor), of: seq, reason, stakes: takesPart(stakes, actor.member) ? stakes : undefined };
  return { pending, fate: fateBy(await append(chain, { kind: "decline", body }), pending) };
}

export async function withdraw(chain: Chain, actor: Actor, seq: number): Promise<Closed> {
  const pending = await stillPending(chain, seq, ...PENDING);
  if (pending.body.by !== actor.member) {
    throw new Refusal(
      `Only ${mention(pending.body.by)}, who asked for this, can withdraw it. A moderator can decline it.`,
    );
  }
  const entry = await append(chain, { kind: "withdraw", body: { ...signatureOf(actor), of: seq } });
  return { pending, fate: fateBy(entry, pending) };
}
