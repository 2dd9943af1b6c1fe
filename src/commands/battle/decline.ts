import { z } from "zod";
import { type Closed, declinable, decline, withdraw } from "../../battles/closing.ts";
import type { Pending } from "../../battles/pending.ts";
import { loadRequest } from "../../battles/requests.ts";
import type { Message } from "../../cards/message.ts";
import { closedProposalMessage } from "../../cards/proposal.ts";
import { closedRequestMessage } from "../../cards/request.ts";
import { readInput } from "../../reading/input.ts";
import type { Call, Form, Press, Reply } from "../framework/command.ts";
import { numberIn } from "../framework/command.ts";
import { reason } from "../framework/fields.ts";
import { record } from "../framework/record.ts";

async function closedMessage({ records, catalogue }: Call, pending: Pending, fate: string): Promise<Message> {
  if (pending.kind !== "request") return closedProposalMessage(pending, fate);
  const request = await loadRequest(records, catalogue, pending);
  return closedRequestMessage(request, request.battle, fate);
}

async function closedReply(call: Call, { pending, fate }: Closed): Promise<Reply> {
  return { ...(await closedMessage(call, pending, fate)), replaces: true, announces: true };
}

export function reasonForm(id: string): Form {
  return { id, title: "Decline", fields: [{ name: "reason", label: "Reason", max: 200 }] };
}

/** `decline:<pending>` asks for the reason first. */
export const declinePress: Press = {
  verb: "decline",
  async run([argument], call, fields) {
    const seq = numberIn(argument);
    if (!fields) {
      await declinable(call.records, call, seq);
      return {
        form: reasonForm(`decline:${seq}`),
      };
    }
    const given = readInput(z.object({ reason }), fields);
    const closed = await record(call, (chain) => decline(chain, call, seq, given.reason));
    const followUps = [{ text: closed.fate, ping: { members: [closed.pending.body.by] } }];
    return { ...(await closedReply(call, closed)), followUps };
  },
};

/** `withdraw:<pending>` */
export const withdrawPress: Press = {
  verb: "withdraw",
  run: async ([seq], call) => closedReply(call, await record(call, (chain) => withdraw(chain, call, numberIn(seq)))),
};
