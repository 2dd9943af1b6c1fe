// A map as a grid of cells, each holding the number of its place: the easy form in which to ask what touches what.
import { Refusal } from "../engine/refusal.ts";
import { type Box, distance, type Line, linesFrom, type Point, pairKey, pairOf, sidesKey } from "./borders.ts";
import { addTo, type Link, NOTHING } from "./model.ts";

/** Real maps have a tenth of this. Noise has far more, and would exhaust the memory. */
const MAX_EDGES = 2_500_000;

export interface Grid {
  width: number;
  height: number;
  cells: Int16Array;
}

export function emptyGrid(width: number, height: number): Grid {
  return { width, height, cells: new Int16Array(width * height) };
}

export function cellAt({ width, height, cells }: Grid, x: number, y: number): number {
  return x < 0 || y < 0 || x >= width || y >= height ? NOTHING : (cells[Math.floor(y) * width + Math.floor(x)] ?? 0);
}

export const pointOf = ({ width }: Grid, cell: number): Point => ({ x: cell % width, y: Math.floor(cell / width) });

/** Gives `place` every cell whose middle is inside the rings, which are first multiplied by `scale`. */
export function paint({ width, height, cells }: Grid, rings: readonly Point[][], place: number, scale = 1): void {
  const crossings = new Map<number, number[]>();
  for (const ring of rings) {
    for (const [index, to] of ring.entries()) {
      const from = ring.at(index - 1) ?? to;
      const first = Math.max(0, Math.round(Math.min(from.y, to.y) * scale));
      const last = Math.min(height, Math.round(Math.max(from.y, to.y) * scale));
      for (let row = first; row < last; row++) {
        const along = ((row + 0.5) / scale - from.y) / (to.y - from.y);
        addTo(crossings, row, Math.min(width, Math.max(0, Math.round((from.x + along * (to.x - from.x)) * scale))));
      }
    }
  }
  for (const [row, xs] of crossings) {
    xs.sort((a, b) => a - b);
    for (let at = 1; at < xs.length; at += 2)
      cells.fill(place, row * width + (xs[at - 1] ?? 0), row * width + (xs[at] ?? 0));
  }
}

/** Visits the cells to the left and right of one, above it and below it. */
function around({ width, cells }: Grid, cell: number, visit: (next: number) => void): void {
  if (cell % width > 0) visit(cell - 1);
  if (cell % width < width - 1) visit(cell + 1);
  if (cell >= width) visit(cell - width);
  if (cell < cells.length - width) visit(cell + width);
}

export interface Patch extends Box {
  area: number;
}

/** Gives `place` the unbroken patch of cells around `start` that pass the test, which must fail once a cell is given. */
export function flood({ width, cells }: Grid, start: number, place: number, passes: (cell: number) => boolean): Patch {
  const patch = { area: 0, left: width, top: Infinity, right: 0, bottom: 0 };
  const waiting = [start];
  for (let cell = waiting.pop(); cell !== undefined; cell = waiting.pop()) {
    if (!passes(cell)) continue;
    const row = Math.floor(cell / width);
    let [from, to] = [cell, cell + 1];
    while (from > row * width && passes(from - 1)) from--;
    while (to < (row + 1) * width && passes(to)) to++;
    cells.fill(place, from, to);
    patch.area += to - from;
    patch.left = Math.min(patch.left, from - row * width);
    patch.right = Math.max(patch.right, to - row * width);
    patch.top = Math.min(patch.top, row);
    patch.bottom = Math.max(patch.bottom, row + 1);
    for (const step of [-width, width]) {
      if (from + step < 0 || from + step >= cells.length) continue;
      for (let next = from + step, inRun = false; next < to + step; next++) {
        const open = passes(next);
        if (open && !inRun) waiting.push(next);
        inRun = open;
      }
    }
  }
  return patch;
}

/** Lets every place spread over the empty cells beside it, all at the same pace. */
export function spread(grid: Grid, steps: number): void {
  const { cells } = grid;
  let edge: number[] = [];
  eachEdge(grid, (cell, next) => {
    if (cells[cell] === NOTHING) edge.push(next);
    else if (cells[next] === NOTHING) edge.push(cell);
  });
  for (let step = 0; step < steps; step++) {
    const reached: number[] = [];
    for (const cell of edge) {
      around(grid, cell, (next) => {
        if (cells[next] !== NOTHING) return;
        cells[next] = cells[cell] ?? NOTHING;
        reached.push(next);
      });
    }
    edge = reached;
  }
}

export interface Seed extends Point {
  place: number;
}

/** Shares the cells of `whole` among seeds. Each goes to the nearest seed that can get to it without leaving them. */
export function grow(grid: Grid, whole: number, seeds: readonly Seed[]): void {
  const { width, cells } = grid;
  // For each distance, the cells that are that far from their seed, each followed by that seed's index.
  const waiting = new Map<number, number[]>();
  const claim = (cell: number, index: number, earliest: number): void => {
    const seed = seeds[index];
    if (!seed || cells[cell] !== whole) return;
    cells[cell] = seed.place;
    const dx = (cell % width) - seed.x;
    const dy = Math.floor(cell / width) - seed.y;
    const due = Math.max(earliest, Math.round(2 * Math.sqrt(dx * dx + dy * dy)));
    const claims = waiting.get(due);
    if (claims) claims.push(cell, index);
    else waiting.set(due, [cell, index]);
  };
  for (const [index, { x, y }] of seeds.entries()) claim(y * width + x, index, 0);
  for (let far = 0; waiting.size > 0; far++) {
    const claims = waiting.get(far) ?? [];
    waiting.delete(far);
    for (let at = 0; at < claims.length; at += 2) {
      const cell = claims[at] ?? 0;
      const index = claims[at + 1] ?? 0;
      if (cell % width > 0) claim(cell - 1, index, far + 1);
      if (cell % width < width - 1) claim(cell + 1, index, far + 1);
      if (cell >= width) claim(cell - width, index, far + 1);
      if (cell < cells.length - width) claim(cell + width, index, far + 1);
    }
  }
}

/** Splits an unbroken place of `area` cells into round parts of about one size, which take the numbers in `parts`. */
export function divide(grid: Grid, whole: number, area: number, parts: readonly number[]): void {
  const every = Math.ceil(area / (parts.length * 100));
  const sample: Point[] = [];
  for (let cell = 0, seen = 0; cell < grid.cells.length; cell++) {
    if (grid.cells[cell] === whole && seen++ % every === 0) sample.push(pointOf(grid, cell));
  }
  const nearest = (points: readonly Point[], to: Point): Point =>
    points.reduce((best, point) => (distance(point, to) < distance(best, to) ? point : best));
  // Lloyd's method: each seed moves to the middle of the points that are nearest to it.
  let seeds = parts.flatMap((_, index) => sample[Math.floor(((index + 0.5) * sample.length) / parts.length)] ?? []);
  for (let round = 0; round < 12; round++) {
    const shares = new Map<Point, Point[]>();
    for (const point of sample) addTo(shares, nearest(seeds, point), point);
    seeds = [...shares.values()].map((share) => nearest(share, meanOf(share)));
  }
  grow(
    grid,
    whole,
    seeds.map((seed, index) => ({ ...seed, place: parts[index] ?? whole })),
  );
}

export function meanOf(points: readonly Point[]): Point {
  const total = points.reduce((sum, { x, y }) => ({ x: sum.x + x, y: sum.y + y }), { x: 0, y: 0 });
  return { x: total.x / points.length, y: total.y / points.length };
}

/** Visits each pair of cells that differ, where the second is to the right of the first or below it. */
function eachEdge({ width, height, cells }: Grid, visit: (cell: number, next: number) => void): void {
  for (let y = 0, cell = 0; y < height; y++) {
    for (let x = 0; x < width; x++, cell++) {
      if (x < width - 1 && cells[cell] !== cells[cell + 1]) visit(cell, cell + 1);
      if (y < height - 1 && cells[cell] !== cells[cell + width]) visit(cell, cell + width);
    }
  }
}

export interface Contact {
  link: Link;
  /** In sides of cells. */
  length: number;
}

/** Which numbers touch, the higher first. */
export function contactsIn(grid: Grid): Contact[] {
  const lengths = new Map<number, number>();
  eachEdge(grid, (cell, next) => {
    const key = sidesKey(grid.cells[cell] ?? 0, grid.cells[next] ?? 0);
    lengths.set(key, (lengths.get(key) ?? 0) + 1);
  });
  return [...lengths].map(([key, length]) => ({ link: pairOf(key), length }));
}

export function renumber({ cells }: Grid, numbers: ReadonlyMap<number, number>): void {
  const table = new Int16Array(2 ** 15).map((_, old) => numbers.get(old) ?? old);
  for (let cell = 0; cell < cells.length; cell++) cells[cell] = table[cells[cell] ?? 0] ?? cells[cell] ?? 0;
}

/** The borders between its places, along the sides of the cells. */
export function traced(grid: Grid): Line[] {
  const pieces = new Map<number, number[]>();
  let edges = 0;
  const add = (one: number, other: number, x: number, y: number, toX: number, toY: number): void => {
    if (++edges > MAX_EDGES) throw new Refusal("That map's borders are too intricate to trace. Send a smaller one.");
    addTo(pieces, sidesKey(one, other), pairKey(x, y), pairKey(toX, toY));
  };
  for (let y = 0; y <= grid.height; y++) {
    for (let x = 0, left = NOTHING; x <= grid.width; x++) {
      const here = cellAt(grid, x, y);
      const above = cellAt(grid, x, y - 1);
      if (here !== left) add(here, left, x, y, x, y + 1);
      if (here !== above) add(here, above, x, y, x + 1, y);
      left = here;
    }
  }
  return linesFrom(pieces);
}
