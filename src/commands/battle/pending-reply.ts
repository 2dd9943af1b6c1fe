import { entryAt } from "../../battles/find.ts";
import { fateOf } from "../../battles/pending.ts";
import { loadProposal } from "../../battles/proposal.ts";
import { loadRequest } from "../../battles/requests.ts";
import { closedProposalMessage } from "../../cards/proposal.ts";
import { closedRequestMessage } from "../../cards/request.ts";
import type { Logged } from "../../log/entry.ts";
import type { Call, Reply } from "../framework/command.ts";
import { proposalReply } from "../log/correction.ts";
import { offerReply } from "../season/offers.ts";
import { requestReply } from "./request.ts";

/** The card of the request or proposal that an entry belongs to, if any: as it stands, or as it was at entry `upTo`. */
export async function pendingReply(call: Call, entry: Logged, upTo?: number): Promise<Reply | undefined> {
  const { records, game, catalogue } = call;
  const pending = entry.kind === "accept" || entry.kind === "edit" ? await entryAt(records, entry.body.of) : entry;
  if (pending.kind === "offer") return offerReply(call, pending, await fateOf(call, pending));
  if (pending.kind !== "request" && pending.kind !== "propose" && pending.kind !== "propose-void") return undefined;
  const fate = await fateOf(call, pending);
  if (pending.kind !== "request") {
    return fate ? closedProposalMessage(pending, fate) : proposalReply(await loadProposal(call, catalogue, pending));
  }
  const request = await loadRequest(call, catalogue, pending, upTo);
  const changed = game.asked.get(pending.seq)?.responses.some((seq) => seq > request.latest.seq);
  const since = [changed && "It has been accepted or changed since", fate].filter(Boolean).join(". ");
  return since ? closedRequestMessage(request, request.battle, since) : requestReply(call, request);
}
