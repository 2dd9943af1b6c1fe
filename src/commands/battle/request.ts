import { z } from "zod";
import { requireModerator } from "../../battles/actor.ts";
import { workOutOdds } from "../../battles/odds/queue.ts";
import { ask, grant } from "../../battles/requests.ts";
import { muster } from "../../campaign/muster.ts";
import { firstFew } from "../../cards/forces.ts";
import { mention, type Section } from "../../cards/message.ts";
import { oddsSections } from "../../cards/odds.ts";
import { closedRequestMessage, prospectSections, requestMessage } from "../../cards/request.ts";
import type { Action, Battle, Ruleset } from "../../engine/ruleset.ts";
import { proofCode } from "../../log/code.ts";
import { setUpBattle } from "../../reading/input.ts";
import { type Call, type Command, defineCommand, numberIn, type Press } from "../framework/command.ts";
import { checkRate, record } from "../framework/record.ts";
import { announce } from "./announce.ts";
import { title } from "./battle.ts";

/** Also the check that the rule accepts the input, so that nothing is requested that could not be rolled. */
export async function requestSections(call: Call, declared: Battle): Promise<Section[]> {
  const { battle, notes, concerns } = await muster(call.records, declared);
  const campaign = firstFew([...concerns.map((concern) => `⚠️ ${concern}`), ...notes], 8);
  const prospect = prospectSections(battle);
  return [...prospect, ...oddsSections(battle, await workOutOdds(battle)), { title: "Campaign", lines: campaign }];
}

export function requestCommand(ruleset: Ruleset, action: Action): Command {
  return defineCommand({
    name: `request ${ruleset.id} ${action.id}`,
    description: action.description,
    who: "anyone",
    ruleset,
    input: z.object({ ...action.input.shape, title }),
    async run({ title, ...input }, call) {
      checkRate(call);
      const battle = setUpBattle(ruleset, action, input, call.setup.settings);
      const sections = await requestSections(call, battle);
      const request = await record(call, (chain) => ask(chain, call, battle, title));
      const data = { input, code: proofCode(request.hash) };
      return { ...requestMessage(request, battle, sections), ping: { roles: call.setup.roles }, announces: true, data };
    },
  });
}

/** `roll:<request>` */
export const rollRequest: Press = {
  verb: "roll",
  async run([seq], call) {
    requireModerator(call, "roll a request");
    const { request, battle, ...taken } = await record(call, (chain) => grant(chain, call, numberIn(seq)));
    const { data, ...result } = announce(taken);
    const fate = `Rolled by ${mention(call.member)} as #${taken.replayed.history.number}`;
    return { ...closedRequestMessage(request, battle, fate), replaces: true, followUps: [result], data };
  },
};
