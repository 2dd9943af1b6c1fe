// Where each place has room in the picture, and what is already written there.
import { type Box, distance, middleOf, type Point } from "../borders.ts";
import { cellAt, emptyGrid, type Grid, meanOf, paint, pointOf } from "../grid.ts";
import { addTo } from "../model.ts";
import { WIDTH } from "./style.ts";
import { mainlandOf, type View } from "./view.ts";

/** In pixels. */
const CELL = 4;
const MAX_SPOTS = 260;

/** The part of the picture that one place, or one nation, covers. */
export interface Area {
  /** In pixels. */
  size: number;
  /** Its roomiest point. */
  centre: Point;
  /** Points all over it, the roomiest first. */
  spots: Point[];
  /** How much of a box lies in it, from 0 to 1. */
  share(box: Box): number;
}

export interface Space {
  places: Map<number, Area>;
  /** The areas that places cover together, when grouped. A group of 0 is left out. */
  grouped(groupOf: (place: number) => number): Map<number, Area>;
  isFree(box: Box): boolean;
  take(box: Box): void;
}

export function boxAround({ x, y }: Point, width: number, height: number): Box {
  return { left: x - width / 2, right: x + width / 2, top: y - height / 2, bottom: y + height / 2 };
}

/** `order` lists the places from the bottom layer to the top. */
export function spaceOf({ rings, height }: View, order: readonly number[]): Space {
  const grid = emptyGrid(WIDTH / CELL, Math.ceil(height / CELL));
  // A place's id can be too large for a cell, so cells hold positions in `order`.
  for (const [index, id] of order.entries()) paint(grid, rings.get(id) ?? [], index + 1, 1 / CELL);
  const grouped = (groupOf: (place: number) => number): Map<number, Area> => {
    const groups = [...new Set([0, ...order.map(groupOf)])];
    const numbers = [0, ...order.map((id) => groups.indexOf(groupOf(id)))];
    const areas = areasIn({ ...grid, cells: grid.cells.map((cell) => numbers[cell] ?? 0) });
    return new Map([...areas].map(([number, area]) => [groups[number] ?? 0, area]));
  };
  const places = grouped((id) => id);
  for (const id of order.filter((each) => !places.has(each))) {
    const centre = middleOf(mainlandOf(rings.get(id) ?? []));
    const isInSight = centre.x > 0 && centre.x < WIDTH && centre.y > 0 && centre.y < height;
    if (isInSight) places.set(id, { size: 0, centre, spots: [centre], share: () => 0 });
  }

  const taken = new Uint8Array(grid.cells.length);
  const rowsOf = ({ left, right, top, bottom }: Box): Uint8Array[] => {
    const rows: Uint8Array[] = [];
    const [from, to] = [Math.max(0, Math.floor(left / CELL)), Math.min(grid.width, Math.ceil(right / CELL))];
    for (let row = Math.max(0, Math.floor(top / CELL)); row < bottom / CELL && from < to; row++) {
      rows.push(taken.subarray(row * grid.width + from, row * grid.width + to));
    }
    return rows;
  };
  return {
    places,
    grouped,
    isFree: (box) =>
      box.left > 4 &&
      box.top > 4 &&
      box.right < WIDTH - 4 &&
      box.bottom < height - 4 &&
      !rowsOf(box).some((row) => row.includes(1)),
    take(box) {
      for (const row of rowsOf(box)) row.fill(1);
    },
  };
}

function areasIn(grid: Grid): Map<number, Area> {
  const depths = depthsIn(grid);
  const cellsOf = new Map<number, number[]>();
  for (const [cell, number] of grid.cells.entries()) if (number > 0) addTo(cellsOf, number, cell);
  const inPixels = (cell: number): Point => {
    const { x, y } = pointOf(grid, cell);
    return { x: (x + 0.5) * CELL, y: (y + 0.5) * CELL };
  };
  return new Map(
    [...cellsOf].map(([number, cells]): [number, Area] => {
      const mean = meanOf(cells.map(inPixels));
      const ranked = cells
        .map((cell) => ({
          point: inPixels(cell),
          room: (depths[cell] ?? 0) * CELL - distance(inPixels(cell), mean) / 5,
        }))
        .sort((a, b) => b.room - a.room);
      const every = Math.ceil(ranked.length / MAX_SPOTS);
      const spots = ranked.filter((_, index) => index % every === 0).map(({ point }) => point);
      const share = ({ left, right, top, bottom }: Box): number => {
        let inside = 0;
        for (let step = 0; step < 27; step++) {
          const [x, y] = [left + ((right - left) * (step % 9)) / 8, top + ((bottom - top) * Math.floor(step / 9)) / 2];
          if (cellAt(grid, x / CELL, y / CELL) === number) inside++;
        }
        return inside / 27;
      };
      return [number, { size: cells.length * CELL ** 2, centre: spots[0] ?? mean, spots, share }];
    }),
  );
}

/** How far each cell is from the edge of its place, found in one sweep down the grid and one back. */
function depthsIn(grid: Grid): Float32Array {
  const { width, cells } = grid;
  const depths = new Float32Array(cells.length).fill(Infinity);
  for (const way of [1, -1]) {
    for (let cell = way > 0 ? 0 : cells.length - 1; cell >= 0 && cell < cells.length; cell += way) {
      const { x, y } = pointOf(grid, cell);
      const via = (dx: number, dy: number): number =>
        (cellAt(grid, x + dx, y + dy) === cells[cell] ? (depths[cell + dy * width + dx] ?? 0) : 0) +
        (dx && dy ? Math.SQRT2 : 1);
      depths[cell] = Math.min(depths[cell] ?? 0, via(-way, 0), via(-1, -way), via(0, -way), via(1, -way));
    }
  }
  return depths;
}
