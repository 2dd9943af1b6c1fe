// Looking up battles.
import { bothSides } from "../engine/sides.ts";
import { nameKey } from "../reading/names.ts";
import type { BattleRecord, Game } from "./game.ts";

export interface BattleFilter {
  nation?: string | undefined;
  member?: string | undefined;
  ruleset?: string | undefined;
  state?: BattleRecord["state"];
  publicOnly?: boolean;
  /** Only battles numbered below this: the page after the one that ended there. */
  before?: number | undefined;
}

/** Newest first. */
export function listBattles(game: Game, filter: BattleFilter): BattleRecord[] {
  const { nation, member, ruleset, state, publicOnly, before = Number.POSITIVE_INFINITY } = filter;
  const foughtIn = nation ? battlesOf(game, nation) : undefined;
  return game.battles
    .filter((battle) => battle.number < before && !(publicOnly && battle.hidden))
    .filter((battle) => (!ruleset || battle.ruleset === ruleset) && (!state || battle.state === state))
    .filter((battle) => (!member || isKnownToBeIn(battle, member)) && (!foughtIn || foughtIn(battle)))
    .reverse();
}

/** A hidden battle names only its roller. */
function isKnownToBeIn({ hidden, roller, asker, lineups }: BattleRecord, member: string): boolean {
  if (roller === member) return true;
  return !hidden && (asker === member || lineups.some(({ players }) => bothSides(players).includes(member)));
}

/** Tells whether a battle was fought under this name, or under one that was since changed to it. */
export function battlesOf(game: Game, name: string): (battle: BattleRecord) => boolean {
  const isCalled = goesBy(game, [name]);
  return ({ seq, lineups }) => lineups.some(({ names }) => bothSides(names).some((used) => isCalled(used, seq)));
}

/** Tells whether a name that was used at entry `seq` is one of these, or has since been changed to one. */
export function goesBy({ renames }: Game, names: readonly string[]): (used: string, seq: number) => boolean {
  const usedUntil = new Map(names.map((name) => [nameKey(name), Number.POSITIVE_INFINITY]));
  for (const { from, to, seq } of renames.toReversed()) {
    if (seq <= (usedUntil.get(to) ?? -1) && !usedUntil.has(from)) usedUntil.set(from, seq);
  }
  return (used, seq) => seq < (usedUntil.get(nameKey(used)) ?? -1);
}

export function isThisSeason({ season }: Game, { seq }: BattleRecord): boolean {
  return seq > (season.ends.at(-1) ?? -1);
}
