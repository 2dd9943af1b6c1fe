// What every source of a map becomes. This file loads no library, so that commands can import it freely.
import { Refusal } from "../engine/refusal.ts";
import { grouped, oneLine, shortened } from "../engine/words.ts";
import { nameKey } from "../reading/names.ts";

export const MAX_MAP_BYTES = 10 * 1024 * 1024;
export const MAX_PLACES = 5000;
export const MAX_BORDERS = 50_000;
const MAX_PLACE_NAME = 60;

/** On one side of a border there may be no place at all, or land that is drawn but is not in play. */
export const NOTHING = 0;
export const SCENERY = -1;

/** The places on its two sides, then the x and y of its first point, then how far each point is from the one before. */
export type Border = [one: number, other: number, ...steps: number[]];

/** A place's shape is whatever its borders enclose. All is in whole numbers, on a flat sheet with y downwards. */
export interface Shapes {
  width: number;
  height: number;
  /** Its left and right edges meet, as the world's do. */
  wraps: boolean;
  borders: Border[];
}

/** A place as a file has it. What is left out is what the file does not say. */
export interface ListedPlace {
  name: string;
  rename?: string;
  sea?: boolean;
  owner?: string | null;
  neighbours?: string[];
  /** An empty value takes the trait off. */
  traits?: Record<string, string>;
  /** On the built-in world, the country that it is part of today. */
  country?: string;
}

/** A file, read. In its shapes, a place goes by its position in `places`, counted from 1. */
export interface ListedMap {
  source: "sheet" | "countries" | "provinces" | "painting" | "mapchart" | "azgaar" | "geojson";
  places: ListedPlace[];
  shapes?: Shapes;
  /** The colours that the file gives its owners, as `#rrggbb`. */
  colours?: [owner: string, colour: string][];
  /** Names that the file uses twice, which have been numbered. */
  repeated?: string[];
  /** Names in the file that are not on the map. */
  unmatched?: string[];
}

export function requireFewPlaces(count: number): void {
  if (count <= MAX_PLACES) return;
  throw new Refusal(`That map has more than the limit of ${grouped(MAX_PLACES)} places. Send one with fewer.`);
}

export function parsePlaceName(name: string): string {
  if (nameKey(name) === "") throw new Refusal("Every place needs a name.");
  if (name.length > MAX_PLACE_NAME) throw new Refusal(`A name can have up to ${MAX_PLACE_NAME} characters.`);
  if (name.includes(";")) throw new Refusal("A name cannot have a semicolon, which parts the names in a list.");
  return name;
}

/** For a file whose author cannot easily fix its names: makes each one usable, and numbers those that repeat. */
export function uniqueNames(names: readonly string[]): { names: string[]; repeated: string[] } {
  const taken = new Set<string>();
  const repeats = new Map<string, number>();
  const unique = names.map((written) => {
    // A semicolon parts the names in a list.
    const plain = shortened(oneLine(written.replaceAll(";", ",")), MAX_PLACE_NAME - 5);
    const base = nameKey(plain) === "" ? "Place" : plain;
    let name = base;
    while (taken.has(nameKey(name))) {
      repeats.set(base, (repeats.get(base) ?? 1) + 1);
      name = `${base} ${repeats.get(base)}`;
    }
    taken.add(nameKey(name));
    return name;
  });
  return { names: unique, repeated: [...repeats.keys()] };
}

export type Link = readonly [one: number, other: number];

/** Gives each place the neighbours that `links` name by number. A number that is no place is passed over. */
export function linked(places: readonly ListedPlace[], links: Iterable<Link>): ListedPlace[] {
  const neighbours = places.map(() => new Set<string>());
  for (const [one, other] of links) {
    const [first, second] = [places[one - 1], places[other - 1]];
    if (!first || !second || first === second) continue;
    neighbours[one - 1]?.add(second.name);
    neighbours[other - 1]?.add(first.name);
  }
  return places.map((place, index) => ({ ...place, neighbours: [...(neighbours[index] ?? [])] }));
}

/** Adds to the list that a map keeps under `key`. */
export function addTo<Key, Item>(lists: Map<Key, Item[]>, key: Key, ...items: Item[]): void {
  const list = lists.get(key);
  if (list) list.push(...items);
  else lists.set(key, items);
}
