// From a game to what a picture of it shows.
import type { Game } from "../campaign/game.ts";
import { placesOf, standings } from "../campaign/places.ts";
import { sum } from "../engine/arithmetic.ts";
import { groupsOf } from "../engine/groups.ts";
import type { Place, War } from "../log/ledger.ts";
import { defaultColour } from "./colours.ts";
import type { Arrow, Marker, Scene } from "./picture/scene.ts";

/** What one picture adds to the map as it stands. */
export type Subject = Pick<Scene, "title" | "focus" | "arrows" | "taken">;

export function sceneOf(game: Game, subject: Subject): Scene {
  // A retired nation's land is there for the taking, so it is drawn as nobody's.
  const serving = (id: number | null): number | null => (game.nations.get(id ?? 0)?.retired === false ? id : null);
  return {
    ...subject,
    places: [...game.places.values()].map(({ id, name, sea, owner, neighbours }) => ({
      id,
      name,
      sea,
      owner: serving(owner),
      neighbours,
    })),
    nations: [...game.nations.values()].map(({ id, name, colour = defaultColour(id) }) => ({ id, name, colour })),
    firstPlace: game.map.firstPlace,
    merged: game.map.merged,
    markers: markersOf(game),
  };
}

/** Frames the arrows and the land taken. Several armies that go one way share an arrow. */
export function actionOf(title: string, all: readonly Arrow[], taken: NonNullable<Scene["taken"]>): Subject {
  const arrows = [...new Map(all.map((arrow) => [JSON.stringify(arrow), arrow])).values()];
  return {
    title,
    arrows,
    taken,
    focus: [...arrows.flatMap(({ from, to }) => [from, to]), ...taken.map(({ place }) => place)],
  };
}

function markersOf(game: Game): Marker[] {
  const stacks = groupsOf(standings(game), ({ army, place }) => `${place?.id} ${army.nation}`);
  return [...stacks.values()].flatMap((stack) => {
    const { army, place } = stack[0] ?? {};
    const troops = sum(stack.map((each) => each.army.troops));
    const size = troops || sum(stack.flatMap((each) => Object.values(each.army.units)));
    return army && place && size > 0 ? { place: place.id, nation: army.nation, size, afloat: place.sea } : [];
  });
}

/** The heart of a nation's land or, if it has none, where its armies stand. */
export function homeOf(game: Game, nation: number): number[] {
  const land = placesOf(game, [nation]);
  if (land.length > 0) return heartOf(game, land);
  return standings(game).flatMap(({ army, place }) => (army.nation === nation && place ? place.id : []));
}

/** The largest unbroken stretches of these places, so that a far colony does not make a speck of the rest. */
export function heartOf(game: Game, places: readonly Place[]): number[] {
  const land = new Set(places.map(({ id }) => id));
  const stretches: Set<number>[] = [];
  for (const start of land) {
    if (stretches.some((stretch) => stretch.has(start))) continue;
    const stretch = new Set([start]);
    for (const id of stretch)
      for (const next of game.places.get(id)?.neighbours ?? []) if (land.has(next)) stretch.add(next);
    stretches.push(stretch);
  }
  // Of single places, the one that borders most land is the likeliest home.
  const weight = (stretch: Set<number>): number =>
    stretch.size +
    sum(
      [...stretch].map(
        (id) => game.places.get(id)?.neighbours.filter((next) => !game.places.get(next)?.sea).length ?? 0,
      ),
    ) /
      100;
  const [largest] = stretches.sort((a, b) => weight(b) - weight(a));
  return stretches
    .filter((stretch) => stretch === largest || stretch.size > Math.max(1, (largest?.size ?? 0) / 2))
    .flatMap((stretch) => [...stretch]);
}

/** Where the two sides' land meets or, if it does not, the homes of them all. */
export function frontOf(game: Game, { belligerents }: War): number[] {
  const sides = new Map(belligerents.flatMap(({ nation, side }) => (nation ? [[nation, side] as const] : [])));
  const sideOf = (place: number): string | undefined => sides.get(game.places.get(place)?.owner ?? 0);
  const front = placesOf(game, [...sides.keys()]).filter(({ id, neighbours }) =>
    neighbours.some((next) => sideOf(next) !== undefined && sideOf(next) !== sideOf(id)),
  );
  return front.length > 0 ? front.map(({ id }) => id) : [...sides.keys()].flatMap((nation) => homeOf(game, nation));
}

/** The land whose owner differs between two states of a game. */
export function takenBetween(before: Game, after: Game): NonNullable<Scene["taken"]> {
  return [...after.places.values()].flatMap(({ id, owner }) => {
    const was = before.places.get(id);
    return was && was.owner !== owner ? { place: id, from: was.owner } : [];
  });
}
