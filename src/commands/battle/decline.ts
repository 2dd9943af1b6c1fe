import { z } from "zod";
import { type Closed, declinable, decline, withdraw } from "../../battles/closing.ts";
import type { Pending } from "../../battles/pending.ts";
import { loadRequest } from "../../battles/requests.ts";
import type { Message } from "../../cards/message.ts";
import { closedProposalMessage } from "../../cards/proposal.ts";
import { closedRequestMessage } from "../../cards/request.ts";
import { readInput } from "../../reading/input.ts";
import type { Records } from "../../store/schema.ts";
import { type Call, numberIn, type Press, type Reply } from "../framework/command.ts";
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

/** Handles `verb:<entry>`. It asks for the reason first, unless `check` refuses. */
export function declining(
  verb: string,
  check: (records: Records, call: Call, seq: number) => Promise<unknown>,
  run: (call: Call, seq: number, reason: string) => Promise<Reply>,
): Press {
  return {
    verb,
    async run([argument], call, fields) {
      const seq = numberIn(argument);
      if (fields) return run(call, seq, readInput(z.object({ reason }), fields).reason);
      await check(call.records, call, seq);
      return {
        form: { id: `${verb}:${seq}`, title: "Decline", fields: [{ name: "reason", label: "Reason", max: 200 }] },
      };
    },
  };
}

export const declinePress: Press = declining("decline", declinable, async (call, seq, reason) => {
  const closed = await record(call, (chain) => decline(chain, call, seq, reason));
  const followUps = [{ text: closed.fate, ping: { members: [closed.pending.body.by] } }];
  return { ...(await closedReply(call, closed)), followUps };
});

/** `withdraw:<pending>` */
export const withdrawPress: Press = {
  verb: "withdraw",
  run: async ([seq], call) => closedReply(call, await record(call, (chain) => withdraw(chain, call, numberIn(seq)))),
};
