import type { Muster, Standing } from "../../engine/campaign.ts";
import type { SettingReader } from "../../engine/settings.ts";
import { type BySide, type Force, nameOf, SIDES } from "../../engine/sides.ts";
import { capitalised, grouped } from "../../engine/words.ts";
import { oneOf } from "../../reading/fields.ts";
import { corpsOf, describePool, drawUpSheet, isArmedForce, KINDS, type Kind, levelField } from "./armed-force.ts";
import type { FightInput } from "./input.ts";

export const traits = { kind: oneOf("War Dice: kind of arms", KINDS).optional() };

export const armyTraits = { decreed: { level: levelField("War Dice: instead of level by size").optional() } };

function levelOnFile(army: Standing | undefined): number | undefined {
  return armyTraits.decreed.level.safeParse(army?.traits.level).data;
}

/** Gives each army its level on file, unless the force or the army was given one. */
export function withLevels(force: Force, typed: number | undefined, nations: (Standing | undefined)[]): Force {
  return force.map((contingent, index) => {
    const level = typed === undefined && !contingent.notes ? levelOnFile(nations[index]) : undefined;
    return level === undefined ? contingent : { ...contingent, notes: [`level ${level}`] };
  });
}

/** Its sheet, if it is of a size to be an Armed Force. */
export function describeArmy(army: Standing, setting: SettingReader): string[] {
  if (!isArmedForce(army.troops)) return [];
  const kind = traits.kind.safeParse(army.traits.kind).data ?? "mortal";
  const table = { setting, note: () => {} };
  const corps = corpsOf({ option: "holds", force: [army], level: levelOnFile(army) }, table);
  const { level, power, hp, pool, hitBonus, attackRate } = drawUpSheet(corps, kind, table);
  return [
    `${capitalised(kind)}, level ${grouped(level)}, power ${grouped(power)}, ${grouped(hp)} HP`,
    `Rolls ${describePool(pool)}`,
    `Hit Bonus +${hitBonus}, or Attack Rate ${attackRate}`,
  ];
}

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
    input[side] = withLevels(typed[side], typed[`${side}-level`], nations[side]);
    const filed = typed[`${side}-kind`] ? undefined : kindOnFile(typed[side], nations[side]);
    if (!filed) continue;
    input[`${side}-kind`] = filed.kind;
    notes.push(filed.note);
  }
  return { input, notes };
}
