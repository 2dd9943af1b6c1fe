import { z } from "zod";
import { voidBattle } from "../../battles/corrections/void.ts";
import { type Command, defineCommand } from "../framework/command.ts";
import { code, reason } from "../framework/fields.ts";
import { record } from "../framework/record.ts";
import { correctionReply } from "./correction.ts";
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
