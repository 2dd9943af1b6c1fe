import { z } from "zod";
import { engagementsInWar, lossesInWar } from "../../campaign/engagements.ts";
import type { BattleRecord } from "../../campaign/game.ts";
import { nationsOf } from "../../campaign/nations.ts";
import { findWar } from "../../campaign/war/diplomacy.ts";
import { allWars, spellOf } from "../../campaign/war/wars.ts";
import { firstFew } from "../../cards/forces.ts";
import type { Line, Section } from "../../cards/message.ts";
import { standInFor } from "../../charts/labels.ts";
import type { Catalogue } from "../../engine/catalogue.ts";
import { type Holding, NO_HOLDING, together } from "../../engine/holding.ts";
import { SIDES, type Side } from "../../engine/sides.ts";
import { capitalised, counted, shortened } from "../../engine/words.ts";
import type { Foe, War } from "../../log/ledger.ts";
import { frontOf } from "../../maps/scenes.ts";
import { writeBriefly } from "../../reading/holding.ts";
import { type Call, type Command, defineCommand, type Press, type Reply } from "../framework/command.ts";
import { page, pageOf, turning } from "../framework/pages.ts";
import { summarise } from "../log/summary.ts";
import { withMap } from "../map/picture.ts";
import { warName } from "./fields.ts";
import { offerWars } from "./suggest.ts";
import { strengthChart } from "./war-chart.ts";

const WARS_A_PAGE = 15;
const BATTLES_A_PAGE = 8;
const MEMBERS_SHOWN = 8;

export const warList: Command = defineCommand({
  name: "war list",
  description: "Every war, the open ones first",
  who: "anyone",
  input: z.object({ page }),
  run: (input, call) => listWars(call, input.page),
});

export const warShow: Command = defineCommand({
  name: "war show",
  description: "A war's battles, losses and a chart of strength",
  who: "anyone",
  costly: true,
  input: z.object({ war: warName("The war"), page }),
  suggest: { war: offerWars },
  run: (input, call) => showWar(call, input.page, input.war),
});

export const warPages: Press[] = [
  turning("wars", listWars),
  { ...turning("war", (call, wanted, id) => showWar(call, wanted, String(id))), costly: true },
];

function listWars({ game }: Call, wanted: number): Reply {
  const wars = allWars(game);
  const { start, end, footer, buttons } = pageOf("wars", wanted, wars.length, WARS_A_PAGE);
  const lines = wars
    .slice(start, end)
    .map(({ id, name, ended }) => `War ${id}: ${name} (${ended === null ? "open" : "over"})`);
  const lead =
    lines.length > 0 ? lines : ["None yet. A battle with a registered nation starts one, as does /war declare."];
  return {
    card: { title: "Wars", tone: "neutral", lead, footer },
    buttons,
    data: { wars: wars.map(({ belligerents: _, ...war }) => war) },
  };
}

async function showWar(call: Call, wanted: number, typed: string): Promise<Reply> {
  const { game, catalogue } = call;
  const war = findWar(game, typed);
  const title = `War ${war.id}: ${war.name}`;
  if (war.belligerents.length === 0) {
    const lead = ["It never counted: the battles that started it were voided or amended."];
    return { card: { title, tone: "muted", lead }, data: { war, battles: [] } };
  }

  const nations = nationsOf(game, war.belligerents);
  const losses = lossesInWar(game, war.id);
  const camps = SIDES.map((side) => tollOf(war, side, losses));
  const battles = [...new Set(engagementsInWar(game, war.id).map(({ battle }) => battle))].reverse();
  const { start, end, footer, buttons } = pageOf(`war:${war.id}`, wanted, battles.length, BATTLES_A_PAGE);
  const lines = battles
    .slice(start, end)
    .flatMap((number) => game.battles[number - 1] ?? [])
    .map((battle) => battleLine(battle, catalogue));
  const places = placesInLists(war);
  const chart = await strengthChart(game, war, nations, ({ id }) => places.get(id) ?? "");
  const ending: Line = war.ended === null ? "Still being fought" : ["Ended ", { time: war.ended }];
  const reply: Reply = {
    card: {
      title,
      tone: war.ended === null ? "attacker" : "neutral",
      lead: [["Began ", { time: war.began }], ending],
      sections: [
        ...camps.map(({ section }) => section),
        { title: counted(battles.length, "battle"), lines: lines.length > 0 ? lines : ["None so far."] },
      ],
      footer,
      ...(chart && { image: chart.file.name }),
    },
    buttons,
    files: chart ? [chart.file] : [],
    data: {
      war,
      battles,
      axis: chart?.axis,
      losses: Object.fromEntries(camps.map(({ side, lost }) => [side, lost.troops])),
      unitLosses: Object.fromEntries(camps.map(({ side, lost }) => [side, lost.units])),
    },
  };
  const focus = wanted === 1 && war.ended === null ? frontOf(game, war) : [];
  return focus.length > 0 ? withMap(reply, call, () => ({ title, focus })) : reply;
}

function listOf({ belligerents }: War, side: Side): War["belligerents"] {
  return belligerents.filter((member) => member.side === side && spellOf(belligerents, member) === member);
}

/** "Defender 2" is the second in the card's list of defenders. */
function placesInLists(war: War): Map<Foe["nation"], string> {
  return new Map(
    SIDES.flatMap((side) =>
      listOf(war, side).map(({ nation }, index, all) => [nation, standInFor(side, index, all.length)] as const),
    ),
  );
}

function tollOf(war: War, side: Side, losses: Map<number, Holding>): { side: Side; lost: Holding; section: Section } {
  const written = (lost: Holding): string => shortened(writeBriefly(lost), 70);
  const members = listOf(war, side).map(({ name, nation, left }) => {
    const lost = losses.get(nation ?? 0) ?? NO_HOLDING;
    const peace = left === war.ended ? "" : " (separate peace)";
    return { lost, line: `${shortened(name, 40)}: ${nation ? `lost ${written(lost)}` : "not registered"}${peace}` };
  });
  const lost = together(members.map((member) => member.lost));
  const lines = firstFew(
    members.map(({ line }) => line),
    MEMBERS_SHOWN,
  );
  return { side, lost, section: { title: `${capitalised(side)}s: ${written(lost)} lost`, lines, narrow: true } };
}

function battleLine(battle: BattleRecord, catalogue: Catalogue): string {
  const { title, verdict } = summarise(battle, catalogue);
  return `#${battle.number}${title && ` ${shortened(title, 30)}`}: ${shortened(verdict, 70) || "unfinished"}`;
}
