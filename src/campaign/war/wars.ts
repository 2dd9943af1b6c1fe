import type { Peace } from "../../engine/campaign.ts";
import { type BySide, enemyOf, nameOf, SIDES, type Side } from "../../engine/sides.ts";
import { shortened } from "../../engine/words.ts";
import type { Belligerent, Foe, Particulars, War } from "../../log/ledger.ts";
import { nameKey } from "../../reading/names.ts";
import type { Game } from "../game.ts";

export const MAX_WAR_NAME = 80;

export type Joining = Pick<Belligerent, "joined" | "drawn" | "declared">;

/** Those still being fought, then the rest; newest first within each. */
export function allWars({ wars }: Game): War[] {
  return [...wars.values()].sort((a, b) => Number(a.ended !== null) - Number(b.ended !== null) || b.id - a.id);
}

export function openWars({ wars }: Game): War[] {
  return [...wars.values()].filter(({ ended }) => ended === null);
}

/** The wars that any of these nations is still in. */
export function warsOf(game: Game, foes: readonly Foe[]): War[] {
  return openWars(game).filter((war) => foes.some((foe) => spellIn(war, foe)));
}

export function peaceOf({ wars }: Game, nation: number): Peace {
  const spells = [...wars.values()].flatMap(({ belligerents }) => belligerents.filter((one) => one.nation === nation));
  const ends = spells.flatMap(({ left }) => left ?? []);
  return { atWar: ends.length < spells.length, since: ends.length > 0 ? Math.max(...ends) : null };
}

export function fighting({ belligerents }: War): Belligerent[] {
  return belligerents.filter(({ left }) => left === null);
}

export function foeOf({ id, name }: Pick<Particulars, "id" | "name">): Foe {
  return { name, nation: id };
}

/** A nation is itself under any name, and is never the stranger whose name it has taken. */
export function foeKey({ nation, name }: Foe): number | string {
  return nation || nameKey(name);
}

export function isSame(one: Foe, other: Foe): boolean {
  return foeKey(one) === foeKey(other);
}

/** Its latest spell among these. */
export function spellOf(members: readonly Belligerent[], foe: Foe): Belligerent | undefined {
  return members.findLast((member) => isSame(member, foe));
}

/** Its spell in a war that it is still fighting. */
export function spellIn(war: War, foe: Foe): Belligerent | undefined {
  return war.belligerents.findLast((member) => member.left === null && isSame(member, foe));
}

/** The first of `others` that `one` is fighting against in this war. */
export function enemyAmong(war: War, one: Foe, others: readonly Foe[]): Foe | undefined {
  const side = spellIn(war, one)?.side;
  return side && others.find((other) => spellIn(war, other)?.side === enemyOf(side));
}

/** The side of the war that a battle's attackers are on, unless the two line-ups contradict each other. */
export function campOf(members: readonly Belligerent[], foes: BySide<Foe[]>): Side | undefined {
  const camps = SIDES.flatMap((side) =>
    foes[side].flatMap((foe) => {
      const camp = spellOf(members, foe)?.side;
      return camp ? [side === "attacker" ? camp : enemyOf(camp)] : [];
    }),
  );
  return new Set(camps).size === 1 ? camps[0] : undefined;
}

export function newWar(id: number, foes: BySide<Foe[]>, began: number): War {
  const sides = SIDES.map((side) => nameOf(foes[side].map(({ name }) => ({ name: shortened(name, 24) }))));
  return { id, name: shortened(sides.join(" v "), MAX_WAR_NAME), began, ended: null, belligerents: [] };
}

/** Adds whoever is not in the war yet. `foes.attacker` go to `camp`. Declaring is the attackers' act alone. */
export function joined(war: War, foes: BySide<Foe[]>, camp: Side, joining: Joining): War {
  const newcomers = SIDES.flatMap((side) =>
    foes[side]
      .filter((foe) => !spellIn(war, foe))
      .map((foe): Belligerent => {
        const place = side === "attacker" ? { side: camp } : { side: enemyOf(camp), declared: null };
        return { ...foe, left: null, ...joining, ...place };
      }),
  );
  return newcomers.length === 0 ? war : { ...war, belligerents: [...war.belligerents, ...newcomers] };
}

/** Peace for everyone, or a separate one for `foe`. */
export function madePeace(war: War, now: number, foe?: Foe): War {
  const leaving = new Set(foe === undefined ? fighting(war) : [spellIn(war, foe)]);
  const belligerents = war.belligerents.map((member) => (leaving.has(member) ? { ...member, left: now } : member));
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
