import { approveProposal } from "../../battles/corrections/approve.ts";
import type { Corrected } from "../../battles/corrections/proposal.ts";
import { runHistory } from "../../battles/long/runs.ts";
import { mention, type Section } from "../../cards/message.ts";
import { overtakenMessage } from "../../cards/overtaken.ts";
import { changeSections, closedProposalMessage, type Proposal, proposalMessage } from "../../cards/proposal.ts";
import { bothSides } from "../../engine/sides.ts";
import { proofCode } from "../../log/code.ts";
import { battleReply } from "../battle/announce.ts";
import { type Call, numberIn, type Press, type Reply } from "../framework/command.ts";
import { record } from "../framework/record.ts";

export function proposalReply(proposal: Proposal): Reply {
  return { ...proposalMessage(proposal), data: { waiting: true, code: proofCode(proposal.entry.hash) } };
}

/** The reply to a void or an amendment, whether it was made or only proposed. Both sides' players are told. */
export async function correctionReply(call: Call, made: Corrected | Proposal): Promise<Reply> {
  const members = bothSides(made.stakes.players);
  if ("entry" in made) return { ...proposalReply(made), ping: { members, roles: call.setup.roles }, announces: true };

  const { history, change } = made;
  const replayed = await runHistory(history, call.catalogue, true);
  const unamended = { ...history, amendments: [], latest: history.steps.at(-1) ?? history.first };
  const original = history.amendments.length > 0 ? await runHistory(unamended, call.catalogue, true) : replayed;
  const revises = { ...overtakenMessage(history, original), battle: history.number };
  const reply = { ...battleReply(replayed), ping: { members }, announces: true, revises };
  if (!change) return { ...reply, text: `#${history.number} is void: ${history.voided?.body.reason}` };
  const now: Section = { title: "As it now stands", lines: ["The same seed and settings, run again."], fold: "away" };
  return {
    ...reply,
    card: { ...reply.card, sections: [...changeSections(change), now, ...(reply.card.sections ?? [])] },
  };
}

/** `approve:<proposal>` */
export const approve: Press = {
  verb: "approve",
  async run([seq], call) {
    const { proposal, ...corrected } = await record(call, (chain) => approveProposal(chain, call, numberIn(seq)));
    const { data, revises, ...result } = await correctionReply(call, corrected);
    const closed = closedProposalMessage(proposal, `Approved by ${mention(call.member)}`);
    return { ...closed, replaces: true, followUps: [result], data, revises };
  },
};
