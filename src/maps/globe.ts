// How the round world is laid on a flat sheet, once, so that it is drawn like any other map.
import type { Line, Point } from "./borders.ts";
import { cellAt, emptyGrid, type Grid } from "./grid.ts";
import { type Link, NOTHING } from "./model.ts";

/** Miller's projection has 0.8 here, and Mercator's 1. This keeps Europe in shape, and Greenland within reason. */
const STRETCH = 0.86;
const [NORTH, SOUTH] = [84, -60];
/** The sheet is cut at the Bering Strait, where the cut crosses no mainland. */
export const WEST = -169;
const UNITS_A_DEGREE = 200;
/** A cell of the world's grid is a tenth of a degree wide. */
export const CELL = 20;

const northing = (latitude: number): number =>
  ((Math.asinh(Math.tan((STRETCH * latitude * Math.PI) / 180)) / STRETCH) * 180 * UNITS_A_DEGREE) / Math.PI;

export const GLOBE = {
  width: 360 * UNITS_A_DEGREE,
  height: Math.round(northing(NORTH) - northing(SOUTH)),
  wraps: true,
};

export const globeGrid = (): Grid => emptyGrid(GLOBE.width / CELL, Math.ceil(GLOBE.height / CELL));

/** Takes x as longitude and y as latitude. */
export function projected(ring: readonly Point[]): Point[] {
  // A ring stays in one piece, even where it jumps from 180° east to 180° west.
  let before = ring[0]?.x ?? 0;
  const unbroken = ring.map(({ x, y }) => {
    before = Math.abs(x - before) > 180 ? x - 360 * Math.sign(x - before) : x;
    return { x: before, y: Math.min(NORTH, Math.max(SOUTH, y)) };
  });
  const west = unbroken.every(({ x }) => x < WEST + 0.5) ? WEST - 360 : WEST;
  return unbroken.map(({ x, y }) => ({ x: (x - west) * UNITS_A_DEGREE, y: northing(NORTH) - northing(y) }));
}

/** Which sea each coast lies on. `seas` is a grid of the world in which they reach a little way under the land. */
export function coastsOn(seas: Grid, land: readonly Line[]): Link[] {
  return land
    .filter(({ other }) => other === NOTHING)
    .flatMap(({ one, points }) => {
      const met = new Set(points.map(({ x, y }) => cellAt(seas, ((x + GLOBE.width) % GLOBE.width) / CELL, y / CELL)));
      return [...met].filter((sea) => sea > 0).map((sea): Link => [one, sea]);
    });
}
