// The built-in world, which scripts/world builds from Natural Earth.
import { readFileSync } from "node:fs";
import { Refusal } from "../../engine/refusal.ts";
import { quoted } from "../../engine/words.ts";
import { didYouMean, nameKey } from "../../reading/names.ts";
import { packed, renumbered, simplified, unpacked } from "../borders.ts";
import { type Link, type ListedMap, type ListedPlace, linked, NOTHING, SCENERY, type Shapes } from "../model.ts";

/** How far the coasts of land that is not in play are straightened. It is only there to show where one is. */
const SCENERY_TOLERANCE = 14;

export interface Province {
  name: string;
  country: string;
  continent: string;
  /** Its place on the map of countries, if it lies far from the rest of its country. */
  territory?: string;
  /** The smaller provinces that it was merged from. */
  aliases: string[];
}

/** In `links` and `shapes`, the provinces are numbered from 1, and the seas after them. */
export interface World {
  countries: { name: string; code: string; nation: string | null; aliases: string[] }[];
  provinces: Province[];
  seas: string[];
  links: Link[];
  shapes: Shapes;
}

export interface WorldChoice {
  map: "countries" | "provinces";
  /** Continents and countries. With none, it is the whole world. */
  only?: readonly string[] | undefined;
}

export function openWorld(): World {
  return JSON.parse(readFileSync(new URL("../../../assets/world.json", import.meta.url), "utf8"));
}

/** The world, or the chosen part of it with the seas on its coasts. Each place's owner is the country that has it today. */
export function readWorld({ map, only = [] }: WorldChoice, world = openWorld()): ListedMap {
  const isChosen = chooser(world, only);
  const nations = new Map(world.countries.map(({ name, nation }) => [name, nation]));
  const places: ListedPlace[] = [];
  const byName = new Map<string, number>();
  const numbers = new Map<number, number>();
  const keep = (number: number, place: ListedPlace): void => {
    if (!byName.has(place.name)) byName.set(place.name, places.push(place));
    numbers.set(number, byName.get(place.name) ?? NOTHING);
  };
  for (const [index, province] of world.provinces.entries()) {
    const { country, territory = country } = province;
    const name = map === "provinces" ? province.name : territory;
    if (isChosen(province)) keep(index + 1, { name, sea: false, owner: nations.get(country) ?? null, country });
  }
  const firstSea = world.provinces.length + 1;
  for (const sea of seasFor(world, new Set(numbers.keys()))) {
    keep(sea, { name: world.seas[sea - firstSea] ?? "", sea: true, owner: null });
  }

  const numberOf = (old: number): number => numbers.get(old) ?? (old < firstSea ? SCENERY : NOTHING);
  const borders = renumbered(world.shapes.borders, numberOf);
  const scenery = borders.filter(([one, other]) => Math.max(one, other) <= 0).map(unpacked);
  return {
    source: map,
    places: linked(
      places,
      world.links.map(([one, other]) => [numberOf(one), numberOf(other)]),
    ),
    shapes: {
      ...world.shapes,
      borders: [
        ...borders.filter(([one, other]) => Math.max(one, other) > 0),
        ...simplified(scenery, SCENERY_TOLERANCE).map(packed),
      ],
    },
  };
}

function chooser({ countries, provinces }: World, only: readonly string[]): (province: Province) => boolean {
  const continents = [...new Set(provinces.map(({ continent }) => continent))];
  const wanted = only.flatMap((typed) => {
    const isMeant = (name: string): boolean => nameKey(name) === nameKey(typed);
    const meant = countries.filter(({ name, aliases }) => [name, ...aliases].some(isMeant)).map(({ name }) => name);
    meant.push(...continents.filter(isMeant));
    if (meant.length > 0) return meant;
    const hint = didYouMean(typed, [...continents, ...countries.map(({ name }) => name)]);
    throw new Refusal(`${quoted(typed)} is not a continent, or a country of today. ${hint}`.trim(), "only");
  });
  // France means the France of Europe, and not also Réunion.
  const homes = new Set(
    provinces.flatMap(({ territory, country, continent }) => (territory ? [] : `${country}/${continent}`)),
  );
  return ({ continent, country }) =>
    only.length === 0 ||
    wanted.includes(continent) ||
    (wanted.includes(country) && homes.has(`${country}/${continent}`));
}

/** The seas on the coasts of this land, and those that a fleet needs to get from one of them to another. */
function seasFor({ provinces, links }: World, land: ReadonlySet<number>): number[] {
  const isSea = (number: number): boolean => number > provinces.length;
  if (land.size === provinces.length) return [...new Set(links.flat().filter(isSea))].sort((a, b) => a - b);
  const coastal = links
    .filter((link) => link.some((number) => land.has(number)))
    .flat()
    .filter(isSea);
  return joinedUp(
    links.filter((link) => link.every(isSea)),
    new Set(coastal),
  );
}

/** Adds the shortest ways between the seas that are `wanted`, nearest first. */
export function joinedUp(straits: readonly Link[], wanted: ReadonlySet<number>): number[] {
  const kept = new Set<number>();
  for (const start of wanted) {
    if (kept.has(start)) continue;
    kept.add(start);
    for (let way = wayOn(straits, kept, wanted); way.length > 0; way = wayOn(straits, kept, wanted)) {
      for (const sea of way) kept.add(sea);
    }
  }
  return [...kept].sort((a, b) => a - b);
}

function wayOn(straits: readonly Link[], kept: ReadonlySet<number>, wanted: ReadonlySet<number>): number[] {
  const ways = new Map([...kept].map((sea): [number, number[]] => [sea, []]));
  for (const [sea, way] of ways) {
    if (wanted.has(sea) && !kept.has(sea)) return way;
    for (const [one, other] of straits) {
      const next = one === sea ? other : other === sea ? one : sea;
      if (!ways.has(next)) ways.set(next, [...way, next]);
    }
  }
  return [];
}
