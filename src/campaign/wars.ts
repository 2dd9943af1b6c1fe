import { type BySide, enemyOf, nameOf, SIDES, type Side } from "../engine/sides.ts";
import { shortened } from "../engine/words.ts";
import type { Belligerent, War } from "../log/ledger.ts";
import { nameKey } from "../reading/names.ts";

export const MAX_WAR_NAME = 80;

export type Joining = Pick<Belligerent, "joined" | "drawn" | "declared">;

export function fighting({ belligerents }: War): Belligerent[] {
  return belligerents.filter(({ left }) => left === null);
}

export function named(members: readonly Belligerent[], name: string): Belligerent | undefined {
  const key = nameKey(name);
  return members.findLast((member) => nameKey(member.name) === key);
}

export function areEnemies(war: War, one: string, other: string): boolean {
  const [first, second] = [one, other].map((name) => named(fighting(war), name));
  return first !== undefined && second !== undefined && first.side !== second.side;
}

/** The side of the war that a battle's attackers are on, unless the two line-ups contradict each other. */
export function campOf(members: readonly Belligerent[], names: BySide<string[]>): Side | undefined {
  const camps = SIDES.flatMap((side) =>
    names[side].flatMap((name) => {
      const camp = named(members, name)?.side;
      return camp ? [side === "attacker" ? camp : enemyOf(camp)] : [];
    }),
  );
  return new Set(camps).size === 1 ? camps[0] : undefined;
}

export function newWar(id: number, names: BySide<string[]>, began: number): War {
  const sides = SIDES.map((side) => nameOf(names[side].map((name) => ({ name: shortened(name, 24) }))));
  return { id, name: shortened(sides.join(" v "), MAX_WAR_NAME), began, ended: null, belligerents: [] };
}

/** Adds whoever is not in the war yet. `names.attacker` go to `camp`. Declaring is the attackers' act alone. */
export function joined(war: War, names: BySide<string[]>, camp: Side, joining: Joining): War {
  const newcomers = SIDES.flatMap((side) =>
    names[side]
      .filter((name) => !named(fighting(war), name))
      .map((name): Belligerent => {
        const place = side === "attacker" ? { side: camp } : { side: enemyOf(camp), declared: null };
        return { name, left: null, ...joining, ...place };
      }),
  );
  return newcomers.length === 0 ? war : { ...war, belligerents: [...war.belligerents, ...newcomers] };
}

/** Peace for everyone, or a separate one for `name`. */
export function madePeace(war: War, now: number, name?: string): War {
  const leaving = name === undefined ? fighting(war) : [named(fighting(war), name)];
  const belligerents = war.belligerents.map((member) => (leaving.includes(member) ? { ...member, left: now } : member));
  return endedIfOver({ ...war, belligerents }, now);
}

/** A war is over once one side has nobody left in it. */
export function endedIfOver(war: War, time: number): War {
  if (war.ended !== null || new Set(fighting(war).map(({ side }) => side)).size === 2) return war;
  return {
    ...war,
    ended: time,
    belligerents: war.belligerents.map((member) => ({ ...member, left: member.left ?? time })),
  };
}
