// GeoJSON and TopoJSON.
import { feature as unpackTopology } from "topojson-client";
import { z } from "zod";
import { Ambiguity, Refusal } from "../../engine/refusal.ts";
import { listed, quoted, shortened } from "../../engine/words.ts";
import { nameKey } from "../../reading/names.ts";
import { boxOf, linesAround, type Point, packed, renumbered, ringsByPlace, simplified, unpacked } from "../borders.ts";
import { CELL, coastsOn, GLOBE, globeGrid, projected } from "../globe.ts";
import { contactsIn, emptyGrid, paint, spread } from "../grid.ts";
import {
  addTo,
  type Link,
  type ListedMap,
  type ListedPlace,
  linked,
  NOTHING,
  requireFewPlaces,
  SCENERY,
  uniqueNames,
} from "../model.ts";
import { joinedUp, openWorld } from "./world.ts";

/** The longer side of a map that is not the Earth's, and of the grid in which near misses are found. */
const [SIZE, GRID_SIZE] = [20_000, 2500];
/** A file is taken for the Earth if this much of its land is real land. */
const ON_LAND = 0.85;
/** Less of the world than this many cells is drawn on a sheet of its own, where it keeps its detail. */
const MIN_CELLS = 400;
const MAX_OFFERED = 10;

const NAME_KEYS = ["name", "name_en", "title", "admin"];
const OWNER_KEYS = ["owner", "nation", "subjecto", "sovereignt"];

type Ring = [number, number, ...unknown[]][];
// Checked in place, since a copy of a million points would double the memory.
const rings = z.custom<Ring[]>(
  (value) =>
    Array.isArray(value) &&
    value.every(
      (ring) => Array.isArray(ring) && ring.every((at) => Number.isFinite(at?.[0]) && Number.isFinite(at?.[1])),
    ),
);
const area = z.object({
  properties: z.record(z.string(), z.unknown()).nullish(),
  geometry: z.discriminatedUnion("type", [
    z.object({ type: z.literal("Polygon"), coordinates: rings }),
    z.object({ type: z.literal("MultiPolygon"), coordinates: z.array(rings).transform((polygons) => polygons.flat()) }),
  ]),
});
type Area = z.output<typeof area>;

/** Points and lines, such as towns and rivers, are passed over. */
export const geoJson = z
  .object({ features: z.array(z.unknown()) })
  .transform(({ features }) => features.flatMap((feature) => area.safeParse(feature).data ?? []));

/** The layer with the most areas. */
export function areasOfTopology(topology: Parameters<typeof unpackTopology>[0]): Area[] {
  try {
    const layers = Object.values(topology.objects).map(
      (layer) => geoJson.safeParse(unpackTopology(topology, layer)).data ?? [],
    );
    return layers.sort((a, b) => b.length - a.length)[0] ?? [];
  } catch {
    throw new Refusal("That TopoJSON file is damaged. Export it again, or send it as GeoJSON.");
  }
}

export function readAreas(areas: readonly Area[], property: string | undefined): ListedMap {
  if (areas.length === 0) throw new Refusal("That file has no areas, only points or lines. Send one with polygons.");
  const keys = [...new Set(areas.flatMap(({ properties }) => Object.keys(properties ?? {})))];
  const keyLike = (wanted: readonly string[]): string | undefined =>
    wanted.flatMap((name) => keys.filter((key) => nameKey(key) === nameKey(name)))[0];
  if (["height", "biome", "neighbors"].every((key) => keys.includes(key))) {
    throw new Refusal("Azgaar's GeoJSON has no names. In Azgaar, choose Export, then JSON, Full, and send that file.");
  }
  const naming = property === undefined ? (keyLike(NAME_KEYS) ?? onlyNaming(areas, keys)) : keyLike([property]);
  if (property !== undefined && !naming)
    throw new Refusal(`That file has no property ${quoted(property)}.`, "property");
  const [owning, seaKey, countryKey] = [keyLike(OWNER_KEYS), keyLike(["sea"]), keyLike(["admin", "country"])];

  // The islands of one country are often listed one by one. Unnamed land among named land is not in play.
  const parts = new Map<string, Area[]>();
  for (const [index, each] of areas.entries()) {
    const name = naming ? textOf(each, naming) : `Place ${index + 1}`;
    addTo(parts, name && JSON.stringify([name, textOf(each, owning), textOf(each, countryKey)]), each);
  }
  const scenery = parts.get("") ?? [];
  parts.delete("");
  requireFewPlaces(parts.size);
  const groups = [...parts.values()];
  const { names, repeated } = uniqueNames([...parts.keys()].map((key) => JSON.parse(key)[0]));
  const places = groups.map(([first], index): ListedPlace => {
    const sea = /^(true|yes|1)$/i.test(textOf(first, seaKey));
    return { name: names[index] ?? "", sea, owner: (!sea && textOf(first, owning)) || null };
  });
  const outlines = [...groups, scenery].map((group) =>
    group.flatMap(({ geometry }) => geometry.coordinates.map((ring) => ring.map(([x, y]): Point => ({ x, y })))),
  );
  return { source: "geojson", repeated, ...(onEarth(places, outlines) ?? onSheet(places, outlines)) };
}

function textOf(area: Area | undefined, key: string | undefined): string {
  const value = key === undefined ? undefined : area?.properties?.[key];
  return ["string", "number", "boolean"].includes(typeof value) ? String(value).trim() : "";
}

/** The one property that could be the name. With none, places are numbered. */
function onlyNaming(areas: readonly Area[], keys: readonly string[]): string | undefined {
  const likely = keys
    .slice(0, 200)
    .map((key) => ({
      key,
      words: new Set(areas.map((each) => textOf(each, key)).filter((text) => /\p{L}/u.test(text))),
    }))
    .filter(({ words }) => words.size > areas.length / 4)
    .sort((a, b) => Number(/name/i.test(b.key)) - Number(/name/i.test(a.key)) || b.words.size - a.words.size)
    .slice(0, MAX_OFFERED);
  if (likely.length <= 1) return likely[0]?.key;
  const samples = likely.map(({ key, words }) => `${quoted(key)} has ${quoted([...words][0] ?? "")}`);
  const readings = likely.map(({ key }) => ({ label: shortened(key, 80), options: { property: key } }));
  throw new Ambiguity(`Which property is the name of a place? ${listed(samples)}.`, readings);
}

type Laid = Pick<ListedMap, "places" | "shapes">;

/** The borders of the outlines, of which the last is scenery, and which of them touch or all but touch. */
function bordersOf(outlines: readonly Point[][][], tolerance: number) {
  const lines = linesAround(outlines);
  const { left, top, right, bottom } = boxOf(outlines.flat(2));
  const scale = GRID_SIZE / Math.max(right - left, bottom - top, 1);
  const grid = emptyGrid(Math.ceil((right - left) * scale) + 1, Math.ceil((bottom - top) * scale) + 1);
  for (const [index, outline] of outlines.entries()) {
    paint(
      grid,
      outline.map((ring) => ring.map(({ x, y }) => ({ x: x - left, y: y - top }))),
      index + 1,
      scale,
    );
  }
  const touching = contactsIn(grid).flatMap(({ link, length }) => (length > 2 ? [link] : []));
  const borders = renumbered(simplified(lines, tolerance).map(packed), (number) =>
    number === outlines.length ? SCENERY : number,
  );
  const links = [...touching, ...lines.map(({ one, other }): Link => [one, other])];
  return { lines, borders, links: links.filter((link) => !link.includes(outlines.length)) };
}

const isInDegrees = (outlines: readonly Point[][][]): boolean =>
  outlines.flat().every((ring) => ring.every(({ x, y }) => Math.abs(x) <= 360 && Math.abs(y) <= 90.1));

function onSheet(places: readonly ListedPlace[], outlines: readonly Point[][][]): Laid {
  const { left, top, right, bottom } = boxOf(outlines.flat(2));
  const narrowing = isInDegrees(outlines) ? Math.cos((((top + bottom) / 2) * Math.PI) / 180) : 1;
  const scale = SIZE / Math.max((right - left) * narrowing, bottom - top);
  if (!(scale > 0 && Number.isFinite(scale))) throw new Refusal("That file's areas have no size. Export it again.");
  const laid = ({ x, y }: Point): Point => ({ x: (x - left) * narrowing * scale, y: (bottom - y) * scale });
  const { borders, links } = bordersOf(
    outlines.map((outline) => outline.map((ring) => ring.map(laid))),
    2,
  );
  const corner = laid({ x: right, y: top });
  return {
    places: linked(places, links),
    shapes: { width: Math.ceil(corner.x), height: Math.ceil(corner.y), wraps: false, borders },
  };
}

/** A map of the real world, in any year, gets the built-in seas that its coasts lie on. */
function onEarth(places: readonly ListedPlace[], degrees: readonly Point[][][]): Laid | undefined {
  if (!isInDegrees(degrees) || places.some(({ sea }) => sea)) return undefined;
  const world = openWorld();
  const isSea = (number: number): boolean => number > world.provinces.length;
  const outlines = degrees.map((outline) => outline.map(projected));
  const [ours, seas] = [globeGrid(), globeGrid()];
  for (const outline of outlines) paint(ours, outline, 1, 1 / CELL);
  for (const [number, outline] of [...ringsByPlace(world.shapes.borders.map(unpacked))].sort((a, b) => b[0] - a[0])) {
    paint(seas, outline, isSea(number) ? number : NOTHING, 1 / CELL);
  }
  const land = ours.cells.reduce((count, cell) => count + cell, 0);
  const real = ours.cells.reduce((count, cell, at) => count + (seas.cells[at] === NOTHING ? cell : 0), 0);
  if (land < MIN_CELLS || real < land * ON_LAND) return undefined;

  spread(seas, 2);
  const { lines, borders, links } = bordersOf(outlines, 2);
  const coasts = coastsOn(seas, lines).filter(([place]) => place <= places.length);
  const straits = world.links.filter((link) => link.every(isSea));
  const kept = joinedUp(straits, new Set(coasts.map(([, sea]) => sea)));
  const numberOf = (sea: number): number => (kept.includes(sea) ? places.length + kept.indexOf(sea) + 1 : NOTHING);
  const all = [
    ...places,
    ...kept.map((sea) => ({ name: world.seas[sea - world.provinces.length - 1] ?? "", sea: true, owner: null })),
  ];
  const { names } = uniqueNames(all.map(({ name }) => name));
  return {
    places: linked(
      all.map((place, index) => ({ ...place, name: names[index] ?? "" })),
      [
        ...links,
        ...coasts.map(([place, sea]): Link => [place, numberOf(sea)]),
        ...straits.map(([one, other]): Link => [numberOf(one), numberOf(other)]),
      ],
    ),
    shapes: { ...GLOBE, borders: [...borders, ...renumbered(world.shapes.borders, numberOf)] },
  };
}
