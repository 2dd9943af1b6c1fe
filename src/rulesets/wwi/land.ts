import { z } from "zod";
import { percentOf, shareOut, sum } from "../../engine/arithmetic.ts";
import { type Action, defineAction } from "../../engine/ruleset.ts";
import type { Setting } from "../../engine/settings.ts";
import {
  ahead,
  type BySide,
  bothSides,
  bySide,
  does,
  enemyOf,
  nameOf,
  SIDES,
  type Side,
  troopsOf,
} from "../../engine/sides.ts";
import type { Table } from "../../engine/table.ts";
import { capitalised, grouped } from "../../engine/words.ts";
import { flag, force, oneOf } from "../../reading/fields.ts";
import { musterOnLand } from "./campaign.ts";
import { type Chart, type Column, chartSetting, columnFor, percentAt, showOdds, showPercent } from "./chart.ts";
import { allow, weatherLookup, weatherOption, weatherShift } from "./conditions.ts";
import { credit } from "./credit.ts";
import { releaseGas } from "./gas.ts";
import { modifierList, modifierLookup, shiftsOf, showShifts } from "./modifiers.ts";
import { whoWins } from "./parties.ts";
import { D10 } from "./rows.ts";
import { LAND_ATTACKER } from "./tables/land-attacker.ts";
import { LAND_DEFENDER } from "./tables/land-defender.ts";

const ROUT = 5;
const MONTHS_TO_RECOVER = 6;

const charts: BySide<Setting<Chart>> = {
  attacker: chartSetting("wwi.land-attacker", "Losses that an attacker inflicts on land", LAND_ATTACKER),
  defender: chartSetting("wwi.land-defender", "Losses that a defender inflicts on land", LAND_DEFENDER),
};

const input = z.object({
  attacker: force("Nation and troops; allies after ;", "Attackers"),
  defender: force("Nation and troops; allies after ;", "Defenders"),
  "attacker-modifiers": modifierList("Such as surprise, +1", "surprise, +1").optional(),
  "defender-modifiers": modifierList("Such as entrenched, -1", "artillery, -1").optional(),
  gas: oneOf("Who uses gas", [...SIDES, "both"]).optional(),
  meeting: flag("Both sides attack").default(false),
  weather: weatherOption,
});

type LandInput = z.output<typeof input>;

export const land: Action = defineAction({
  id: "land",
  description: "A land battle, with casualties",
  input,
  settings: [charts.attacker, charts.defender, modifierLookup, weatherLookup],
  examples: [
    { attacker: "Germany 200k", defender: "France 150k", "attacker-modifiers": "surprise", gas: "attacker" },
    { attacker: "Russia 300k", defender: "Germany 160k; Austria 90k", meeting: true, weather: "rain" },
  ],
  sides: ({ attacker, defender }) => ({ attacker, defender }),

  resolve(input, table) {
    const { meeting } = input;
    const { weather, modifiers, names } = prepare(input, table);
    const gassed = gasEffects(input.gas, table);
    const own = bySide((side) => modifiers[side] - Number(gassed[side]));
    const shifts = bySide((side) => own[side] - own[enemyOf(side)] + weather);
    const troops = bySide((side) => troopsOf(input[side]));
    const causes = SIDES.some((side) => gassed[side]) ? [...names, "gas"] : names;
    const fire = columnsOf(troops, shifts, causes, meeting, table);

    const lost = bySide((side) => {
      const enemy = enemyOf(side);
      const hit = (face: number): number => percentOf(troops[enemy], percentAt(fire[enemy], face));
      const reads = (face: number): string =>
        `${side} loses ${hit(face) > troops[side] ? "all it has" : grouped(hit(face))}: ` +
        `${showPercent(percentAt(fire[enemy], face))} of the enemy's ${grouped(troops[enemy])}`;
      return Math.min(hit(table.roll(D10, reads)), troops[side]);
    });

    if (SIDES.some((side) => input[side].length > 1)) table.note("Allies share losses in proportion.", "ruling");
    const killed = bySide((side) => Math.floor(lost[side] / 2));
    const wounded = bySide((side) => lost[side] - killed[side]);
    return {
      winner: ahead(lost.defender - lost.attacker) ?? (meeting ? null : "defender"),
      rout: SIDES.some((side) => lost[side] > ROUT * lost[enemyOf(side)]),
      gassed,
      killed,
      wounded,
      returning: bySide((side) => Math.floor(wounded[side] / (gassed[side] ? 4 : 2))),
      losses: bySide((side) =>
        shareOut(
          lost[side],
          input[side].map((nation) => nation.troops),
        ),
      ),
    };
  },

  report: (input, { winner, rout, gassed, killed, wounded, returning }) => ({
    verdict: winner ? verdictOf(input, winner, rout) : "A draw: both sides lose as many",
    losses: bySide((side) => [
      `${grouped(killed[side])} killed, ${grouped(wounded[side])} wounded`,
      `${grouped(returning[side])} return in ${MONTHS_TO_RECOVER} months${gassed[side] ? " (gassed)" : ""}`,
    ]),
  }),
  result: ({ winner, rout }) => `${whoWins(winner)}${rout ? " in a rout" : ""}`,

  muster: musterOnLand,
  commits: ({ meeting, defender }) => ({ defender: defender.map(() => ({ attacks: meeting })) }),
  returning: (_, { returning, losses }) => ({
    months: MONTHS_TO_RECOVER,
    troops: bySide((side) => shareOut(returning[side], losses[side])),
  }),
});

/** All that is known before a die is rolled: the weather's shift, each side's total of modifiers, and their names. */
function prepare(input: LandInput, table: Table): { weather: number; modifiers: BySide<number>; names: string[] } {
  const shifts = bySide((side) => shiftsOf(input[`${side}-modifiers`] ?? [], side, input.meeting, table));
  if (input.gas) allow("gas", input.weather, table);
  credit(table, [
    charts.attacker,
    !input.meeting && charts.defender,
    SIDES.some((side) => shifts[side].some(({ name }) => name)) && modifierLookup,
    input.weather !== undefined && weatherLookup,
  ]);
  if (input.meeting) table.note("A meeting: both sides attack");
  for (const side of SIDES) {
    if (shifts[side].length > 0) table.note(() => `${capitalised(side)}: ${showShifts(shifts[side])}`);
  }
  const weather = weatherShift("land", input.weather, table);
  const names = bothSides(shifts).flatMap(({ name = "modifiers", shift }) => (shift === 0 ? [] : name));
  return {
    weather,
    names: [...new Set(weather !== 0 && input.weather ? [...names, input.weather] : names)],
    modifiers: bySide((side) => sum(shifts[side].map(({ shift }) => shift))),
  };
}

function gasEffects(users: LandInput["gas"], table: Table): BySide<boolean> {
  const gassed = { attacker: false, defender: false };
  for (const user of SIDES.filter((side) => users === side || users === "both")) {
    const affected = releaseGas(user, table);
    if (affected !== "user") gassed[enemyOf(user)] = true;
    if (affected !== "enemy") gassed[user] = true;
  }
  if (users) table.note("A gassed side is at −1.", "house");
  return gassed;
}

/** Both tables go by the attacker's ratio and shift. In a meeting each side is an attacker. */
function columnsOf(
  troops: BySide<number>,
  shifts: BySide<number>,
  causes: string[],
  meeting: boolean,
  table: Table,
): BySide<Column> {
  const lookUps = bySide((side): [Chart, number, number, number] => {
    const attacking = meeting ? side : "attacker";
    const chart = table.setting(charts[meeting ? "attacker" : side]);
    return [chart, troops[attacking], troops[enemyOf(attacking)], shifts[attacking]];
  });
  table.note(() => {
    const odds = bySide((side) => showOdds(...lookUps[side], causes));
    if (odds.attacker === odds.defender) return capitalised(odds.attacker);
    return SIDES.map((side) => `${capitalised(side)} at ${odds[side]}`).join(". ");
  });
  return bySide((side) => columnFor(...lookUps[side]));
}

function verdictOf(input: LandInput, winner: Side, rout: boolean): string {
  const [victors, beaten] = [input[winner], input[enemyOf(winner)]];
  if (rout) return `${does(victors, "routs", "rout")} ${nameOf(beaten)}`;
  const held = winner === "defender" && !input.meeting;
  return `${does(victors, "wins", "win")}: ${held ? "the line holds" : does(beaten, "retreats", "retreat")}`;
}
