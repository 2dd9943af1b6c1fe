import { readFileSync } from "node:fs";
import { join } from "node:path";
import { sum } from "../../src/engine/arithmetic.ts";
import { areaOf, distance, linesAround, type Point } from "../../src/maps/borders.ts";
import { projected } from "../../src/maps/globe.ts";
import { addTo } from "../../src/maps/model.ts";
import { nameKey } from "../../src/reading/names.ts";
import * as NAMES from "./names.ts";

/** In km². A province that is smaller joins a neighbour. */
const MIN_AREA = { Europe: 7000, elsewhere: 14_000 };
/** An island that is smaller joins the nearest province of its country, if that is within `MAX_CROSSING` degrees. */
const MIN_ISLAND = 2500;
const MAX_CROSSING = 6;
const URALS = 60;

const KIND_OF_PROVINCE =
  /^(Autonomous )?(Republic|Province|Canton|Region|State|Emirate|Governorate|Department) of (the )?| (Voivodeship|Krai|Oblast|Autonomous \w+|Republic|Province|Region|County|District|Governorate|Department|Prefecture|Municipality|State|Division|Canton|Comarca)$|-$/gi;
const POINT_OF_COMPASS =
  /^((far|upper|lower|mid|north|south|east|west|centr(al|e|o)|nord|sud|est|ouest|coast(al)?|littoral|capital|national|federal|interior)(ern)?[ -]?)+$/i;

export interface Province {
  name: string;
  country: string;
  /** Its place on the map of countries. */
  territory: string;
  nation: string | null;
  continent: string;
  /** Its country's ISO code. */
  code: string;
  /** The names of the source's provinces that went into it. */
  aliases: string[];
  rings: Point[][];
  area: number;
  middle: Point;
}

interface Feature {
  properties: Record<
    "name" | "name_en" | "admin" | "region" | "iso_a2" | "iso_3166_2" | "sov_a3" | "adm0_a3" | "geonunit",
    string
  > &
    Record<"longitude" | "latitude", number>;
  geometry: { type: "Polygon"; coordinates: number[][][] } | { type: "MultiPolygon"; coordinates: number[][][][] };
}

/** Natural Earth's provinces, merged into places of a playable size, each with a name that makes sense alone. */
export function readProvinces(folder: string): Province[] {
  const read = (file: string) => JSON.parse(readFileSync(join(folder, "data", file), "utf8"));
  const continents: { continent_name: string; countries: string[] }[] = read("continents/continents.json");
  const features = (read("build.json").features as Feature[]).filter(
    ({ properties: { admin, geonunit } }) => !NAMES.LEFT_OUT.includes(admin) && !NAMES.LEFT_OUT.includes(geonunit),
  );
  const raw = features.map((feature) => {
    const continent = continents.find(({ countries }) => countries.includes(feature.properties.iso_a2));
    return provinceOf(feature, continent?.continent_name ?? "");
  });
  // A dependency belongs to its sovereign.
  const homes = new Map<string, string>();
  for (const { properties: own } of features) {
    if (own.sov_a3 === own.adm0_a3 || NAMES.SOVEREIGNS.includes(own.admin)) homes.set(own.sov_a3, countryOf(own.admin));
  }
  for (const [index, province] of raw.entries()) {
    const sovereign = homes.get(features[index]?.properties.sov_a3 ?? "") ?? null;
    const isHome = [...homes.values()].includes(province.country);
    province.nation = NAMES.UNOWNED.includes(province.country) ? null : isHome ? province.country : sovereign;
  }
  return named(merged(raw));
}

const countryOf = (admin: string): string => NAMES.COUNTRY_NAMES[admin] ?? admin;

function grouped<Item>(items: readonly Item[], keyOf: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) addTo(groups, keyOf(item), item);
  return groups;
}

function provinceOf({ properties: own, geometry }: Feature, listedIn: string): Province {
  const country = countryOf(own.admin);
  const polygons = geometry.type === "Polygon" ? [geometry.coordinates] : geometry.coordinates;
  const degrees = polygons.map((polygon) => polygon.map((ring) => ring.map(([x = 0, y = 0]) => ({ x, y }))));
  const plain = (own.name_en || own.name)
    .replace(KIND_OF_PROVINCE, "")
    .replace(/[;,].*/, "")
    .trim();
  const french = Object.entries(NAMES.FRENCH_REGIONS).find(([, codes]) =>
    codes.split(" ").some((code) => own.iso_3166_2 === `FR-${code}`),
  );
  const given = french?.[0] ?? ((NAMES.BY_REGION.includes(country) && own.region.replace(/ \(.*/, "")) || plain);
  // The source has one English name for both Altais.
  const name = own.iso_3166_2 === "RU-ALT" ? "Barnaul" : (NAMES.PROVINCE_NAMES[country]?.[given] ?? given);
  const russian = own.longitude > 0 && own.longitude < URALS ? "Europe" : "Asia";
  return {
    name,
    country,
    territory: name in NAMES.OUTLYING ? name : country,
    nation: null,
    continent: NAMES.OUTLYING[name] ?? NAMES.CONTINENTS[country] ?? (country === "Russia" ? russian : listedIn),
    code: own.iso_a2,
    aliases: [own.name, own.name_en, plain].filter(Boolean),
    rings: degrees.flat().map(projected),
    area: sum(degrees.map(([outer = []]) => areaOf(outer))) * 111 ** 2 * Math.cos((own.latitude * Math.PI) / 180),
    middle: { x: own.longitude, y: own.latitude },
  };
}

function merged(raw: readonly Province[]): Province[] {
  const shared = new Map(raw.map((province) => [province, new Map<Province, number>()]));
  for (const { one, other, points } of linesAround(raw.map(({ rings }) => rings))) {
    const [first, second] = [raw[one - 1], raw[other - 1]];
    if (first && second && first.territory === second.territory) share(first, second, points.length);
  }
  function share(first: Province, second: Province, length: number): void {
    const total = (shared.get(first)?.get(second) ?? 0) + length;
    shared.get(first)?.set(second, total);
    shared.get(second)?.set(first, total);
  }
  function merge(part: Province, whole: Province): void {
    const fame = ({ name, area }: Province): number =>
      name === "" ? 0 : NAMES.BEST_KNOWN.includes(name) ? 1e9 + area : area;
    if (fame(part) > fame(whole)) whole.name = part.name;
    whole.area += part.area;
    whole.rings = whole.rings.concat(part.rings);
    whole.aliases.push(...part.aliases);
    for (const [neighbour, length] of shared.get(part) ?? []) {
      shared.get(neighbour)?.delete(part);
      if (neighbour !== whole) share(whole, neighbour, length);
    }
    shared.delete(part);
  }

  for (const [first, ...rest] of grouped(raw, ({ territory, name }) => `${territory}/${name}`).values()) {
    for (const part of rest) if (first) merge(part, first);
  }
  const settled = new Set<Province>();
  for (;;) {
    const [small] = [...shared.keys()]
      .filter((each) => !settled.has(each) && isSmall(each))
      .sort((a, b) => a.area - b.area);
    if (!small) return [...shared.keys()];
    // A long shared border makes a round place, and a small partner an even one.
    const [neighbour] = [...(shared.get(small) ?? [])].sort((a, b) => b[1] / b[0].area - a[1] / a[0].area);
    const partner = neighbour?.[0] ?? (small.area < MIN_ISLAND ? nearestTo(small, [...shared.keys()]) : undefined);
    if (partner) merge(small, partner);
    else settled.add(small);
  }
}

function isSmall({ name, area, continent }: Province): boolean {
  return name === "" || area < (continent === "Europe" ? MIN_AREA.Europe : MIN_AREA.elsewhere);
}

function nearestTo(island: Province, all: readonly Province[]): Province | undefined {
  const far = ({ middle }: Province): number => distance(middle, island.middle);
  return all
    .filter((other) => other !== island && other.territory === island.territory)
    .filter((other) => far(other) < MAX_CROSSING || other.area < MIN_ISLAND || island.name === "")
    .sort((a, b) => far(a) - far(b))[0];
}

function named(provinces: Province[]): Province[] {
  const territories = grouped(provinces, ({ territory }) => territory);
  for (const province of provinces) {
    if (territories.get(province.territory)?.length === 1) province.name = province.territory;
    else if (POINT_OF_COMPASS.test(province.name)) province.name = `${province.name} ${province.country}`;
  }
  const countries = new Set(provinces.map(({ country }) => nameKey(country)));
  const namesakes = grouped(provinces, ({ name }) => nameKey(name));
  for (const province of provinces) {
    const key = nameKey(province.name);
    if (territories.get(province.territory)?.length === 1) continue;
    if (key === nameKey(province.country)) province.name = `${province.name} Province`;
    else if (countries.has(key) || namesakes.get(key)?.length !== 1) province.name += ` (${province.country})`;
  }
  return provinces.sort((a, b) => a.country.localeCompare(b.country, "en") || a.name.localeCompare(b.name, "en"));
}
