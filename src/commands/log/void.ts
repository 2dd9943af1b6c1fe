import { z } from "zod";
import { strikeOut } from "../../battles/corrections/void.ts";
import { stubMessage } from "../../cards/battle.ts";
import { battleOf, isHidden, replayHistory } from "../../log/history.ts";
import { battleReply } from "../battle/announce.ts";
import { type Command, defineCommand } from "../framework/command.ts";
import { code, reason } from "../framework/fields.ts";
import { record } from "../framework/record.ts";
import { suggestBattles } from "./summary.ts";

export const voidBattle: Command = defineCommand({
  name: "log void",
  description: "Strike a battle out. It stays in the log, marked as void",
  who: "moderator",
  input: z.object({ code, reason }),
  suggest: { code: suggestBattles },
  async run({ code, reason }, call) {
    const history = await record(call, (chain) => strikeOut(chain, call, code, reason));
    const reply = isHidden(history)
      ? stubMessage(history, battleOf(history, call.catalogue))
      : battleReply(replayHistory(history, call.catalogue));
    return { ...reply, text: `#${history.number} is void: ${reason}`, announces: true };
  },
});
