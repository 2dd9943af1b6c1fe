import { sum } from "../../engine/arithmetic.ts";
import { Refusal } from "../../engine/refusal.ts";
import type { Setting } from "../../engine/settings.ts";
import { parseWord } from "../../reading/lists.ts";
import { readCell, readWhole } from "../../reading/sheets/cells.ts";
import { lookupSetting } from "../../reading/sheets/lookup.ts";
import { readSheet } from "../../reading/sheets/sheet.ts";
import { rowsByName } from "./rows.ts";
import { SHIPS } from "./tables/ships.ts";
import type { Units } from "./units.ts";

export const CLASSES = ["battleships", "cruisers", "destroyers"] as const;

const POINTS = { min: 1, max: 1000 };

type ShipClass = (typeof CLASSES)[number];
export type Fleet = Units<ShipClass>;

interface Ship {
  class: ShipClass;
  day: number;
  night: number;
  hull: number;
}

export const shipLookup: Setting<Ship[]> = lookupSetting({
  key: "wwi.ships",
  description: "Each class of ship's firepower and hull",
  csv: SHIPS,
  read(text) {
    const ships = rowsByName(readSheet(text, ["class", "day", "night", "hull"]).rows, "class", (row) => ({
      class: readCell(row.cell("class"), (name) => parseWord(name, CLASSES)),
      day: readWhole(row.cell("day"), POINTS),
      night: readWhole(row.cell("night"), POINTS),
      hull: readWhole(row.cell("hull"), POINTS),
    }));
    return CLASSES.map((name) => {
      const ship = ships.get(name);
      if (!ship) throw new Refusal(`There is no row for ${name}. The table needs all three classes.`);
      return ship;
    });
  },
  write: (ships) => [
    ["class", "day", "night", "hull"],
    ...ships.map((ship) => [ship.class, ship.day, ship.night, ship.hull]),
  ],
});

/** A fleet's total in one column of the ship table. */
export function pointsOf(fleet: Fleet, ships: readonly Ship[], column: "day" | "night" | "hull"): number {
  return sum(ships.map((ship) => (fleet[ship.class] ?? 0) * ship[column]));
}
