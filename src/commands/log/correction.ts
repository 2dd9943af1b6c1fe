import { z } from "zod";
import { amendBattle, approveProposal, voidBattle } from "../../battles/corrections.ts";
import { findHistory } from "../../battles/find.ts";
import { runHistory } from "../../battles/long/runs.ts";
import type { Corrected } from "../../battles/proposal.ts";
import { mention, type Section } from "../../cards/message.ts";
import {
  changeSections,
  closedProposalMessage,
  overtakenMessage,
  type Proposal,
  proposalMessage,
} from "../../cards/proposal.ts";
import { bothSides } from "../../engine/sides.ts";
import { proofCode } from "../../log/code.ts";
import { battleOf, isHidden } from "../../log/history.ts";
import { text } from "../../reading/fields.ts";
import { optionsOf } from "../../reading/input.ts";
import { suggestWord } from "../../reading/lists.ts";
import { battleReply } from "../battle/announce.ts";
import { type Call, type Command, defineCommand, numberIn, type Press, type Reply } from "../framework/command.ts";
import { code, reason } from "../framework/fields.ts";
import { record } from "../framework/record.ts";
import { suggestBattles } from "./summary.ts";

export const voidCommand: Command = defineCommand({
  name: "log void",
  description: "Strike a battle out. It stays in the log, marked as void",
  who: "moderator",
  input: z.object({ code, reason }),
  suggest: { code: suggestBattles },
  async run({ code, reason }, call) {
    return correctionReply(call, await record(call, (chain) => voidBattle(chain, call, code, reason)));
  },
});

export const amend: Command = defineCommand({
  name: "log amend",
  description: "Correct one input of a finished battle, keeping its dice",
  who: "moderator",
  input: z.object({
    code,
    option: text("The option to correct", "attacker"),
    value: text("What it should have been, or none to leave it out", "Candensia 41,087,313", 6000),
    reason,
  }),
  suggest: {
    code: suggestBattles,
    async option(typed, call, options) {
      const reference = code.safeParse(options.code).data;
      const history = reference && (await findHistory(call.records, reference));
      if (!history || isHidden(history)) return [];
      const known = optionsOf(battleOf(history, call.catalogue).action.input);
      return suggestWord(typed, Object.fromEntries(known.map(({ name, description }) => [name, description])));
    },
  },
  async run({ code, option, value, reason }, call) {
    const made = await record(call, (chain) =>
      amendBattle(chain, call, code, { option: option.toLowerCase(), value, reason }),
    );
    return correctionReply(call, made);
  },
});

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
