import { type Action, defineAction } from "../../engine/ruleset.ts";
import { type BySide, bySide, does, type Side } from "../../engine/sides.ts";
import type { Table } from "../../engine/table.ts";
import { capitalised } from "../../engine/words.ts";
import { type Army, armyOf, fatigueSetting, refuseDoubles, scoreOf } from "./army.ts";
import { BANDS, type Band, bandOf, nameOfVerdict } from "./bands.ts";
import { muster } from "./campaign.ts";
import { casualtySettings, lossesOf } from "./casualties.ts";
import { idleOptions } from "./idle.ts";
import { engageInput } from "./input.ts";
import { attackerShortfall, defenderShortfall } from "./shortfall.ts";
import { tiersSetting } from "./tiers.ts";
import { describeArmy, describeMeaning, describeRatio, describeShortfall } from "./working.ts";

type Engagement = { winner: Side; verdict: string; losses?: BySide<number[]> };

export const engage: Action = defineAction({
  id: "engage",
  description: "One engagement, no dice",
  input: engageInput,
  defenderOptions: ["fortification", "fort-capacity"],
  givenBy: { factor: "moderator", fatigue: "moderator" },
  settings: [tiersSetting, fatigueSetting, ...casualtySettings],
  examples: [
    {
      attacker: "United States 30,000",
      defender: "North Vietnam 8,000",
      terrain: "jungle",
      fortification: "entrenched",
      "attacker-morale": "popular, unsure",
      "defender-morale": "popular, homes",
    },
    {
      attacker: "Egypt 60,000; Iraq 8,000 [tier 4, cause]",
      defender: "Israel 9,000",
      "attacker-morale": "popular",
      "attacker-fatigue": 1,
      "defender-morale": "homes",
    },
  ],
  sides: ({ attacker, defender }) => ({ attacker, defender }),

  resolve(input, table): Engagement {
    refuseDoubles(input, table.setting(tiersSetting));
    const armies = bySide((side) => {
      const army = armyOf(input, side, table);
      for (const wording of describeArmy(side, army)) table.note(wording);
      return army;
    });
    const scores = bySide((side) => scoreOf(armies[side]));
    const band = bandOf(scores.attacker.div(scores.defender));
    table.note(() => describeRatio(scores, band));
    const losses = lossesOf(input, band, table);
    noteShortfalls(armies, band, input["fort-capacity"], table);
    return { winner: band.winner, verdict: band.verdict, ...(losses && { losses }) };
  },

  report: (input, { winner, verdict }) => ({
    verdict: `${does(input[winner], "wins", "win")}: ${nameOfVerdict(verdict)}`,
    sections: BANDS.filter((band) => band.verdict === verdict).map((band) => ({
      title: "What it means",
      lines: describeMeaning(band),
    })),
  }),
  result: ({ winner, verdict }) => `${capitalised(winner)} wins: ${nameOfVerdict(verdict)}`,
  idle: idleOptions,
  muster,
});

function noteShortfalls(armies: BySide<Army>, band: Band, capacity: number | undefined, table: Table): void {
  const shortfall = attackerShortfall(armies, band);
  if (shortfall) table.note(() => describeShortfall("attacker", armies.attacker, shortfall));
  if (band.winner === "attacker") {
    table.note(() => describeShortfall("defender", armies.defender, defenderShortfall(armies, band, capacity)));
  }
}
