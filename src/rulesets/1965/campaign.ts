import type { Muster, Standing } from "../../engine/campaign.ts";
import { type BySide, type Contingent, enemyOf, SIDES, type Side, troopsOf } from "../../engine/sides.ts";
import { counted, grouped } from "../../engine/words.ts";
import { integer, pick } from "../../reading/fields.ts";
import { sortNotes } from "./army.ts";
import { FORTIFICATION, meaningsOf } from "./factors.ts";
import { type EngageInput, MAX_FATIGUE } from "./input.ts";
import { moraleField } from "./morale.ts";
import { TIER_RANGE } from "./tiers.ts";

export const traits = {
  tier: integer("1965: tier, 1 the best", TIER_RANGE).optional(),
  morale: moraleField("1965: government and motive").optional(),
};

export const works = { fortification: pick("1965: the works that it holds", meaningsOf(FORTIFICATION)).optional() };

const SETBACKS = [
  { side: "attacker", verdict: "defender-destroys", leaves: "broken" },
  { side: "defender", verdict: "attacker-decisive", leaves: "broken" },
  { side: "attacker", verdict: "defender-halts", leaves: "halted" },
];

export function muster(typed: EngageInput, nations: BySide<(Standing | undefined)[]>): Muster<EngageInput> {
  const input = { ...typed };
  const notes: string[] = [];
  for (const side of SIDES) {
    input[side] = typed[side].map((contingent, index) => {
      const added = notesOnFile(contingent, nations[side][index], side, typed[`${side}-morale`] !== undefined);
      if (added.length === 0) return contingent;
      notes.push(`${contingent.army?.name ?? contingent.name}: ${added.join(", ")}, as on file.`);
      return { ...contingent, notes: [...(contingent.notes ?? []), ...added] };
    });

    const registered = nations[side].filter((nation) => nation !== undefined);
    const [mostTired] = registered.toSorted((a, b) => fatigueOf(b) - fatigueOf(a));
    if (typed[`${side}-fatigue`] === undefined && mostTired && fatigueOf(mostTired) > 0) {
      const fatigue = Math.min(fatigueOf(mostTired), MAX_FATIGUE);
      const fought = `${mostTired.name} has fought ${counted(fatigueOf(mostTired), "engagement")} this turn`;
      input[`${side}-fatigue`] = fatigue;
      notes.push(`${fought}${typed[side].length > 1 ? ", the most of its side" : ""}: ${side} fatigue ${fatigue}.`);
    }
    if (side === "attacker") notes.push(...registered.flatMap(warningsFor));
  }
  const fortification = typed.fortification ? undefined : worksOnFile(typed.defender, nations.defender);
  if (!fortification) return { input, notes };
  return { input: { ...input, fortification }, notes: [...notes, `Fortification: ${fortification}, as on file.`] };
}

/** The works that hold more than half of the defenders, so that a token garrison does not shelter the rest. */
function worksOnFile(defenders: Contingent[], standings: (Standing | undefined)[]): EngageInput["fortification"] {
  const held = standings.map((standing) => works.fortification.safeParse(standing?.traits.fortification).data);
  return held.find((one) => 2 * troopsOf(defenders.filter((_, index) => held[index] === one)) > troopsOf(defenders));
}

/** An engagement tires a side only if the enemy had at least a tenth of its men. */
function fatigueOf({ thisTurn }: Standing): number {
  return thisTurn.filter(({ side, troops }) => !troops || 10 * troops[enemyOf(side)] >= troops[side]).length;
}

export function describeArmy(army: Standing): string[] {
  const fatigue = fatigueOf(army);
  const warnings = army.thisTurn.length > 0 || army.traits.tier !== undefined ? warningsFor(army) : [];
  return [...(fatigue > 0 ? [`Fatigue ${fatigue} this turn`] : []), ...warnings];
}

function notesOnFile(
  contingent: Contingent,
  nation: Standing | undefined,
  side: Side,
  hasSideMorale: boolean,
): string[] {
  const given = sortNotes(contingent);
  const tier = traits.tier.safeParse(nation?.traits.tier).data;
  const onFile = traits.morale.safeParse(nation?.traits.morale).data ?? [];
  const morale = onFile.filter((word) => side === "defender" || !word.startsWith("homes"));
  return [
    ...(tier === undefined || given.tiers.length > 0 ? [] : [`tier ${tier}`]),
    ...(hasSideMorale || given.morale.length > 0 ? [] : morale),
  ];
}

function warningsFor({ name, troops, fullStrength, thisTurn }: Standing): string[] {
  const warnings: string[] = [];
  if (troops * 2 < fullStrength) {
    const share = troops * 3 < fullStrength ? "a third" : "half";
    const strength = `${grouped(troops)} of ${grouped(fullStrength)}`;
    warnings.push(`${name} is under ${share} of its strength (${strength}) and unlikely to keep attacking.`);
  }
  const setback = SETBACKS.find(({ side, verdict }) =>
    thisTurn.some((battle) => battle.side === side && battle.verdict === verdict),
  );
  if (setback) warnings.push(`${name} was ${setback.leaves} this turn, so that unit should not attack.`);
  return warnings;
}
