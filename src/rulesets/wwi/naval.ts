import Fraction from "fraction.js";
import { z } from "zod";
import { percentOf } from "../../engine/arithmetic.ts";
import { Refusal } from "../../engine/refusal.ts";
import { type Action, defineAction } from "../../engine/ruleset.ts";
import { ahead, bySide, enemyOf, SIDES } from "../../engine/sides.ts";
import { capitalised, cutDecimal, grouped } from "../../engine/words.ts";
import { given, oneOf } from "../../reading/fields.ts";
import { withUnits } from "./campaign.ts";
import { chartSetting, columnFor, percentAt, showOdds, showPercent } from "./chart.ts";
import { weatherLookup, weatherOption, weatherShift } from "./conditions.ts";
import { credit } from "./credit.ts";
import { parties, sides, whoWins } from "./parties.ts";
import { D10 } from "./rows.ts";
import { CLASSES, pointsOf, shipLookup } from "./ships.ts";
import { NAVAL } from "./tables/naval.ts";
import { tollOf, totalOf, unitList, unitsOf } from "./units.ts";

const ADVANTAGE = 2;
const WHOLE_FLEET = new Fraction(100);

const navalChart = chartSetting("wwi.naval", "Damage that a fleet deals", NAVAL);

export const naval: Action = defineAction({
  id: "naval",
  description: "A battle between fleets",
  input: z.object({
    ...parties,
    "attacker-ships": unitList(
      "Such as 4 battleships, 6 cruisers",
      CLASSES,
      "4 battleships, 6 cruisers, 20 destroyers",
    ),
    "defender-ships": unitList(
      "Such as 8 cruisers, 20 destroyers",
      CLASSES,
      "4 battleships, 6 cruisers, 20 destroyers",
    ),
    advantage: oneOf("Who has the advantage", SIDES).optional(),
    light: oneOf("Day or night action", ["day", "night"]).default("day"),
    weather: weatherOption,
  }),
  settings: [navalChart, shipLookup, weatherLookup],
  examples: [
    {
      attacker: "Germany",
      defender: "Britain",
      "attacker-ships": "4 battleships, 6 cruisers, 20 destroyers",
      "defender-ships": "6 battleships, 4 cruisers, 12 destroyers",
      advantage: "attacker",
    },
  ],
  sides,

  resolve(input, table) {
    const { advantage, light } = input;
    const fleets = bySide((side) => given(input, `${side}-ships`));
    const absent = SIDES.find((side) => totalOf(CLASSES, fleets[side]) === 0);
    if (absent) throw new Refusal("A fleet needs at least one ship.", `${absent}-ships`);
    credit(table, [navalChart, shipLookup, input.weather !== undefined && weatherLookup]);
    table.note("The fleet that loses the greater share of its hull is beaten.", "house");
    const weather = weatherShift("naval", input.weather, table);
    const causes = [...(advantage ? ["advantage"] : []), ...(weather && input.weather ? [input.weather] : [])];

    const [chart, ships] = [table.setting(navalChart), table.setting(shipLookup)];
    const firepower = bySide((side) => pointsOf(fleets[side], ships, light));
    const columns = bySide((side) => {
      const [ours, theirs] = [firepower[side], firepower[enemyOf(side)]];
      const shift = weather + (advantage ? (advantage === side ? ADVANTAGE : -ADVANTAGE) : 0);
      table.note(
        () =>
          `${capitalised(side)} fires ${grouped(ours)} by ${light}: ${showOdds(chart, ours, theirs, shift, causes)}`,
      );
      return columnFor(chart, ours, theirs, shift);
    });

    const hits = bySide((side) => {
      const enemy = enemyOf(side);
      const hull = pointsOf(fleets[side], ships, "hull");
      const damageOn = (face: number): Fraction => percentAt(columns[enemy], face).mul(firepower[enemy]).div(100);
      const shareOn = (face: number): Fraction =>
        damageOn(face).gte(hull) ? WHOLE_FLEET : damageOn(face).mul(100).div(hull);
      const reads = (face: number): string =>
        `${side} takes ${showPercent(percentAt(columns[enemy], face))} of ${grouped(firepower[enemy])} ` +
        `on a hull of ${grouped(hull)}: ${cutDecimal(shareOn(face), 1)}% sinks`;
      const share = shareOn(table.roll(D10, reads));
      const sunk = unitsOf(CLASSES, (kind) => percentOf(fleets[side][kind] ?? 0, share));
      // Rounding can sink the last ship, and a fleet with nothing afloat has lost everything.
      return { sunk, share: totalOf(CLASSES, sunk) === totalOf(CLASSES, fleets[side]) ? WHOLE_FLEET : share };
    });
    return { winner: ahead(hits.defender.share.compare(hits.attacker.share)), sunk: bySide((side) => hits[side].sunk) };
  },

  report(input, { winner, sunk }) {
    const tolls = bySide((side) => tollOf(CLASSES, "ships", given(input, `${side}-ships`), sunk[side]));
    return {
      verdict: winner ? `${input[winner].name} wins at sea` : "A draw: both fleets suffer alike",
      gauges: bySide((side) => tolls[side].gauge),
      losses: bySide((side) => tolls[side].lines),
    };
  },
  result: ({ winner }) => whoWins(winner),

  muster: (typed, nations) => withUnits(typed, nations, "ships", CLASSES),
  commits: (input, outcome) =>
    bySide((side) => [{ brings: input[`${side}-ships`] ?? {}, loses: outcome?.sunk[side] ?? {} }]),
});
