import { z } from "zod";
import { runHistory } from "../../battles/long/runs.ts";
import { revealBattle } from "../../battles/reveal.ts";
import { ownersOf } from "../../campaign/muster/muster.ts";
import { bothSides } from "../../engine/sides.ts";
import { battleReply } from "../battle/announce.ts";
import { type Command, defineCommand } from "../framework/command.ts";
import { code } from "../framework/fields.ts";
import { record } from "../framework/record.ts";
import { suggestBattles } from "./summary.ts";
import { laterMeetings } from "./verify.ts";

export const reveal: Command = defineCommand({
  name: "log reveal",
  description: "Open a hidden result: any, for a moderator, or else your own roll",
  who: "anyone",
  input: z.object({ code }),
  suggest: { code: suggestBattles },
  async run({ code }, call) {
    const history = await record(call, (chain) => revealBattle(chain, call, code));

    const reply = battleReply(await runHistory(history, call.catalogue, true));
    const lead = [...reply.card.lead, ...laterMeetings(call, history)];
    const owners = ownersOf(call.game, history.start.names, history.first.seq);
    const ping = { members: bothSides(owners) };
    return { ...reply, card: { ...reply.card, lead }, ping, announces: true, shows: history.number };
  },
});
