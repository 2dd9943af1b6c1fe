import { workOutOdds } from "../../battles/long/runs.ts";
import { muster } from "../../campaign/muster/muster.ts";
import { spellOut } from "../../campaign/muster/spell-out.ts";
import { matchup } from "../../cards/forces.ts";
import { oddsHeadline, oddsSections } from "../../cards/odds.ts";
import { prospectSections } from "../../cards/request.ts";
import { ruleOf } from "../../cards/result.ts";
import { oddsChart } from "../../charts/odds.ts";
import { type Action, type Battle, namesOf, type Ruleset } from "../../engine/ruleset.ts";
import { setUpBattle } from "../../reading/input.ts";
import type { Command, Reply } from "../framework/command.ts";

export async function oddsReply(server: string, battle: Battle, notes: string[], chart: boolean): Promise<Reply> {
  const odds = await workOutOdds(battle, server);
  const headline = oddsHeadline(battle, odds);
  return {
    text: `Odds: ${headline}`,
    card: {
      title: `Odds · ${matchup(namesOf(battle))}`,
      tone: "neutral",
      lead: [[{ strong: headline }]],
      sections: [...prospectSections(battle), ...oddsSections(battle, odds), { title: "Campaign", lines: notes }],
      footer: [`${ruleOf(battle)} · Nothing was rolled or recorded`],
      ...(chart && { image: "odds.png" }),
    },
    files: chart ? [{ name: "odds.png", data: await oddsChart(odds) }] : [],
    private: true,
    data: { input: battle.input, trail: [], outcome: odds, question: null },
  };
}

export function oddsCommand(ruleset: Ruleset, action: Action): Command {
  return {
    name: `odds ${ruleset.id} ${action.id}`,
    description: action.description,
    who: "anyone",
    costly: true,
    private: true,
    ruleset,
    input: action.input,
    prepare: (options, call) => spellOut(call.game, { ruleset, action }, options, call),
    run(input, call) {
      const { battle, notes } = muster(call.game, setUpBattle(ruleset, action, input, call.setup.settings), call);
      return oddsReply(call.server, battle, notes, true);
    },
  };
}
