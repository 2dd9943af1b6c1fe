import Fraction from "fraction.js";
import { z } from "zod";
import { percentOf, shareOut } from "../../engine/arithmetic.ts";
import { Refusal } from "../../engine/refusal.ts";
import { type Action, defineAction } from "../../engine/ruleset.ts";
import { ahead, type BySide, bySide, enemyOf, SIDES, type Side } from "../../engine/sides.ts";
import type { Table } from "../../engine/table.ts";
import { grouped } from "../../engine/words.ts";
import { given } from "../../reading/fields.ts";
import { bombingLookup, raid } from "./bomb.ts";
import { withUnits } from "./campaign.ts";
import { chartSetting, columnFor, percentAt, showPercent, showRatio } from "./chart.ts";
import { effectOn, weatherLookup, weatherOption, weatherShift } from "./conditions.ts";
import { credit } from "./credit.ts";
import { parties, sides, whoWins } from "./parties.ts";
import { D10 } from "./rows.ts";
import { AIR } from "./tables/air.ts";
import { showUnit, tollOf, totalOf, type Units, unitList, unitsOf } from "./units.ts";

const ON_MISSIONS = ["zeppelins", "bombers", "observers"] as const;
export const AIRCRAFT = ["fighters", ...ON_MISSIONS] as const;

type Aircraft = Units<(typeof AIRCRAFT)[number]>;

const airChart = chartSetting("wwi.air", "Aircraft that fighters shoot down", AIR);

const airInput = z.object({
  ...parties,
  "attacker-aircraft": unitList(
    "Such as 30 fighters, 20 zeppelins",
    AIRCRAFT,
    "30 fighters, 20 zeppelins, 6 observers",
  ),
  "defender-aircraft": unitList("Such as 20 fighters, or none", AIRCRAFT, "20 fighters, 4 observers"),
  weather: weatherOption,
});

type AirOutcome = { winner: Side | null; lost: BySide<Aircraft>; observing: BySide<boolean>; damage: BySide<number> };

export const air: Action<typeof airInput, AirOutcome> = defineAction({
  id: "air",
  description: "An air battle and its missions",
  input: airInput,
  settings: [airChart, bombingLookup, weatherLookup],
  examples: [
    {
      attacker: "Germany",
      defender: "Britain",
      "attacker-aircraft": "30 fighters, 24 zeppelins, 6 observers",
      "defender-aircraft": "20 fighters, 4 observers",
    },
  ],
  sides,

  resolve: (input, table) => fly(input, table, (observers, fighters) => observers > fighters),

  report(input, { winner, lost, observing, damage }) {
    const tolls = bySide((side) => tollOf(AIRCRAFT, "aircraft", given(input, `${side}-aircraft`), lost[side]));
    const missions = (side: Side): string[] => {
      const { zeppelins, bombers, observers } = given(input, `${side}-aircraft`);
      return [
        ...(zeppelins || bombers ? [`Deals ${grouped(damage[side])} economic damage`] : []),
        ...(observers ? [observing[side] ? "Earns the observers modifier" : "Its observers are intercepted"] : []),
      ];
    };
    return {
      verdict: winner ? `${input[winner].name} wins in the air` : "Neither side wins in the air",
      gauges: bySide((side) => tolls[side].gauge),
      losses: bySide((side) => [...tolls[side].lines, ...missions(side)]),
    };
  },
  result: ({ winner }) => whoWins(winner),

  muster: (typed, nations) => withUnits(typed, nations, "aircraft", AIRCRAFT),
  commits: (input, outcome) =>
    bySide((side) => [
      {
        brings: input[`${side}-aircraft`] ?? {},
        loses: { ...outcome?.lost[side], economy: outcome?.damage[enemyOf(side)] ?? 0 },
      },
    ]),
});

/** One enemy fighter stopped any number of observers. */
export const airV1: typeof air = {
  ...air,
  resolve: (input, table) => fly(input, table, (observers, fighters) => observers > 0 && fighters === 0),
};

function fly(
  input: z.output<typeof airInput>,
  table: Table,
  getThrough: (observers: number, fighters: number) => boolean,
): AirOutcome {
  const flown = bySide((side) => given(input, `${side}-aircraft`));
  if (totalOf(AIRCRAFT, flown.attacker) === 0) throw new Refusal("The attacker needs aircraft.", "attacker-aircraft");
  const raiding = SIDES.some((side) => flown[side].zeppelins || flown[side].bombers);
  credit(table, [airChart, raiding && bombingLookup, input.weather !== undefined && weatherLookup]);
  table.note("The greater share of fighters kept wins.", "house");
  const shift = weatherShift("air", input.weather, table);

  table.note("Fighters duel, then intercept the rest");
  const fighters = bySide((side) => flown[side].fighters ?? 0);
  const downed = bySide((side) =>
    shootDown({ side, guns: fighters[enemyOf(side)], targets: fighters[side], shift }, "fighters", table),
  );
  const left = bySide((side) => fighters[side] - downed[side]);
  const lost = bySide((side): Aircraft => {
    const targets = totalOf(ON_MISSIONS, flown[side]);
    const intercepted = shootDown({ side, guns: left[enemyOf(side)], targets, shift }, "other aircraft", table);
    const [zeppelins, bombers, observers] = shareOut(
      intercepted,
      ON_MISSIONS.map((kind) => flown[side][kind] ?? 0),
    );
    return { fighters: downed[side], zeppelins, bombers, observers };
  });

  const kept = bySide((side) => new Fraction(left[side], fighters[side] || 1));
  const through = bySide((side) => unitsOf(ON_MISSIONS, (kind) => (flown[side][kind] ?? 0) - (lost[side][kind] ?? 0)));
  const aim = effectOn("bombing", input.weather, table);
  if (raiding) table.note(aim === null ? "The weather allows no bombing" : "Every 10 that got through roll to bomb");
  return {
    winner: ahead(kept.attacker.compare(kept.defender)),
    lost,
    observing: bySide((side) => getThrough(through[side].observers ?? 0, left[enemyOf(side)])),
    damage: bySide((side) => (aim === null ? 0 : raid(through[side], aim, table, `${side}'s `).damage)),
  };
}

interface Pass {
  /** The side that is shot at. */
  side: Side;
  /** The enemy's fighters. */
  guns: number;
  targets: number;
  shift: number;
}

function shootDown({ side, guns, targets, shift }: Pass, what: "fighters" | "other aircraft", table: Table): number {
  if (guns === 0 || targets === 0) return 0;
  const column = columnFor(table.setting(airChart), guns, targets, shift);
  const kills = (face: number): number => Math.min(percentOf(guns, percentAt(column, face)), targets);
  const reads = (face: number): string =>
    `${side} loses ${what === "fighters" ? showUnit(what, kills(face)) : `${grouped(kills(face))} more`}: ` +
    `${showPercent(percentAt(column, face))} of the enemy's ${grouped(guns)}, at odds ${showRatio(column)}`;
  return kills(table.roll(D10, reads));
}
