import Fraction from "fraction.js";
import { z } from "zod";
import { percentOf } from "../../engine/arithmetic.ts";
import { Refusal } from "../../engine/refusal.ts";
import { type Action, defineAction } from "../../engine/ruleset.ts";
import { ahead, bySide, enemyOf, SIDES } from "../../engine/sides.ts";
import { capitalised, cutDecimal, grouped } from "../../engine/words.ts";
import { oneOf } from "../../reading/fields.ts";
import { chartSetting, columnFor, percentAt, showColumn, showPercent } from "./chart.ts";
import { weatherLookup, weatherOption, weatherShift } from "./conditions.ts";
import { credit } from "./credit.ts";
import { parties, sides, whoWins } from "./parties.ts";
import { D10 } from "./rows.ts";
import { CLASSES, pointsOf, shipLookup } from "./ships.ts";
import { NAVAL } from "./tables/naval.ts";
import { showLosses, showUnits, totalOf, unitList, unitsOf } from "./units.ts";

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

  resolve(orders, table) {
    const { advantage, light } = orders;
    const fleets = bySide((side) => orders[`${side}-ships`]);
    const absent = SIDES.find((side) => totalOf(CLASSES, fleets[side]) === 0);
    if (absent) throw new Refusal("A fleet needs at least one ship.", `${absent}-ships`);
    credit(table, [navalChart, shipLookup, orders.weather !== undefined && weatherLookup]);
    table.note(
      "The source has no naval battle. The fleet that loses the greater share of its hull is beaten.",
      "house",
    );
    const weather = weatherShift("naval", orders.weather, table);
    if (advantage) table.note(() => `Advantage: ${advantage} ${ADVANTAGE} right, enemy ${ADVANTAGE} left`);

    const [chart, ships] = [table.setting(navalChart), table.setting(shipLookup)];
    const firepower = bySide((side) => pointsOf(fleets[side], ships, light));
    const columns = bySide((side) => {
      const [ours, theirs] = [firepower[side], firepower[enemyOf(side)]];
      const shift = weather + (advantage ? (advantage === side ? ADVANTAGE : -ADVANTAGE) : 0);
      table.note(
        () => `${capitalised(side)}: firepower ${grouped(ours)} by ${light}, ${showColumn(chart, ours, theirs, shift)}`,
      );
      return columnFor(chart, ours, theirs, shift);
    });

    const hits = bySide((side) => {
      const enemy = enemyOf(side);
      const hull = pointsOf(fleets[side], ships, "hull");
      const damageOn = (face: number): Fraction => percentAt(columns[enemy], face).mul(firepower[enemy]).div(100);
      const reads = (face: number): string =>
        `${side} takes ${showPercent(percentAt(columns[enemy], face))} of ${grouped(firepower[enemy])}: ` +
        `${cutDecimal(damageOn(face), 2)} damage`;
      const damage = damageOn(table.roll(D10, reads));
      const share = damage.gte(hull) ? WHOLE_FLEET : damage.mul(100).div(hull);
      table.note(() => `On a hull of ${grouped(hull)}, ${cutDecimal(share, 1)}% of each class sinks`);
      const sunk = unitsOf(CLASSES, (kind) => percentOf(fleets[side][kind] ?? 0, share));
      // Rounding can sink the last ship, and a fleet with nothing afloat has lost everything.
      return { sunk, share: totalOf(CLASSES, sunk) === totalOf(CLASSES, fleets[side]) ? WHOLE_FLEET : share };
    });
    return { winner: ahead(hits.defender.share.compare(hits.attacker.share)), sunk: bySide((side) => hits[side].sunk) };
  },

  report: (orders, { winner, sunk }) => ({
    verdict: winner ? `${orders[winner].name} wins at sea` : "A draw: both fleets suffer alike",
    sides: bySide((side) => showUnits(CLASSES, orders[`${side}-ships`])),
    losses: bySide((side) => showLosses(CLASSES, orders[`${side}-ships`], sunk[side])),
  }),
  result: ({ winner }) => whoWins(winner),
});
