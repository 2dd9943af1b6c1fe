// A map painted in flat colours. Each patch of one colour is a place, unless it is an outline, lettering or a legend.
import { sum } from "../../engine/arithmetic.ts";
import { Refusal } from "../../engine/refusal.ts";
import { packed, simplified } from "../borders.ts";
import { channelsOf, colourName, difference } from "../colours.ts";
import {
  type Contact,
  contactsIn,
  divide,
  emptyGrid,
  flood,
  type Grid,
  type Patch,
  renumber,
  spread,
  traced,
} from "../grid.ts";
import {
  addTo,
  type ListedMap,
  type ListedPlace,
  linked,
  MAX_PLACES,
  NOTHING,
  requireFewPlaces,
  SCENERY,
  uniqueNames,
} from "../model.ts";
import { CLEAR, type Pixels } from "./png.ts";

/** A patch is a speck if it has fewer pixels than this, or less than this share of the picture. */
const [MIN_AREA, MIN_SHARE] = [16, 1 / 60_000];
/** As a share of the picture. */
const MAX_GAP = 0.002;
const MAX_PATCHES = 25_000;
const SPECK = 32_000;
/** In pixels. Nothing thicker is taken for a line. */
const MAX_LINE = 12;
/** A sea that covers more of the picture than the first is cut into parts the size of the second. */
const [MAX_SEA, USUAL_SEA] = [0.12, 0.04];
/** With more colours than this, they only tell places apart. */
const MAX_OWNERS = 100;

interface Region extends Patch {
  number: number;
  colour: number;
  /** The length of its edge, and of the part of that which is the picture's own. */
  edge: number;
  rim: number;
}

export function readPainting(pixels: Pixels): ListedMap {
  const grid = emptyGrid(pixels.width, pixels.height);
  const patches = patchesIn(grid, pixels);
  const ink = new Set(inkAmong(patches, contactsIn(grid)));
  let regions = patches.filter((patch) => !ink.has(patch));
  if (regions.length < 2 || areaOf(patches) < grid.cells.length / 2) throw noPlaces();

  // Places grow over the outlines until they meet, so how far they grow follows how thick those are.
  const thickness = ink.size > 0 ? thicknessOf([...ink]) : 0;
  renumber(grid, new Map([SPECK, ...[...ink].map(({ number }) => number)].map((number) => [number, NOTHING])));
  spread(grid, Math.ceil(thickness * 2) + 4);
  closeGaps(grid);

  const { water, margin } = backgroundOf(regions, grid);
  // A shade that only a machine could tell from the sea's is a slip of the brush.
  for (const region of regions) {
    if (
      water !== undefined &&
      water !== CLEAR &&
      difference(hexOf(region.colour), hexOf(water)) < 30 &&
      region.area < grid.cells.length / 2000
    )
      region.colour = water;
  }
  const strays = straysAmong(regions, contactsIn(grid), water, grid.cells.length);
  if (margin) strays.set(margin.number, SCENERY);
  regions = regions.filter(({ number }) => !strays.has(number));
  requireFewPlaces(regions.length);
  if (regions.every(({ colour }) => colour === water)) throw noPlaces();
  const numbers = new Map(regions.map(({ number }, index) => [number, index + 1]));
  const finalOf = (old: number): number => numbers.get(old) ?? (old > 0 ? finalOf(strays.get(old) ?? NOTHING) : old);
  renumber(grid, new Map(patches.map(({ number }) => [number, finalOf(number)])));

  const colours = regions.map(({ colour }) => colour);
  for (const [index, { colour, area }] of regions.entries()) {
    if (colour !== water || area < grid.cells.length * MAX_SEA) continue;
    const more = Array.from({ length: Math.round(area / grid.cells.length / USUAL_SEA) - 1 }, () =>
      colours.push(colour),
    );
    renumber(grid, new Map([[index + 1, SPECK]]));
    divide(grid, SPECK, area, [index + 1, ...more]);
  }
  renumber(grid, new Map([[SPECK, NOTHING]]));

  const owners = ownersOf(colours.filter((colour) => colour !== water));
  const counts = { Sea: 0, Place: 0 };
  const places = colours.map((colour): ListedPlace => {
    const kind = colour === water ? "Sea" : "Place";
    return { name: `${kind} ${++counts[kind]}`, sea: colour === water, owner: owners.get(colour) ?? null };
  });
  // Where four places meet at a corner, the outline hides whether the opposite ones touch. They are taken not to.
  const links = contactsIn(grid).flatMap(({ link, length }) => (length > Math.ceil(thickness) + 1 ? [link] : []));
  return {
    source: "painting",
    places: linked(places, links),
    shapes: {
      width: grid.width,
      height: grid.height,
      wraps: false,
      borders: simplified(traced(grid), 1.5).map(packed),
    },
    colours: [...owners].map(([colour, name]) => [name, hexOf(colour)]),
  };
}

/** A small gap was under heavy lettering or a symbol. A large one, such as black wasteland, parts its neighbours. */
function closeGaps(grid: Grid): void {
  const { cells } = grid;
  const gaps: number[] = [];
  for (let cell = cells.indexOf(NOTHING); cell >= 0; cell = cells.indexOf(NOTHING, cell)) {
    const { area } = flood(grid, cell, SPECK, (next) => cells[next] === NOTHING);
    if (area < cells.length * MAX_GAP) gaps.push(cell);
    else flood(grid, cell, SCENERY, (next) => cells[next] === SPECK);
  }
  for (const cell of gaps) flood(grid, cell, NOTHING, (next) => cells[next] === SPECK);
  if (gaps.length > 0) spread(grid, Math.sqrt(cells.length * MAX_GAP));
}

function noPlaces(): Refusal {
  return new Refusal(
    "No places could be found in that picture. Send a PNG in which each place is filled with one flat colour, with no shading or texture.",
  );
}

const hexOf = (colour: number): string => `#${Math.max(0, colour).toString(16).padStart(6, "0")}`;
const areaOf = (regions: readonly Region[]): number => sum(regions.map(({ area }) => area));
const thicknessOf = (regions: readonly Region[]): number =>
  (2 * areaOf(regions)) / sum(regions.map(({ edge }) => edge));
/** 16 for a square, and more the longer and thinner it is. */
const stringiness = ({ edge, area }: Region): number => edge ** 2 / area;

function byColour(regions: readonly Region[]): Map<number, Region[]> {
  const groups = new Map<number, Region[]>();
  for (const region of regions) addTo(groups, region.colour, region);
  return groups;
}

/** Numbers every patch in the grid, from the top left. */
function patchesIn(grid: Grid, { colours }: Pixels): Region[] {
  const { cells, width, height } = grid;
  const smallest = Math.max(MIN_AREA, cells.length * MIN_SHARE);
  const patches: Region[] = [];
  for (let cell = cells.indexOf(NOTHING); cell >= 0; cell = cells.indexOf(NOTHING, cell)) {
    const [colour = CLEAR, number] = [colours[cell], patches.length + 1];
    const patch = flood(grid, cell, number, (next) => cells[next] === NOTHING && colours[next] === colour);
    if (patch.area < smallest) flood(grid, cell, SPECK, (next) => cells[next] === number);
    else patches.push({ ...patch, number, colour, edge: 0, rim: 0 });
    if (number > MAX_PATCHES) requireFewPlaces(MAX_PLACES + 1);
  }
  for (const { link, length } of contactsIn(grid)) {
    for (const patch of link.map((number) => patches[number - 1])) if (patch) patch.edge += length;
  }
  const onRim = (cell: number): void => {
    const patch = patches[(cells[cell] ?? 0) - 1];
    if (patch) [patch.rim, patch.edge] = [patch.rim + 1, patch.edge + 1];
  };
  for (let x = 0; x < width; x++) for (const y of [0, height - 1]) onRim(y * width + x);
  for (let y = 0; y < height; y++) for (const x of [0, width - 1]) onRim(y * width + x);
  return patches;
}

/** The outlines, the lettering, and the blur beside them. */
function inkAmong(patches: readonly Region[], contacts: readonly Contact[]): Region[] {
  const touched = new Map<number | undefined, Set<number>>();
  for (const { link } of contacts) {
    for (const [one = 0, other = 0] of [link, link.toReversed()]) {
      const colour = patches[one - 1]?.colour;
      touched.set(colour, (touched.get(colour) ?? new Set()).add(other));
    }
  }
  return [...byColour(patches)].flatMap(([colour, group]) => {
    const channels = channelsOf(hexOf(colour));
    const isGrey = Math.max(...channels) - Math.min(...channels) < 24;
    const stringy = sum(group.map((patch) => stringiness(patch) * patch.area)) / areaOf(group);
    // A long thin country is stringy too, but is seldom grey, and does not touch half of the map.
    const isEverywhere = (touched.get(colour)?.size ?? 0) > (patches.length - group.length) / 2;
    const isInk =
      thicknessOf(group) <= MAX_LINE
        ? (isGrey && stringy > 40) || (isEverywhere && stringy > 150)
        : isGrey && Math.max(...channels) < 48 && stringy > 150;
    return isInk && colour !== CLEAR ? group : group.filter((patch) => thicknessOf([patch]) < 2);
  });
}

/** The colour of the sea, and the blank paper around the map, if it has either. */
function backgroundOf(regions: readonly Region[], { width, height }: Grid): { water?: number; margin?: Region } {
  const rim = 2 * (width + height);
  const outer = regions.find((region) => region.rim > rim / 2);
  const groups = [...byColour(regions)]
    .map(([colour, group]) => ({ colour, area: areaOf(group), rim: sum(group.map((region) => region.rim)) }))
    .sort((a, b) => b.area - a.area);
  const isBlue = (colour: number): boolean => {
    const [red, green, blue] = channelsOf(hexOf(colour));
    return blue > red + 20 && blue >= green;
  };
  const largest = groups.find(({ colour }) => colour !== outer?.colour);
  if (outer && (isBlue(outer.colour) || !largest || !isBlue(largest.colour) || largest.area < outer.area))
    return { water: outer.colour };
  const water = groups.find(
    (group) =>
      (group.colour === CLEAR && !outer) ||
      (isBlue(group.colour) && (group.rim > rim / 3 || (group === largest && group.area > (width * height) / 4))),
  );
  return { water: water?.colour, margin: outer };
}

/** What lies on a place without being one, each with the place that it lies on. */
function straysAmong(
  regions: readonly Region[],
  contacts: readonly Contact[],
  water: number | undefined,
  size: number,
): Map<number, number> {
  const byNumber = new Map(regions.map((region) => [region.number, region]));
  const beside = new Map<Region, Region[]>();
  for (const { link } of contacts.toSorted((a, b) => b.length - a.length)) {
    const [one, other] = link.map((number) => byNumber.get(number));
    if (!one || !other) continue;
    addTo(beside, one, other);
    addTo(beside, other, one);
  }
  const hostOf = (region: Region): Region | undefined => {
    const [host, ...others] = beside.get(region) ?? [];
    return others.length === 0 && host && host.area > region.area ? host : undefined;
  };
  const strays = new Map<number, number>();
  const boxes = new Map<string, Region[]>();
  for (const region of regions) {
    const host = hostOf(region);
    if (!host) continue;
    const { left, top, right, bottom, area, colour } = region;
    const isInsideALetter = colour === host.colour && area < Math.max(300, size / 2000);
    const isLetter =
      host.colour !== water && colour !== water && stringiness(region) > 30 && thicknessOf([region]) < MAX_LINE;
    if (isInsideALetter || isLetter) strays.set(region.number, host.number);
    if (area === (right - left) * (bottom - top) && area < size / 200) {
      for (const line of [`x${left}`, `y${top}`])
        addTo(boxes, `${line} ${right - left} ${bottom - top} ${host.number}`, region);
    }
  }
  // A legend is a row or column of like boxes in the colours of the map, perhaps on a panel of its own.
  const colours = byColour(regions);
  for (const row of boxes.values()) {
    const isKey = ({ colour, area }: Region): boolean =>
      colours.get(colour)?.some((other) => other.area > area) ?? false;
    const panel = row[0] && hostOf(row[0]);
    if (!panel || new Set(row.map(({ colour }) => colour)).size < Math.max(2, row.length) || !row.every(isKey))
      continue;
    for (const box of row) strays.set(box.number, panel.number);
    const under = beside.get(panel)?.find((other) => other.area > panel.area);
    if (under && panel.colour !== water && panel.area < size / 8 && !row.some(({ colour }) => colour === panel.colour))
      strays.set(panel.number, under.number);
  }
  return strays;
}

/** A name for each colour. White and pale grey are how painters leave land unclaimed. */
function ownersOf(land: readonly number[]): Map<number, string> {
  const colours = [...new Set(land)].filter((colour) => {
    const channels = channelsOf(hexOf(colour));
    return colour !== CLEAR && !(Math.min(...channels) >= 190 && Math.max(...channels) - Math.min(...channels) < 16);
  });
  if (colours.length > MAX_OWNERS) return new Map();
  const { names } = uniqueNames(colours.map((colour) => colourName(hexOf(colour))));
  return new Map(colours.map((colour, index) => [colour, names[index] ?? ""]));
}
