// Looking up nations and their armies.

import type { Army } from "../log/ledger.ts";
import { nameKey } from "../reading/names.ts";
import type { Game, Handover, Nation, Season, TraitChange } from "./game.ts";

/** By name. */
export function allNations({ nations }: Game): Nation[] {
  return [...nations.values()].sort((a, b) => (a.key < b.key ? -1 : 1));
}

/** Those that are not retired, by name. */
export function servingNations(game: Game): Nation[] {
  return allNations(game).filter(({ retired }) => !retired);
}

export function hasNations({ nations }: Game): boolean {
  return nations.size > 0;
}

/** By its registered name alone. `directoryOf` knows aliases too. */
export function nationNamed({ nations, nationIds }: Game, name: string): Nation | undefined {
  return nations.get(nationIds.get(nameKey(name)) ?? 0);
}

/** Each of them once. */
export function nationsNumbered({ nations }: Game, ids: readonly number[]): Nation[] {
  return [...new Set(ids)].flatMap((id) => nations.get(id) ?? []);
}

/** The nations that these armies, engagements or belligerents are of. */
export function nationsOf(game: Game, things: readonly { nation?: number | null | undefined }[]): Nation[] {
  return nationsNumbered(
    game,
    things.flatMap(({ nation }) => nation ?? []),
  );
}

/** The nations that had these names at entry `seq` and have been renamed since, by the key of the old name. */
export function renamedSince(game: Game, names: readonly string[], seq: number): Map<string, Nation> {
  const keys = new Set(names.map(nameKey));
  const renames = game.renames.filter((rename) => rename.seq > seq && keys.has(rename.from));
  // Of two nations that gave up one name, the earlier had it at the time.
  return new Map(
    renames.reverse().flatMap(({ from, nation }) => nationsNumbered(game, [nation]).map((found) => [from, found])),
  );
}

export function handoversSince({ handovers }: Game, nations: readonly number[], time: number): Handover[] {
  return handovers.filter(({ nation, at }) => at >= time && nations.includes(nation));
}

/** What a nation or an army had on file just before entry `seq`. */
export function traitsAt(
  { traitChanges }: Game,
  of: TraitChange["of"],
  id: number,
  seq: number,
): Record<string, string> | undefined {
  return traitChanges.findLast((change) => change.seq < seq && change.of === of && change.id === id)?.traits;
}

/** Those that have not been disbanded, oldest first. */
export function allArmies({ armies }: Game): Army[] {
  return [...armies.values()].filter(({ disbanded }) => !disbanded);
}

export function armiesOf(game: Game, nations: readonly number[]): Army[] {
  const wanted = new Set(nations);
  return allArmies(game).filter(({ nation }) => wanted.has(nation));
}

/** Disbanded or not, oldest first. */
export function armiesNumbered({ armies }: Game, ids: readonly number[]): Army[] {
  return [...new Set(ids)].sort((a, b) => a - b).flatMap((id) => armies.get(id) ?? []);
}

export function nextId(game: Game, kind: keyof Season["lastIds"]): number {
  return [...game[kind].keys()].reduce((last, id) => Math.max(last, id), game.season.lastIds[kind]) + 1;
}
