import type { Muster, Standing } from "../../engine/campaign.ts";
import { type BySide, type Force, nameOf, SIDES } from "../../engine/sides.ts";
import { oneOf } from "../../reading/fields.ts";
import { KINDS, type Kind } from "./armed-force.ts";
import type { FightInput } from "./input.ts";

export const traits = { kind: oneOf("War Dice: kind of arms", KINDS).optional() };

/** Allies of differing kinds are mixed, and one with no kind on file counts as mortal. */
export function kindOnFile(force: Force, nations: (Standing | undefined)[]): { kind: Kind; note: string } | undefined {
  const onFile = nations.map((nation) => traits.kind.safeParse(nation?.traits.kind).data);
  if (onFile.every((kind) => kind === undefined)) return undefined;
  const [first = "mortal", ...others] = onFile.map((kind) => kind ?? "mortal");
  if (others.every((kind) => kind === first)) return { kind: first, note: `${nameOf(force)}: ${first}, as on file.` };
  return { kind: "mixed", note: `${nameOf(force)}: mixed, since their kinds differ.` };
}

export function muster(typed: FightInput, nations: BySide<(Standing | undefined)[]>): Muster<FightInput> {
  const input = { ...typed };
  const notes: string[] = [];
  for (const side of SIDES) {
    const filed = typed[`${side}-kind`] ? undefined : kindOnFile(typed[side], nations[side]);
    if (!filed) continue;
    input[`${side}-kind`] = filed.kind;
    notes.push(filed.note);
  }
  return { input, notes };
}
