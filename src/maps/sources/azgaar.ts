// The Full or PackCells JSON of Azgaar's Fantasy Map Generator.
import { z } from "zod";
import { Refusal } from "../../engine/refusal.ts";
import { readColour } from "../../reading/colour.ts";
import { boxOf, type Point, packed, simplified } from "../borders.ts";
import { cellAt, contactsIn, divide, emptyGrid, flood, type Grid, paint, spread, traced } from "../grid.ts";
import { type Link, type ListedMap, type ListedPlace, linked, requireFewPlaces, uniqueNames } from "../model.ts";

/** The grid's longer side. */
const SIZE = 2400;
const SEA_LEVEL = 20;
/** What cells hold until they are parted into places. */
const [WATER, WILDS] = [30_000, 30_001];
/** The size of a sea, and of a piece of wilderness, in provinces. */
const [SEA_SIZE, WILDS_SIZE] = [8, 2];
/** Neither is cut into more parts than this. */
const MAX_PARTS = 60;

const index = z.int().min(0);
const point = z.tuple([z.number(), z.number()]).transform(([x, y]): Point => ({ x, y }));
/** The first of each list is a stand-in, such as the number 0. */
const listOf = <Item extends z.ZodType>(item: Item) => z.array(item.optional().catch(undefined));

const pack = z.object({
  cells: z.array(
    z.object({ v: z.array(index).max(100), c: z.array(index), p: point, h: z.number(), state: index, province: index }),
  ),
  vertices: z.array(z.object({ p: point })),
  states: listOf(z.object({ name: z.string(), color: z.string().optional() })),
  provinces: listOf(z.object({ name: z.string() })),
  burgs: listOf(
    z.object({ name: z.string(), x: z.number(), y: z.number(), population: z.number().default(0) }),
  ).default([]),
});

export const azgaarExport = z.union([
  z.object({ pack }).transform((file) => file.pack),
  z.object({ cells: pack }).transform((file) => file.cells),
]);

export function readAzgaar({ cells, vertices, states, provinces, burgs }: z.output<typeof pack>): ListedMap {
  const { right, bottom } = boxOf(cells.map(({ p }) => p));
  if (!(right > 0 && bottom > 0))
    throw new Refusal("That export has no cells. In Azgaar, choose Export, then JSON, Full.");
  const scale = SIZE / Math.max(right, bottom);
  const grid = emptyGrid(Math.ceil(right * scale) + 20, Math.ceil(bottom * scale) + 20);

  const places: ListedPlace[] = [];
  const numbers = new Map<string, number>();
  const numberOf = ({ h, state, province }: (typeof cells)[number]): number => {
    if (h < SEA_LEVEL) return WATER;
    const owner = state > 0 ? states[state]?.name : undefined;
    const name = (province > 0 && provinces[province]?.name) || owner;
    if (!name) return WILDS;
    const key = province > 0 ? `province ${province}` : `state ${state}`;
    if (!numbers.has(key)) numbers.set(key, places.push({ name, sea: false, owner: owner ?? null }));
    requireFewPlaces(places.length);
    return numbers.get(key) ?? WILDS;
  };
  const owners = cells.map(numberOf);
  // Deep water has no cells, and the cells at its edge reach far out, so land is painted last.
  grid.cells.fill(WATER);
  for (const [at, { v }] of cells.entries()) {
    if (owners[at] !== WATER)
      paint(grid, [v.flatMap((vertex) => vertices[vertex]?.p ?? [])], owners[at] ?? WILDS, scale);
  }
  const settled = grid.cells.reduce((count, cell) => count + Number(cell < WATER), 0);
  const usual = settled > 0 ? settled / places.length : grid.cells.length / 100;
  part(grid, WILDS, usual * WILDS_SIZE, () => places.push({ name: "", sea: false, owner: null }));
  part(grid, WATER, usual * SEA_SIZE, () => places.push({ name: "", sea: true, owner: null }));
  spread(grid, 10);

  const contacts = contactsIn(grid).sort((a, b) => b.length - a.length);
  for (const burg of burgs.toSorted((a, b) => (b?.population ?? 0) - (a?.population ?? 0))) {
    const place = burg && places[cellAt(grid, burg.x * scale, burg.y * scale) - 1];
    if (burg && place && !place.sea) place.name ||= burg.name;
  }
  nameAfterNeighbours(
    places,
    contacts.map(({ link }) => link),
  );
  const { names, repeated } = uniqueNames(places.map(({ name, sea }) => name || (sea ? "Ocean" : "Wilds")));
  // A border can be too short to show in the grid.
  const listed = cells.flatMap(({ c }, at) => c.map((other): Link => [owners[at] ?? WATER, owners[other] ?? WATER]));
  return {
    source: "azgaar",
    places: linked(
      places.map((place, at) => ({ ...place, name: names[at] ?? "" })),
      [...contacts.filter(({ length }) => length > 2).map(({ link }) => link), ...listed],
    ),
    shapes: {
      width: grid.width,
      height: grid.height,
      wraps: false,
      borders: simplified(traced(grid), 1.5).map(packed),
    },
    colours: states.flatMap((state): [string, string][] => {
      const colour = readColour(state?.color ?? "");
      return state && colour ? [[state.name, colour]] : [];
    }),
    repeated: repeated.filter((name) => name !== "Ocean" && name !== "Wilds"),
  };
}

/** Makes places of about `size` cells from each patch of `whole`. `add` gives a new place's number. */
function part(grid: Grid, whole: number, size: number, add: () => number): void {
  const PATCH = 30_002;
  for (let cell = grid.cells.indexOf(whole); cell >= 0; cell = grid.cells.indexOf(whole, cell)) {
    const { area } = flood(grid, cell, PATCH, (next) => grid.cells[next] === whole);
    const count = Math.min(MAX_PARTS, Math.max(1, Math.round(area / size)));
    // A sliver between two cells is left for its neighbours to fill.
    const parts = area < 30 ? [0] : Array.from({ length: count }, add);
    requireFewPlaces(parts.at(-1) ?? 0);
    if (parts.length > 1) divide(grid, PATCH, area, parts);
    else flood(grid, cell, parts[0] ?? 0, (next) => grid.cells[next] === PATCH);
  }
}

/** `links` has the longest borders first. */
function nameAfterNeighbours(places: readonly ListedPlace[], links: readonly Link[]): void {
  const named = new Set(places.filter(({ name }) => name !== ""));
  const taken = new Set<string>();
  const beside = (number: number): (ListedPlace | undefined)[] =>
    links.filter((link) => link.includes(number)).map(([one, other]) => places[(one === number ? other : one) - 1]);
  for (const [at, place] of places.entries()) {
    if (named.has(place)) continue;
    const neighbours = beside(at + 1);
    const kind = place.sea ? (neighbours.some((other) => other?.sea) ? "Sea" : "Lake") : "Wilds";
    const choices = neighbours.flatMap((other) => (other && named.has(other) ? `${other.name} ${kind}` : []));
    place.name = choices.find((name) => !taken.has(name)) ?? (kind === "Lake" ? kind : "");
    taken.add(place.name);
  }
}
