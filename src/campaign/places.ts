// Looking up places.
import { Refusal } from "../engine/refusal.ts";
import { quoted } from "../engine/words.ts";
import type { Army, Place } from "../log/ledger.ts";
import { didYouMean, nameKey } from "../reading/names.ts";
import type { Game } from "./game.ts";
import { allArmies } from "./nations.ts";

const collator = new Intl.Collator("en", { numeric: true });

export function requireMap({ places }: Game): void {
  if (places.size === 0) throw new Refusal("This server has no map. A moderator can load one with /map load.");
}

/** By name, with "Place 9" before "Place 10". */
export function sortedPlaces(places: Iterable<Place>): Place[] {
  return [...places].sort((a, b) => collator.compare(a.name, b.name));
}

export function placesByName({ places }: Game): Map<string, Place> {
  return new Map([...places.values()].map((place) => [nameKey(place.name), place]));
}

/** Accents and hyphens are a trial to type on a phone. */
const loosely = (name: string): string =>
  nameKey(name)
    .normalize("NFD")
    .replace(/[^\p{L}\p{N}]/gu, "");

/** The one place of that name or, on the built-in world, all the provinces of that country. Otherwise none. */
export function placesCalled(game: Game, typed: string): Place[] {
  const all = [...game.places.values()];
  // The picture of a painted map shows only the numbers.
  const name = /^\d+$/.test(typed) && !all.some((place) => place.name === typed) ? `Place ${typed}` : typed;
  for (const keyOf of [nameKey, loosely]) {
    const key = keyOf(name);
    const named = all.filter((place) => keyOf(place.name) === key);
    const provinces = all.filter(({ country }) => country !== undefined && keyOf(country) === key);
    if (key !== "" && named.length === 1) return named;
    if (provinces.length > 0) return provinces;
  }
  return [];
}

/** Several may be listed, parted by semicolons. */
export function findPlaces(game: Game, typed: string): Place[] {
  requireMap(game);
  const names = typed.split(";").map((name) => name.trim());
  const found = names
    .filter((name) => name !== "" || names.every((other) => other === ""))
    .flatMap((name) => {
      const places = placesCalled(game, name);
      if (places.length > 0) return places;
      const hint = didYouMean(
        name,
        [...game.places.values()].map((place) => place.name),
      );
      throw new Refusal(`There is no place ${quoted(name)}. ${hint || "/place list has them all."}`);
    });
  return [...new Set(found)];
}

export function findPlace(game: Game, typed: string): Place {
  const [place, ...others] = findPlaces(game, typed);
  if (place && others.length === 0) return place;
  throw new Refusal(`${quoted(typed)} is ${others.length + 1} places. Name one, such as ${quoted(place?.name ?? "")}.`);
}

export function placesOf({ places }: Game, nations: readonly number[]): Place[] {
  return [...places.values()].filter(({ owner }) => owner !== null && nations.includes(owner));
}

/** The armies of serving nations, each with the place where it stands, if that is on the map. */
export function standings(game: Game): { army: Army; place: Place | undefined }[] {
  const byName = placesByName(game);
  return allArmies(game)
    .filter(({ nation }) => !game.nations.get(nation)?.retired)
    .map((army) => ({ army, place: byName.get(nameKey(army.place ?? "")) }));
}
