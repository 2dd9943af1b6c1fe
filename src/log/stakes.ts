import { type BySide, bySide, enemyOf, SIDES, type Side } from "../engine/sides.ts";
import { LOCAL_SERVER } from "./entry.ts";
import type { Stakes } from "./events.ts";

export function sidesOf({ players }: Stakes, member: string): Side[] {
  return SIDES.filter((side) => players[side].includes(member));
}

export function takesPart(stakes: Stakes, member: string): boolean {
  return stakes.asker === member || sidesOf(stakes, member).length > 0;
}

/** Each side's players, from all of these lists. */
export function pooled(...lists: BySide<readonly string[]>[]): BySide<string[]> {
  return bySide((side) => [...new Set(lists.flatMap((players) => players[side]))]);
}

/**
 * The sides that the member opposes and that have another player. The member may not decide anything for those alone.
 */
export function sidesAgainst(stakes: Stakes, member: string): Side[] {
  if (!takesPart(stakes, member)) return [];
  const own = sidesOf(stakes, member);
  const opposes = (side: Side): boolean => own.length === 0 || own.includes(enemyOf(side));
  return SIDES.filter((side) => opposes(side) && stakes.players[side].some((player) => player !== member));
}

/** Whether a correction by this member waits for someone's approval. */
export function needsApproval(stakes: Stakes, member: string): boolean {
  return sidesAgainst(stakes, member).length > 0;
}

/**
 * The players who may approve the member's correction. Those who `fought` the battle come first, or a nation could be
 * handed to a friend just to approve it. A member with a stake on both sides has no opponents, and needs a moderator.
 */
export function opponentsOf(stakes: Stakes, fought: BySide<readonly string[]>, member: string): string[] {
  const [side, second] = sidesAgainst(stakes, member);
  if (!side || second) return [];
  const others = (players: readonly string[]): string[] => players.filter((player) => player !== member);
  return others(fought[side]).length > 0 ? others(fought[side]) : others(stakes.players[side]);
}

/** At the command line one person types for everyone, so asking for a battle there does not count as taking part. */
export function askerOn(server: string, asker: string | undefined): string | undefined {
  return server === LOCAL_SERVER ? undefined : asker;
}
