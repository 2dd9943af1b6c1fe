import type { Commitment, Muster, Standing } from "../../engine/campaign.ts";
import type { UnitKind } from "../../engine/holding.ts";
import { type BySide, bySide, SIDES } from "../../engine/sides.ts";
import { integer } from "../../reading/fields.ts";
import { MAGNITUDE, type Opponents } from "./magnitudes.ts";
export const units: readonly UnitKind[] = [{ name: "hp", also: ["hit point"] }];

export const armyTraits = { decreed: { magnitude: integer("Magnitudes: its magnitude", MAGNITUDE).optional() } };

export function muster<Declared extends Opponents>(
  typed: Declared,
  nations: BySide<(Standing | undefined)[]>,
): Muster<Declared> {
  const magnitudes = SIDES.map((side) => {
    const onFile = armyTraits.decreed.magnitude.safeParse(nations[side][0]?.traits.magnitude).data;
    return [`${side}-magnitude`, typed[`${side}-magnitude`] ?? onFile];
  });
  return { input: { ...typed, ...Object.fromEntries(magnitudes) }, notes: [] };
}

/** Nothing is lost, since damage is the moderator's to rule on. But the armies have fought, and their nations are at war. */
export function commits(): BySide<Commitment[]> {
  return bySide(() => [{}]);
}
