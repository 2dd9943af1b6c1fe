import { z } from "zod";
import { declinable, decline, withdraw } from "../../battles/answer.ts";
import type { Pending } from "../../battles/pending.ts";
import { fateBy } from "../../battles/pending.ts";
import { loadRequest } from "../../battles/requests.ts";
import { closedProposalMessage } from "../../cards/proposal.ts";
import { closedRequestMessage } from "../../cards/request.ts";
import { readInput } from "../../reading/input.ts";
import type { Call, Press, Reply } from "../framework/command.ts";
import { numberIn } from "../framework/command.ts";
import { reason } from "../framework/fields.ts";
import { record } from "../framework/record.ts";
import { offerReply } from "../season/offers.ts";

async function closedReply(call: Call, pending: Pending, fate: string): Promise<Reply> {
  if (pending.kind === "offer") return { ...offerReply(call, pending, fate), replaces: true, announces: true };
  if (pending.kind !== "request") return { ...closedProposalMessage(pending, fate), replaces: true, announces: true };
  const request = await loadRequest(call, call.catalogue, pending);
  return { ...closedRequestMessage(request, request.battle, fate), replaces: true, announces: true };
}

/** `decline:<entry>` asks for the reason, and takes it back. */
export const declinePress: Press = {
  verb: "decline",
  async run([argument], call, fields) {
    const seq = numberIn(argument);
    if (!fields) {
      await declinable(call, call, seq);
      return {
        form: { id: `decline:${seq}`, title: "Decline", fields: [{ name: "reason", label: "Reason", max: 200 }] },
      };
    }
    const given = readInput(z.object({ reason }), fields);
    const { item, answer } = await record(call, (log) => decline(log, call, seq, given.reason));
    const fate = fateBy(answer, item);
    return { ...(await closedReply(call, item, fate)), followUps: [{ text: fate, ping: { members: [item.body.by] } }] };
  },
};

/** `withdraw:<entry>` */
export const withdrawPress: Press = {
  verb: "withdraw",
  async run([seq], call) {
    const { item, answer } = await record(call, (log) => withdraw(log, call, numberIn(seq)));
    return closedReply(call, item, fateBy(answer, item));
  },
};
