import { z } from "zod";
import { ownersOf } from "../../campaign/muster.ts";
import { settle } from "../../campaign/settle.ts";
import { Refusal } from "../../engine/refusal.ts";
import { bothSides } from "../../engine/sides.ts";
import { battleOf, isHidden, outcomeOf, replayHistory } from "../../log/history.ts";
import { plainDice, rulesets } from "../../rulesets/index.ts";
import { append } from "../../store/chain.ts";
import { markUnshown } from "../../store/unshown.ts";
import { battleReply } from "../battle/announce.ts";
import { type Command, defineCommand } from "../command.ts";
import { code } from "../fields.ts";
import { findHistory } from "../lookup.ts";
import { requireModerator } from "../rank.ts";
import { record } from "../record.ts";
import { suggestBattles } from "./summary.ts";
import { laterMeetings } from "./verify.ts";

export const reveal: Command = defineCommand({
  name: "log reveal",
  description: "Open a hidden result: any, for a moderator, or else your own roll",
  who: "anyone",
  input: z.object({ code }),
  suggest: { code: suggestBattles },
  async run({ code }, call) {
    const history = await record(call, async (chain, signature) => {
      const history = await findHistory(chain, code);
      const { number } = history;
      const battle = battleOf(history, rulesets);
      // Revealing a battle moves the ledger, which a moderator who has since stepped down may not do.
      const ownRoll = history.first.body.by === call.member && battle.ruleset === plainDice;
      if (!ownRoll) requireModerator(call, "reveal a battle, or someone else's roll");
      if (!isHidden(history)) throw new Refusal(`#${number} is not hidden.`);

      const ledger = history.voided
        ? undefined
        : await settle(chain, { number, battle, outcome: outcomeOf(history), now: call.now });
      await markUnshown(chain, number);
      return {
        ...history,
        revealed: await append(chain, { kind: "reveal", body: { ...signature, ledger } }, { battle: number }),
      };
    });

    const reply = battleReply(replayHistory(history, rulesets));
    const lead = [...reply.card.lead, ...(await laterMeetings(call.books, history))];
    const owners = await ownersOf(call.books, history.start.names, history.first.seq);
    const ping = { members: bothSides(owners) };
    return { ...reply, card: { ...reply.card, lead }, ping, announces: true, shows: history.number };
  },
});
