import { z } from "zod";
import { requireModerator } from "../../battles/actor.ts";
import type { Amendment } from "../../battles/corrections/amend.ts";
import { amendBattle, approveProposal, proposed } from "../../battles/corrections/amend.ts";
import { findHistory } from "../../battles/find.ts";
import { mention } from "../../cards/message.ts";
import { changeSections, proposalMessage } from "../../cards/request.ts";
import { proofCode } from "../../log/code.ts";
import type { LoggedAs } from "../../log/entry.ts";
import { battleOf, isHidden, replay, replayHistory, restoreBattle } from "../../log/history.ts";
import { suggestWord, text } from "../../reading/fields.ts";
import { optionsOf } from "../../reading/input.ts";
import { battleReply } from "../battle/announce.ts";
import { closedMessage } from "../battle/decline.ts";
import { type Call, type Command, defineCommand, numberIn, type Press, type Reply } from "../framework/command.ts";
import { code, reason } from "../framework/fields.ts";
import { record } from "../framework/record.ts";
import { suggestBattles } from "./summary.ts";

export function proposalReply({ catalogue }: Call, proposal: LoggedAs<"propose">): Reply {
  const { before, option } = proposal.body;
  const battle = restoreBattle(before, catalogue);
  const { outcome } = replay(battle, [before]);
  const sections = outcome ? changeSections(option, { battle, outcome }, proposed(proposal, catalogue)) : [];
  return { ...proposalMessage(proposal, sections), data: { waiting: true, code: proofCode(proposal.hash) } };
}

function amendmentReply(call: Call, { history, option, before, after }: Amendment): Reply {
  const reply = battleReply(replayHistory(history, call.catalogue));
  const now = { title: "As it now stands", lines: ["The same seed and settings, run again."] };
  const sections = [...changeSections(option, before, after), now, ...(reply.card.sections ?? [])];
  return { ...reply, card: { ...reply.card, sections }, announces: true };
}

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
    if ("history" in made) return amendmentReply(call, made);
    return { ...proposalReply(call, made), ping: { roles: call.setup.roles }, announces: true };
  },
});

/** `approve:<proposal>` */
export const approve: Press = {
  verb: "approve",
  async run([seq], call) {
    requireModerator(call, "approve an amendment");
    const { proposal, ...amendment } = await record(call, (chain) => approveProposal(chain, call, numberIn(seq)));
    const { data, ...result } = amendmentReply(call, amendment);
    const closed = closedMessage(call, proposal, `Approved by ${mention(call.member)}`);
    return { ...closed, replaces: true, followUps: [result], data };
  },
};
