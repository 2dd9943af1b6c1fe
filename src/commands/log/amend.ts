import { z } from "zod";
import { amendBattle } from "../../battles/corrections/amend.ts";
import { findHistory } from "../../battles/find.ts";
import { battleOf, isHidden } from "../../log/history.ts";
import { text } from "../../reading/fields.ts";
import { optionsOf } from "../../reading/input.ts";
import { suggestWord } from "../../reading/lists.ts";
import { type Command, defineCommand } from "../framework/command.ts";
import { code, reason } from "../framework/fields.ts";
import { record } from "../framework/record.ts";
import { correctionReply } from "./correction.ts";
import { suggestBattles } from "./summary.ts";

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
