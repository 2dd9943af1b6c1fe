import { z } from "zod";
import { sum } from "../../engine/arithmetic.ts";
import { Refusal } from "../../engine/refusal.ts";
import type { Setting } from "../../engine/settings.ts";
import type { Table } from "../../engine/table.ts";
import { capitalised, listed, quoted, signed } from "../../engine/words.ts";
import { field } from "../../reading/fields.ts";
import { suggestWord } from "../../reading/lists.ts";
import { notAmong } from "../../reading/names.ts";
import { readPercent, readWhole } from "../../reading/sheets/cells.ts";
import { lookupSetting } from "../../reading/sheets/lookup.ts";
import { badCell, type Cell, type Row, readSheet } from "../../reading/sheets/sheet.ts";
import { parseName, rowsByName } from "./rows.ts";
import { WEATHER } from "./tables/weather.ts";

export const ACTIVITIES = ["land", "gas", "search", "naval", "air", "bombing"] as const;

type Activity = (typeof ACTIVITIES)[number];

/** The shift for each activity, or null where the weather forbids it. */
export type Effects = Record<Activity, number | null>;

export const ACTIVITY_NAMES: Record<Activity, string> = {
  land: "land battles",
  gas: "gas",
  search: "searches and blockades",
  naval: "naval battles",
  air: "air battles",
  bombing: "bombing",
};

interface Weather {
  /** A whole percent. */
  chance: number;
  effects: Effects;
}

export const weatherLookup: Setting<Map<string, Weather>> = lookupSetting({
  key: "wwi.weather",
  description: "Each weather's chance, and the actions it allows",
  csv: WEATHER,
  read(text) {
    const kinds = rowsByName(readSheet(text, ["weather", "chance", ...ACTIVITIES]).rows, "weather", readWeather);
    const total = sum([...kinds.values()].map(({ chance }) => chance));
    if (total !== 100) throw new Refusal(`The chances add up to ${total}%. They must add up to 100%.`);
    return kinds;
  },
  write: (kinds) => [
    ["weather", "chance", ...ACTIVITIES],
    ...[...kinds].map(([name, { chance, effects }]) => [
      name,
      chance,
      ...ACTIVITIES.map((activity) =>
        effects[activity] === 0 && activity === "gas" ? "yes" : (effects[activity] ?? "no"),
      ),
    ]),
  ],
});

export const weatherOption = field(
  {
    type: "text",
    description: "Shifts or forbids this",
    example: "rain",
    suggest: (typed, setting) =>
      suggestWord(
        typed,
        Object.fromEntries([...setting(weatherLookup)].map(([name, { effects }]) => [name, bans(effects)])),
      ),
  },
  parseName,
  z.string(),
).optional();

/** What the named weather does to `activity`: null if it forbids it, and 0 if no weather was given. */
export function effectOn(activity: Activity, name: string | undefined, table: Table): number | null {
  if (name === undefined) return 0;
  const kinds = table.setting(weatherLookup);
  const weather = kinds.get(name);
  if (weather) return weather.effects[activity];
  throw notAmong([...kinds.keys()], name, `${quoted(name)} is not on the weather table.`, "weather");
}

/** Refuses an activity that the weather forbids. */
export function allow(activity: Activity, name: string | undefined, table: Table): number {
  const shift = effectOn(activity, name, table);
  if (shift !== null) return shift;
  throw new Refusal(`That weather allows no ${ACTIVITY_NAMES[activity]}. Wait for better, or leave it out.`, "weather");
}

/** As `allow`, with the shift written in the working. */
export function weatherShift(activity: Activity, name: string | undefined, table: Table): number {
  const shift = allow(activity, name, table);
  if (name !== undefined) table.note(() => `${capitalised(name)}: ${showShift(activity, shift)}`);
  return shift;
}

export function showShift(activity: Activity, shift: number): string {
  if (shift === 0) return "no effect";
  if (activity === "search") return `${signed(shift)} to the chance`;
  if (activity === "bombing") return `${signed(shift)} to each roll`;
  return `${signed(shift)} to the odds`;
}

export function bans(effects: Effects): string {
  const forbidden = ACTIVITIES.filter((activity) => effects[activity] === null);
  return forbidden.length === 0 ? "all actions allowed" : `no ${listed(forbidden, "or")}`;
}

function readWeather(row: Row): Weather {
  const chance = readPercent(row.cell("chance"));
  if (chance.d !== 1n) throw badCell(row.cell("chance"), "It must be a whole percent.");
  return {
    chance: chance.valueOf(),
    effects: {
      land: readEffect(row.cell("land"), 9),
      gas: readEffect(row.cell("gas"), 0),
      search: readEffect(row.cell("search"), 100),
      naval: readEffect(row.cell("naval"), 9),
      air: readEffect(row.cell("air"), 9),
      bombing: readEffect(row.cell("bombing"), 9),
    },
  };
}

function readEffect(cell: Cell, most: number): number | null {
  if (/^(no|n|false)$/i.test(cell.text)) return null;
  if (/^(yes|y|true)$/i.test(cell.text)) return 0;
  if (most === 0) throw badCell(cell, 'It must be "yes" or "no".');
  if (!/\d/.test(cell.text)) throw badCell(cell, 'It must be "yes", "no" or a shift such as -1.');
  return readWhole(cell, { min: -most, max: most });
}
