// Undoing what a turn's battle did to land and to where armies stand.
import type { Army, LedgerChange } from "../log/ledger.ts";
import type { Aftermath, Game } from "./game.ts";
import { relationsOf } from "./war/relations.ts";

export interface Undone extends Required<Pick<LedgerChange, "armies" | "places">> {
  /** What has changed since. If there is any, nothing is undone. */
  obstacles: string[];
}

export function undoAftermath(game: Game, { armies, places }: Aftermath): Undone {
  const { friendly } = relationsOf(game);
  const restored = places.flatMap(({ id, from }) => {
    const place = game.places.get(id);
    return place ? { ...place, owner: from } : [];
  });
  const landCalled = (name: string | null): (typeof restored)[number] | undefined =>
    [...restored, ...game.places.values()].find((place) => place.name === name && !place.sea);
  const returned = armies.map(({ before, after }): Army => {
    const army = game.armies.get(after.id) ?? after;
    return after.disbanded
      ? { ...before, name: army.name }
      : { ...army, place: before.place, traits: { ...before.traits, ...army.traits } };
  });

  const retaken = places.flatMap(({ id, to }) => {
    const place = game.places.get(id);
    return place && place.owner !== to ? `${place.name} has changed hands again since this battle.` : [];
  });
  const gone = armies.flatMap(({ after }) => {
    const army = game.armies.get(after.id);
    if (!army || after.disbanded) return [];
    if (army.disbanded) return `${army.name} has been disbanded since this battle.`;
    return army.place === after.place ? [] : `${army.name} has moved to ${army.place} since this battle.`;
  });
  const newcomers = [...game.armies.values()].filter(
    ({ id, place, disbanded }) =>
      !disbanded && restored.some(({ name }) => name === place) && !returned.some((army) => army.id === id),
  );
  const stranded = [...returned, ...newcomers].flatMap(({ name, nation, place }) => {
    const land = landCalled(place);
    return land && !friendly(nation, land.owner)
      ? `${name} would be left in ${land.name}, which would not be friendly to it.`
      : [];
  });
  const obstacles = [...retaken, ...gone, ...stranded];
  if (obstacles.length === 0) return { armies: returned, places: restored, obstacles };
  const advice =
    "The land and the armies' places would be left as they are, for you to correct with /place edit and /army edit.";
  return { armies: [], places: [], obstacles: [[...obstacles.slice(0, 5), advice].join("\n")] };
}
