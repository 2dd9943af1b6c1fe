import { z } from "zod";
import { stubMessage } from "../../cards/battle.ts";
import { mention } from "../../cards/message.ts";
import { Refusal } from "../../engine/refusal.ts";
import { battleOf, isHidden, replayHistory } from "../../log/history.ts";
import { rulesets } from "../../rulesets/index.ts";
import { append } from "../../store/chain.ts";
import { battleReply } from "../battle/announce.ts";
import { type Command, defineCommand } from "../command.ts";
import { code, reason } from "../fields.ts";
import { findHistory } from "../lookup.ts";
import { record } from "../record.ts";
import { correctLedger } from "./correction.ts";
import { suggestBattles } from "./summary.ts";

export const voidBattle: Command = defineCommand({
  name: "log void",
  description: "Strike a battle out. It stays in the log, marked as void",
  who: "moderator",
  input: z.object({ code, reason }),
  suggest: { code: suggestBattles },
  async run({ code, reason }, call) {
    const history = await record(call, async (chain, signature) => {
      const history = await findHistory(chain, code);
      const { number, voided } = history;
      if (voided) throw new Refusal(`#${number} is already void, by ${mention(voided.body.by)}: ${voided.body.reason}`);
      const ledger = await correctLedger(call, chain, number);
      return {
        ...history,
        voided: await append(chain, { kind: "void", body: { ...signature, reason, ledger } }, { battle: number }),
      };
    });
    const reply = isHidden(history)
      ? stubMessage(history, battleOf(history, rulesets))
      : battleReply(replayHistory(history, rulesets));
    return { ...reply, text: `#${history.number} is void: ${reason}`, announces: true };
  },
});
