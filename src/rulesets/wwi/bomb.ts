import { z } from "zod";
import { sum } from "../../engine/arithmetic.ts";
import { Refusal } from "../../engine/refusal.ts";
import { type Action, defineAction } from "../../engine/ruleset.ts";
import type { Setting } from "../../engine/settings.ts";
import type { Table } from "../../engine/table.ts";
import { counted, grouped, listed, signed } from "../../engine/words.ts";
import { integer } from "../../reading/fields.ts";
import { readWhole } from "../../reading/sheets/cells.ts";
import { lookupSetting } from "../../reading/sheets/lookup.ts";
import { readSheet } from "../../reading/sheets/sheet.ts";
import { unitsOnFile } from "./campaign.ts";
import { weatherLookup, weatherOption, weatherShift } from "./conditions.ts";
import { credit } from "./credit.ts";
import { parties, sides } from "./parties.ts";
import { D10, rowsByRoll } from "./rows.ts";
import { BOMBING } from "./tables/bombing.ts";
import { MAX_UNITS, showUnit, showUnits, totalOf, type Units, unitsOf } from "./units.ts";

/** In the order in which they roll. */
const RAIDERS = ["zeppelins", "paris-guns", "battleships", "cruisers", "destroyers", "bombers"] as const;

type Raider = (typeof RAIDERS)[number];

const GROUPS: Record<Raider, { size: number; modifier: number }> = {
  zeppelins: { size: 10, modifier: 0 },
  "paris-guns": { size: 10, modifier: -1 },
  battleships: { size: 2, modifier: 0 },
  cruisers: { size: 10, modifier: -1 },
  destroyers: { size: 20, modifier: -3 },
  bombers: { size: 10, modifier: 0 },
};

const MAX_DICE_SHOWN = 12;

export const bombingLookup: Setting<number[]> = lookupSetting({
  key: "wwi.bombing",
  description: "Economic damage for each bombing roll",
  csv: BOMBING,
  read: (text) =>
    rowsByRoll(readSheet(text, ["roll", "damage"]).rows).map((row) =>
      readWhole(row.cell("damage"), { min: 0, max: 1_000_000_000 }),
    ),
  write: (damages) => [["roll", "damage"], ...damages.map((damage, index) => [index + 1, damage])],
});

export interface Raid {
  /** The modified rolls. */
  results: number[];
  damage: number;
}

/** Rolls for each whole group. `whose` begins each line of working. */
export function raid(units: Units<Raider>, weather: number, table: Table, whose = ""): Raid {
  const damages = table.setting(bombingLookup);
  const damageOf = (result: number): number => damages[Math.min(result, D10) - 1] ?? 0;
  const results: number[] = [];
  for (const kind of RAIDERS) {
    const { size } = GROUPS[kind];
    const groups = Math.floor((units[kind] ?? 0) / size);
    if (groups === 0) continue;
    if (kind === "bombers") table.note("Bombers roll as Zeppelins do.", "house");
    const modifier = GROUPS[kind].modifier + weather;
    const bulk = groups > MAX_DICE_SHOWN;
    const reads = (faces: number[]): string => {
      const dealt = faces.map((face) => damageOf(face + modifier));
      const raiders = `${whose}${showUnit(kind, groups * size)}${modifier === 0 ? "" : ` at ${signed(modifier)}`}`;
      return `${raiders}: ${bulk ? grouped(sum(dealt)) : dealt.map(grouped).join(" + ")} damage`;
    };
    for (const face of table.rollMany(groups, D10, reads, bulk)) results.push(face + modifier);
  }
  return { results, damage: sum(results.map(damageOf)) };
}

function raiders(kind: Raider): z.ZodOptional<z.ZodType<number>> {
  const { size, modifier } = GROUPS[kind];
  return integer(`A d10${modifier === 0 ? "" : signed(modifier)} for every ${size}`, {
    min: 0,
    max: MAX_UNITS,
  }).optional();
}

export const bomb: Action = defineAction({
  id: "bomb",
  noun: "Raid",
  description: "Bombard economic targets",
  input: z.object({
    ...parties,
    zeppelins: raiders("zeppelins"),
    "paris-guns": raiders("paris-guns"),
    battleships: raiders("battleships"),
    cruisers: raiders("cruisers"),
    destroyers: raiders("destroyers"),
    bombers: raiders("bombers"),
    weather: weatherOption,
  }),
  settings: [bombingLookup, weatherLookup],
  examples: [{ attacker: "Germany", defender: "Britain", zeppelins: 25, battleships: 3, destroyers: 20 }],
  sides,

  resolve(input, table) {
    if (totalOf(RAIDERS, input) === 0) {
      throw new Refusal(`There is nothing to bomb with. Give a number of ${listed(RAIDERS, "or")}.`);
    }
    credit(table, [bombingLookup, input.weather !== undefined && weatherLookup]);
    const { results, damage } = raid(input, weatherShift("bombing", input.weather, table), table);
    return { results, damage, leftover: unitsOf(RAIDERS, (kind) => (input[kind] ?? 0) % GROUPS[kind].size) };
  },

  report(input, { damage, leftover }) {
    const idle = showUnits(RAIDERS, leftover);
    return {
      verdict: `${input.defender.name} takes ${damage === 0 ? "no" : `${counted(damage, "point")} of`} economic damage`,
      sides: { attacker: [showUnits(RAIDERS, input).join(", ")] },
      sections: idle.length > 0 ? [{ title: "Left over, too few for a roll", lines: [idle.join(", ")] }] : [],
    };
  },
  result: ({ damage }) => damageBand(damage),

  muster: (typed, nations) => ({
    input: RAIDERS.some((kind) => typed[kind] !== undefined)
      ? typed
      : { ...typed, ...unitsOnFile(nations, "attacker", RAIDERS) },
    notes: [],
  }),
  commits: (input, outcome) => ({
    attacker: [{ brings: unitsOf(RAIDERS, (kind) => input[kind] ?? 0) }],
    defender: [{ loses: { economy: outcome?.damage ?? 0 } }],
  }),
});

/** 1–4, 5–9, 10–19, 20–49, 50–99 and so on: a handful of bands for a raid of any size. */
function damageBand(damage: number): string {
  if (damage === 0) return "No damage";
  const power = 10 ** (String(damage).length - 1);
  const edges = (power === 1 ? [1, 5, 10] : [1, 2, 5, 10]).map((step) => step * power);
  const from = Math.max(...edges.filter((edge) => edge <= damage));
  const to = Math.min(...edges.filter((edge) => edge > damage)) - 1;
  return `${grouped(from)}–${grouped(to)} damage`;
}
