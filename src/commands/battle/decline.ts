import { z } from "zod";
import { requireModerator } from "../../battles/actor.ts";
import type { Pending } from "../../battles/pending.ts";
import { close, stillPending } from "../../battles/pending.ts";
import { type Message, mention } from "../../cards/message.ts";
import { closedRequestMessage } from "../../cards/request.ts";
import { restoreBattle } from "../../log/history.ts";
import { readInput } from "../../reading/input.ts";
import type { Call, Press, Reply } from "../framework/command.ts";
import { numberIn } from "../framework/command.ts";
import { reason } from "../framework/fields.ts";
import { record } from "../framework/record.ts";

export function closedMessage({ catalogue }: Call, pending: Pending, fate: string): Message {
  if (pending.kind === "request") return closedRequestMessage(pending, restoreBattle(pending.body, catalogue), fate);
  const title = `Amendment to #${pending.battle}`;
  const proposed = `Proposed by ${mention(pending.body.by)}: ${pending.body.reason}`;
  return { text: `${title}: ${fate}`, card: { title, tone: "muted", lead: [[{ strong: fate }], proposed] } };
}

async function closeNow(call: Call, seq: number, kind: "decline" | "withdraw", reason?: string): Promise<Reply> {
  const { pending, fate } = await record(call, (chain) => close(chain, call, seq, kind, reason));
  const followUps = kind === "decline" ? [{ text: fate, ping: { members: [pending.body.by] } }] : [];
  return { ...closedMessage(call, pending, fate), replaces: true, announces: true, followUps };
}

/** `decline:<pending>` asks for the reason first. */
export const decline: Press = {
  verb: "decline",
  async run([argument], call, fields) {
    requireModerator(call, "decline");
    const seq = numberIn(argument);
    if (fields) return closeNow(call, seq, "decline", readInput(z.object({ reason }), fields).reason);
    await stillPending(call.records, seq, "request", "propose");
    return {
      form: { id: `decline:${seq}`, title: "Decline", fields: [{ name: "reason", label: "Reason", max: 200 }] },
    };
  },
};

/** `withdraw:<pending>` */
export const withdraw: Press = { verb: "withdraw", run: ([seq], call) => closeNow(call, numberIn(seq), "withdraw") };
