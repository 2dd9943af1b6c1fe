import { z } from "zod";
import { findArmy, warKeepingApart } from "../../campaign/armies.ts";
import { unfinishedOf } from "../../campaign/engagements.ts";
import { broughtBy, fightsNamed, readinessOf } from "../../campaign/free.ts";
import type { Nation } from "../../campaign/game.ts";
import { standingOf, turnSoFar } from "../../campaign/muster/standing.ts";
import { findNation } from "../../campaign/naming.ts";
import { armiesOf, nationsNumbered, servingNations } from "../../campaign/nations.ts";
import { describeArmy } from "../../cards/campaign.ts";
import { labelOf } from "../../cards/forces.ts";
import type { Line } from "../../cards/message.ts";
import { capitalised, grouped, shortened } from "../../engine/words.ts";
import type { Army } from "../../log/ledger.ts";
import { writeHolding } from "../../reading/holding.ts";
import { type Call, type Command, defineCommand, type Press, type Reply } from "../framework/command.ts";
import { page, pageOf, turning } from "../framework/pages.ts";
import { currentSettings } from "../framework/server-setup.ts";
import { armyName, traitLines } from "./army.ts";
import { nationName } from "./fields.ts";
import { offerArmies, offerNations } from "./suggest.ts";

const ARMIES_A_PAGE = 12;

export function publishedArmy({ disbanded: _, ...army }: Army, nation: Nation): Record<string, unknown> {
  return { ...army, nation: nation.name };
}

export const armyShow: Command = defineCommand({
  name: "army show",
  description: "What an army holds, where it is, and its sheet",
  who: "anyone",
  input: z.object({ name: armyName }),
  suggest: { name: offerArmies },
  run({ name }, call) {
    const { game } = call;
    const holder = findArmy(game, name, call);
    const { nation, army } = holder;
    const { free, fights } = readinessOf(holder, [], unfinishedOf(game, [nation.id]));
    const turn = turnSoFar(game, [nation]);
    const fought = broughtBy(holder, turn.fought).map(({ row }) => row.battle);
    const war = warKeepingApart(game, holder);
    const lead = [
      [{ strong: capitalised(writeHolding(army)) }],
      ...(army.place === null ? [] : [`Place: ${army.place}`]),
      ...traitLines({ ...nation.traits, ...army.traits }),
      ...(army.troops < army.full ? [`It began with ${grouped(army.full)}`] : []),
      ...(fights.length > 0 ? [`Fighting in ${fightsNamed(fights)}`] : []),
      ...(fought.length > 0 ? [`Fought this turn in ${fightsNamed(fought)}`] : []),
      ...(war ? [`Divided, and cannot rejoin during war ${war.id}`] : []),
    ];
    const sections = call.setup.games.map((ruleset) => ({
      title: ruleset.name,
      lines: ruleset.describeArmy?.(standingOf(holder, free, ruleset, turn), currentSettings(call)) ?? [],
    }));
    return {
      card: {
        title: labelOf({ name: nation.name, army }),
        tone: "neutral",
        lead,
        sections: sections.filter(({ lines }) => lines.length > 0),
      },
      data: { army: publishedArmy(army, nation) },
    };
  },
});

export const armyList: Command = defineCommand({
  name: "army list",
  description: "Every army, or one nation's",
  who: "anyone",
  input: z.object({ nation: nationName.optional(), page }),
  suggest: { nation: offerNations },
  run: (input, call) =>
    listArmies(call, input.page, input.nation === undefined ? undefined : findNation(call.game, input.nation)),
});

export const armyPages: Press[] = [
  turning("armies", (call, wanted) => listArmies(call, wanted)),
  turning("armies-of", (call, wanted, id) => listArmies(call, wanted, nationsNumbered(call.game, [id])[0])),
];

function listArmies({ game }: Call, wanted: number, only?: Nation): Reply {
  const nations = only ? [only] : servingNations(game);
  const ranks = new Map(nations.map((nation, index) => [nation.id, { nation, index }]));
  const holders = armiesOf(game, [...ranks.keys()])
    .flatMap((army) => [ranks.get(army.nation) ?? []].flat().map((found) => ({ ...found, army })))
    .sort((a, b) => a.index - b.index);
  const { start, end, footer, buttons } = pageOf(
    only ? `armies-of:${only.id}` : "armies",
    wanted,
    holders.length,
    ARMIES_A_PAGE,
  );
  const lines = holders
    .slice(start, end)
    .map(
      ({ nation, army }): Line => [
        { strong: only ? army.name : labelOf({ name: nation.name, army }) },
        `: ${shortened(describeArmy(army), 150)}`,
      ],
    );
  const lead = lines.length > 0 ? lines : ["None yet. A nation's owner can form one with /army add."];
  return {
    card: { title: only ? `${only.name}'s armies` : "Armies", tone: "neutral", lead, footer },
    buttons,
    data: { armies: holders.map(({ nation, army }) => publishedArmy(army, nation)) },
  };
}
