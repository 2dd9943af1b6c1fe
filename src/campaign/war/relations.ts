import type { Side } from "../../engine/sides.ts";
import { nameKey } from "../../reading/names.ts";
import type { Game } from "../game.ts";
import { fighting } from "./wars.ts";

/** Who is friend or enemy, as things stood when it was worked out. Nations go by id, and null is nobody's land. */
export interface Relations {
  atWar(one: number, other: number | null): boolean;
  /** A nation is friendly to itself and to its allies. */
  friendly(one: number, other: number | null): boolean;
}

export function relationsOf(game: Game): Relations {
  const alliances = new Map<number, string>();
  for (const { id, alliance, retired } of game.nations.values()) {
    if (alliance && !retired) alliances.set(id, nameKey(alliance));
  }
  /** Each nation's side in each of its wars. */
  const sides = new Map<number, Map<number, Side>>();
  const members = new Map<number, number[]>();
  for (const war of game.wars.values()) {
    const nations = fighting(war).flatMap(({ nation, side }) => (nation ? [{ nation, side }] : []));
    for (const { nation, side } of nations) sides.set(nation, (sides.get(nation) ?? new Map()).set(war.id, side));
    members.set(
      war.id,
      nations.map(({ nation }) => nation),
    );
  }

  const shareAWar = (one: number, other: number, asAllies: boolean): boolean =>
    [...(sides.get(one) ?? [])].some(([war, side]) => {
      const theirs = sides.get(other)?.get(war);
      return theirs !== undefined && (theirs === side) === asAllies;
    });
  const atWar = (one: number, other: number | null): boolean => other !== null && shareAWar(one, other, false);
  const areJoined = (one: number, other: number): boolean =>
    (alliances.has(one) && alliances.get(one) === alliances.get(other)) || shareAWar(one, other, true);
  const isJoinedToEnemyOf = (one: number, other: number): boolean =>
    [...(sides.get(other)?.keys() ?? [])].some((war) =>
      members.get(war)?.some((third) => atWar(other, third) && areJoined(one, third)),
    );

  const known = new Map<string, boolean>();
  return {
    atWar,
    friendly(one, other) {
      if (one === other) return true;
      if (other === null || !areJoined(one, other) || atWar(one, other)) return false;
      // A great war has thousands of members to look through.
      const pair = `${one} ${other}`;
      if (!known.has(pair)) known.set(pair, !isJoinedToEnemyOf(one, other) && !isJoinedToEnemyOf(other, one));
      return known.get(pair) === true;
    },
  };
}
