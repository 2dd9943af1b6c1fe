import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { ownersOf } from "../../campaign/muster.ts";
import { mention } from "../../cards/message.ts";
import { changeSections, proposalMessage } from "../../cards/petition.ts";
import { suggestWord, text } from "../../engine/fields.ts";
import { optionsOf } from "../../engine/input.ts";
import { Refusal } from "../../engine/refusal.ts";
import { bothSides, bySide } from "../../engine/sides.ts";
import { changesWinner, type Resolved } from "../../log/amendment.ts";
import { proofCode } from "../../log/code.ts";
import type { LoggedAs } from "../../log/entry.ts";
import type { Body } from "../../log/events.ts";
import {
  battleOf,
  type History,
  isHidden,
  replay,
  replayHistory,
  restoreBattle,
  stakeholdersOf,
} from "../../log/history.ts";
import { rulesets } from "../../rulesets/index.ts";
import { append, type Chain } from "../../store/chain.ts";
import { battleReply } from "../battle/announce.ts";
import { type Call, type Command, defineCommand, type Press, type Reply, Unconfirmed } from "../command.ts";
import { code, reason } from "../fields.ts";
import { findHistory, numberIn } from "../lookup.ts";
import { closedMessage, openPetition } from "../petitions.ts";
import { requireModerator } from "../rank.ts";
import { record } from "../record.ts";
import { amendable, amended } from "./amended.ts";
import { correctLedger } from "./correction.ts";
import { suggestBattles } from "./summary.ts";

function proposed({ body }: LoggedAs<"propose">): Resolved {
  return { battle: restoreBattle({ ...body.before, input: body.input }, rulesets), outcome: body.outcome };
}

export function proposalReply(proposal: LoggedAs<"propose">): Reply {
  const { before, option } = proposal.body;
  const battle = restoreBattle(before, rulesets);
  const { outcome } = replay(battle, [before]);
  const sections = outcome ? changeSections(option, { battle, outcome }, proposed(proposal)) : [];
  return { ...proposalMessage(proposal, sections), data: { waiting: true, code: proofCode(proposal.hash) } };
}

async function apply(
  call: Call,
  chain: Chain,
  history: History,
  body: Body<"amend">,
  after: Resolved,
  concerns: string[] = [],
): Promise<Reply> {
  const sections = changeSections(body.option, amendable(history), after);
  const ledger = await correctLedger(call, chain, history.number, after, concerns);
  const entry = await append(chain, { kind: "amend", body: { ...body, ledger } }, { battle: history.number });
  const reply = battleReply(
    replayHistory({ ...history, amendments: [...history.amendments, entry], latest: entry }, rulesets),
  );
  const spaced = [...sections, { title: "As it now stands", lines: ["The same seed and settings, run again."] }];
  return { ...reply, card: { ...reply.card, sections: [...spaced, ...(reply.card.sections ?? [])] }, announces: true };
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
      const history = reference && (await findHistory(call.books, reference));
      if (!history || isHidden(history)) return [];
      const known = optionsOf(battleOf(history, rulesets).action.input);
      return suggestWord(typed, Object.fromEntries(known.map(({ name, description }) => [name, description])));
    },
  },
  run: ({ code, option, value, reason }, call) =>
    record(call, async (chain, signature) => {
      const history = await findHistory(chain, code);
      const { before, after, body, concerns } = await amended(chain, history, {
        option: option.toLowerCase(),
        value,
        reason,
      });
      if (!changesWinner(before, after)) return apply(call, chain, history, { ...signature, ...body }, after, concerns);
      if (concerns.length > 0 && !call.confirmed) {
        throw new Unconfirmed([...concerns.slice(0, 8), "Nothing was changed."].join("\n"), "Propose it anyway");
      }
      const proposal = await append(
        chain,
        { kind: "propose", body: { ...signature, ...body } },
        { battle: history.number },
      );
      return { ...proposalReply(proposal), ping: { roles: call.setup.roles }, announces: true };
    }),
});

/** `approve:<proposal>` */
export const approve: Press = {
  verb: "approve",
  async run([seq], call) {
    requireModerator(call, "approve an amendment");
    return record(call, async (chain, signature) => {
      const proposal = await openPetition(chain, numberIn(seq), "propose");
      const { body } = proposal;
      const history = await findHistory(chain, { number: proposal.battle });
      const after = proposed(proposal);
      if (body.by === call.member) throw new Refusal("You proposed this, so it needs a second moderator.");
      const owners = await ownersOf(
        chain,
        bySide((side) => [...history.start.names[side], ...body.names[side]]),
        history.first.seq,
      );
      const involved = [...stakeholdersOf(history), ...bothSides(body.players), ...bothSides(owners)];
      if (involved.includes(call.member))
        throw new Refusal("You took part in this battle, so it needs a moderator who did not.");
      if (!isDeepStrictEqual(amendable(history).battle.input, restoreBattle(body.before, rulesets).input)) {
        throw new Refusal(
          `#${history.number} has been amended since this was proposed. Decline it, and propose it afresh.`,
        );
      }

      const approved = { ...body, ...signature, proposal: { seq: proposal.seq, by: body.by } };
      const { data, ...result } = await apply(call, chain, history, approved, after);
      return {
        ...closedMessage(proposal, `Approved by ${mention(call.member)}`),
        replaces: true,
        followUps: [result],
        data,
      };
    });
  },
};
