import { type BySide, bySide, enemyOf, type Party, type Side } from "../../engine/sides.ts";
import type { Table } from "../../engine/table.ts";
import { counted } from "../../engine/words.ts";
import { drawn, given, integer, party } from "../../reading/fields.ts";

export const MAGNITUDE = { min: 0, max: 9 };

/** The options that `roll` and `attack` begin with. */
export const opponents = {
  attacker: party("The attacker's name", "Armada"),
  defender: party("The defender's name", "Picket"),
  "attacker-magnitude": drawn(integer("Its magnitude, 0–9", MAGNITUDE)),
  "defender-magnitude": drawn(integer("Its magnitude, 0–9", MAGNITUDE)),
};

export type Opponents = BySide<Party> & { [Option in `${Side}-magnitude`]?: number | undefined };

export function sides({ attacker, defender }: Opponents): BySide<Party> {
  return { attacker, defender };
}

/** The degrees by which each side is higher: 0 for the lower. It is also the AP that each gains. */
export function degreesAbove(input: Opponents): BySide<number> {
  return bySide((side) => Math.max(given(input, `${side}-magnitude`) - given(input, `${enemyOf(side)}-magnitude`), 0));
}

export function standings(input: Opponents): BySide<string[]> {
  const above = degreesAbove(input);
  return bySide((side) => [
    `Magnitude ${input[`${side}-magnitude`]}`,
    ...(above[side] > 0 ? [`Gains ${above[side]} AP, for attack or defence`] : []),
  ]);
}

export function noteGap({ attacker, defender }: BySide<number>, table: Table): void {
  if (attacker === defender) table.note("The magnitudes are equal");
  else
    table.note(
      () => `The ${attacker > 0 ? "attacker" : "defender"} is ${counted(attacker + defender, "degree")} higher`,
    );
}

/** The game's d10 reads 0–9: a face of 10 is 0, as on a real die. */
export function rawOf(face: number): number {
  return face % 10;
}
