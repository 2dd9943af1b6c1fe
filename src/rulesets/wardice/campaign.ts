import type { Muster, Standing } from "../../engine/campaign.ts";
import { oneOf } from "../../engine/fields.ts";
import { type BySide, nameOf, SIDES } from "../../engine/sides.ts";
import { KINDS } from "./armed-force.ts";
import type { FightInput } from "./input.ts";

export const traits = { kind: oneOf("War Dice: kind of arms", KINDS).optional() };

export function muster(typed: FightInput, nations: BySide<(Standing | undefined)[]>): Muster<FightInput> {
  const input = { ...typed };
  const notes: string[] = [];
  for (const side of SIDES) {
    const onFile = nations[side].map((nation) => traits.kind.safeParse(nation?.traits.kind).data);
    if (typed[`${side}-kind`] || onFile.every((kind) => kind === undefined)) continue;
    const [first, ...others] = onFile.map((kind) => kind ?? "mortal");
    const alike = others.every((kind) => kind === first);
    input[`${side}-kind`] = alike ? first : "mixed";
    notes.push(`${nameOf(typed[side])}: ${alike ? `${first}, as on file` : "mixed, since their kinds differ"}.`);
  }
  return { input, notes };
}
