import { z } from "zod";
import type { Muster, Standing } from "../../engine/campaign.ts";
import { type Units, unitsAmong } from "../../engine/holding.ts";
import type { Input } from "../../engine/ruleset.ts";
import type { SettingReader } from "../../engine/settings.ts";
import { type BySide, bothSides, type Force, SIDES, type Side, troopsOf } from "../../engine/sides.ts";
import { grouped, listed } from "../../engine/words.ts";
import { flag } from "../../reading/fields.ts";
import { modifierLookup, SURPRISE } from "./modifiers.ts";

type Nations = BySide<(Standing | undefined)[]>;

const ENTRENCHED = "entrenched";

export const stances = { entrenched: flag("WWI: it has dug in").optional() };

export function describeArmy({ free, rested }: Standing): string[] {
  return rested < free.troops ? [`${grouped(rested)} may still attack this turn`] : [];
}

/** What each side has free of these kinds. Nothing for a stranger, or where nobody has units on file. */
export function unitsOnFile(nations: Nations, side: Side, kinds: readonly string[]): Units | undefined {
  const areOnFile = bothSides(nations).some((one) => one && (one.isArmy || Object.keys(one.free.units).length > 0));
  const [standing] = nations[side];
  return standing && areOnFile ? unitsAmong(standing.free.units, kinds) : undefined;
}

/** Fills in the ships or the aircraft of each side that typed none. */
export function withUnits<Declared extends Input>(
  typed: Declared,
  nations: Nations,
  option: "ships" | "aircraft",
  kinds: readonly string[],
): Muster<Declared> {
  const units = SIDES.map((side) => [
    `${side}-${option}`,
    typed[`${side}-${option}`] ?? unitsOnFile(nations, side, kinds),
  ]);
  return { input: { ...typed, ...Object.fromEntries(units) }, notes: [] };
}

interface LandForces extends BySide<Force> {
  meeting: boolean;
  "attacker-modifiers"?: (string | number)[] | undefined;
  "defender-modifiers"?: (string | number)[] | undefined;
}

export function musterOnLand<Declared extends LandForces>(
  declared: Declared,
  nations: Nations,
  setting: SettingReader,
): Muster<Declared> {
  let input = declared;
  const notes: string[] = [];
  const give = (side: Side, modifier: string, note: string): void => {
    const typed = input[`${side}-modifiers`] ?? [];
    if (typed.includes(modifier)) return;
    input = { ...input, [`${side}-modifiers`]: [...typed, modifier] };
    notes.push(note);
  };

  const attacking = declared.meeting ? SIDES : (["attacker"] as const);
  for (const side of attacking) {
    const declarer = declared[side].find((_, index) => nations[side][index]?.declaredWar);
    if (declarer) give(side, SURPRISE, `${declarer.name} declared war this turn, so its side has surprise.`);
  }
  // A token force in a trench does not shelter the rest.
  const dugIn = declared.defender.filter(
    (_, index) => z.object(stances).safeParse(nations.defender[index]?.traits).data?.entrenched,
  );
  if (
    !declared.meeting &&
    2 * troopsOf(dugIn) > troopsOf(declared.defender) &&
    setting(modifierLookup).has(ENTRENCHED)
  ) {
    give(
      "defender",
      ENTRENCHED,
      `${listed(dugIn.map(({ name, army }) => army?.name ?? name))}: entrenched, as on file.`,
    );
  }

  const concerns = attacking.flatMap((side) =>
    declared[side].flatMap(({ troops }, index) => {
      const standing = nations[side][index];
      const isSpent = standing && standing.rested < troops && standing.rested < standing.free.troops;
      if (!isSpent) return [];
      return `${standing.name} attacks with ${grouped(troops)} but has ${grouped(standing.rested)} free: the rest have attacked this turn.`;
    }),
  );
  return { input, notes, ...(concerns.length > 0 && { concerns }) };
}
