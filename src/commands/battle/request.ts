import { z } from "zod";
import { muster } from "../../campaign/muster.ts";
import { firstFew } from "../../cards/forces.ts";
import { mention, type Section } from "../../cards/message.ts";
import { oddsSections } from "../../cards/odds.ts";
import { closedRequestMessage, prospectSections, requestMessage } from "../../cards/petition.ts";
import { setUpBattle } from "../../engine/input.ts";
import type { Action, Battle, Ruleset } from "../../engine/ruleset.ts";
import { proofCode } from "../../log/code.ts";
import { restoreBattle, setupOf } from "../../log/history.ts";
import { rulesets } from "../../rulesets/index.ts";
import { append } from "../../store/chain.ts";
import { type Call, type Command, defineCommand, type Press } from "../command.ts";
import { numberIn } from "../lookup.ts";
import { workOutOdds } from "../odds/queue.ts";
import { openPetition } from "../petitions.ts";
import { requireModerator } from "../rank.ts";
import { checkRate, record } from "../record.ts";
import { announce } from "./announce.ts";
import { title } from "./battle.ts";
import { begin } from "./begin.ts";

/** Also the check that the rule accepts the input, so that nothing is requested that could not be rolled. */
export async function requestSections(call: Call, declared: Battle): Promise<Section[]> {
  const { battle, notes, concerns } = await muster(call.books, declared);
  const campaign = firstFew([...concerns.map((concern) => `⚠️ ${concern}`), ...notes], 8);
  const prospect = prospectSections(battle);
  return [...prospect, ...oddsSections(battle, await workOutOdds(battle)), { title: "Campaign", lines: campaign }];
}

export function requestCommand(ruleset: Ruleset, action: Action): Command {
  return defineCommand({
    name: `request ${ruleset.id} ${action.id}`,
    description: action.description,
    who: "anyone",
    ruleset: ruleset.id,
    input: z.object({ ...action.input.shape, title }),
    async run({ title, ...input }, call) {
      checkRate(call);
      const battle = setUpBattle(ruleset, action, input, call.setup.settings);
      const sections = await requestSections(call, battle);
      const request = await record(call, (chain, signature) =>
        append(chain, { kind: "request", body: { ...signature, ...setupOf(battle), title } }),
      );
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
    const { request, battle, replayed, owners } = await record(call, async (chain, signature) => {
      const request = await openPetition(chain, numberIn(seq), "request");
      const battle = restoreBattle(request.body, rulesets);
      const declaration = { battle, title: request.body.title, request: { seq: request.seq, by: request.body.by } };
      return { request, battle, ...(await begin(call, chain, signature, declaration)) };
    });
    const { data, ...result } = announce(replayed, owners);
    const fate = `Rolled by ${mention(call.member)} as #${replayed.history.number}`;
    return { ...closedRequestMessage(request, battle, fate), replaces: true, followUps: [result], data };
  },
};
