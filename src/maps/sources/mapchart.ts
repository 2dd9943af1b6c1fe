// A save from mapchart.net. It says only who owns what, so it is laid over the built-in world.
import { z } from "zod";
import { Refusal } from "../../engine/refusal.ts";
import { oneLine } from "../../engine/words.ts";
import { readColour } from "../../reading/colour.ts";
import { colourName } from "../colours.ts";
import { addTo, type ListedMap, uniqueNames } from "../model.ts";
import { openWorld, type Province, readWorld, type World } from "./world.ts";

export const mapChartSave = z.object({
  groups: z.record(z.string(), z.object({ label: z.string().default(""), paths: z.array(z.string()) })),
});

/** MapChart's ids have no accents, and `_` for spaces and punctuation. */
const folded = (name: string): string =>
  name
    .toLowerCase()
    .replace(/[łøđıß]/g, (letter) => ({ ł: "l", ø: "o", đ: "d", ı: "i", ß: "ss" })[letter] ?? letter)
    .normalize("NFD")
    .replace(/[^\p{L}\p{N}]/gu, "");

/** Gives owners to those of the `present` places that it names. With no such places, it brings the world with it. */
export function readMapChart(
  { groups }: z.output<typeof mapChartSave>,
  present: readonly string[],
  only?: readonly string[],
): ListedMap {
  const world = openWorld();
  const index = indexOf(world);
  const used = Object.entries(groups).filter(([, { paths }]) => paths.length > 0);
  // Groups with one label are one nation. Those with none go by their colours.
  const unnamed = uniqueNames(used.map(([colour]) => colourName(readColour(colour) ?? "#808080"))).names;
  const owners = used.map(([, { label }], at) => oneLine(label) || (unnamed[at] ?? ""));
  const claims = used
    .flatMap(([, { paths }], at) => paths.map((id) => ({ id, owner: owners[at] ?? "", ...lookUp(index, id) })))
    // A claim to a part, such as Alaska, overrides a claim to the whole.
    .sort((a, b) => Number(b.whole) - Number(a.whole));
  if (claims.every(({ provinces }) => provinces.length === 0)) {
    throw new Refusal(
      "That MapChart save names nothing on Umpire's world. Save it from MapChart's map of the world or of its subdivisions, or send the picture as a PNG.",
    );
  }

  const byProvince = claims.some(({ whole, provinces }) => !whole && provinces.some(({ territory }) => !territory));
  const fresh =
    present.length > 0 ? undefined : readWorld({ map: byProvince ? "provinces" : "countries", only }, world);
  const names = new Set(fresh ? fresh.places.map(({ name }) => name) : present);
  const votes = new Map<string, string[]>();
  const unmatched: string[] = [];
  const byWhole = new Map<string, string>();
  for (const { id, owner, whole, provinces } of claims) {
    const found = provinces.flatMap(
      ({ name, country, territory = country }) => [name, territory].find((each) => names.has(each)) ?? [],
    );
    if (found.length === 0) unmatched.push(id);
    for (const name of new Set(found)) {
      if (whole) byWhole.set(name, owner);
      else addTo(votes, name, owner);
    }
  }
  const ownerOf = (name: string): string | undefined => commonest(votes.get(name) ?? []) ?? byWhole.get(name);
  return {
    ...fresh,
    source: "mapchart",
    places:
      fresh?.places.map((place) => ({ ...place, owner: ownerOf(place.name) ?? null })) ??
      present.flatMap((name) => (ownerOf(name) ? [{ name, owner: ownerOf(name) }] : [])),
    colours: used.flatMap(([written], at): [string, string][] => {
      const colour = readColour(written);
      return colour ? [[owners[at] ?? "", colour]] : [];
    }),
    unmatched,
  };
}

interface Index {
  countries: Map<string, Province[]>;
  /** By name, and by name followed by a space and the country's code. */
  provinces: Map<string, Province[]>;
}

function indexOf(world: World): Index {
  const index: Index = { countries: new Map(), provinces: new Map() };
  const countries = new Map(world.countries.map((country) => [country.name, country]));
  for (const province of world.provinces) {
    const { name = "", code = "", aliases = [] } = countries.get(province.country) ?? {};
    for (const key of new Set([name, ...aliases].map(folded))) addTo(index.countries, key, province);
    for (const key of new Set([province.name, ...province.aliases].map(folded))) {
      addTo(index.provinces, key, province);
      addTo(index.provinces, `${key} ${code}`, province);
    }
  }
  return index;
}

function lookUp({ countries, provinces }: Index, id: string): { whole: boolean; provinces: Province[] } {
  const whole = countries.get(folded(id));
  if (whole) return { whole: true, provinces: whole };
  const [, name = id, code] = /^(.+)_([A-Z]{2})$/.exec(id) ?? [];
  const found = provinces.get(code ? `${folded(name)} ${code}` : folded(name)) ?? [];
  return { whole: false, provinces: found.length === 1 ? found : [] };
}

function commonest(owners: readonly string[]): string | undefined {
  const counts = new Map<string, number>();
  for (const owner of owners) counts.set(owner, (counts.get(owner) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
}
