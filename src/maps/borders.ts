// Shapes are kept as the borders between places, so that a shared line is stored, simplified and drawn only once.
import simplify from "simplify-js";
import { sum } from "../engine/arithmetic.ts";
import { Refusal } from "../engine/refusal.ts";
import { addTo, type Border, NOTHING } from "./model.ts";

/** About 1.3 MB in the log, and quick to draw. */
const MAX_POINTS = 200_000;
/** No coordinate is this far from 0, so a pair of them fits in one number. */
const SPAN = 2 ** 20;

export interface Point {
  x: number;
  y: number;
}

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** A border, unpacked. */
export interface Line {
  one: number;
  other: number;
  points: Point[];
}

export const pairKey = (x: number, y: number): number => (x + SPAN) * 2 * SPAN + y + SPAN;
export const pairOf = (key: number): [number, number] => [
  Math.floor(key / (2 * SPAN)) - SPAN,
  (key % (2 * SPAN)) - SPAN,
];
/** The same key whichever comes first. */
export const sidesKey = (one: number, other: number): number => pairKey(Math.max(one, other), Math.min(one, other));

export const unpacked = (border: Border): Line => ({ one: border[0], other: border[1], points: pointsOf(border, 0) });

/** Between its two ends, a point that is less than `spacing` from the one before is left out. */
export function pointsOf(border: Border, spacing: number): Point[] {
  const points: Point[] = [];
  let last = { x: Infinity, y: Infinity };
  for (let index = 2, x = 0, y = 0; index < border.length; index += 2) {
    x += border[index] ?? 0;
    y += border[index + 1] ?? 0;
    if (index < border.length - 2 && Math.abs(x - last.x) + Math.abs(y - last.y) < spacing) continue;
    last = { x, y };
    points.push(last);
  }
  return points;
}

export function packed({ one, other, points }: Line): Border {
  const steps = points.flatMap(({ x, y }, index) => [x - (points[index - 1]?.x ?? 0), y - (points[index - 1]?.y ?? 0)]);
  return [one, other, ...steps];
}

/** Joins straight pieces into lines. Under each `sidesKey` are the `pairKey`s of the two ends of each piece. */
export function linesFrom(pieces: ReadonlyMap<number, readonly number[]>): Line[] {
  return [...pieces].flatMap(([sides, ends]) => {
    const [one, other] = pairOf(sides);
    return chainsOf(ends).map((chain) => {
      const keys = [ends[chain[0] ?? 0], ...chain.map((end) => ends[end ^ 1])];
      return { one, other, points: keys.map((key) => pairOf(key ?? 0)).map(([x, y]) => ({ x, y })) };
    });
  });
}

/** The closed outlines of each place. Filled by the even-odd rule, they leave its lakes and enclaves empty. */
export function ringsByPlace(
  lines: readonly Line[],
  wanted = (place: number): boolean => place !== NOTHING,
): Map<number, Point[][]> {
  const around = new Map<number, Point[][]>();
  for (const { one, other, points } of lines) {
    for (const side of [one, other]) if (wanted(side)) addTo(around, side, points);
  }
  return new Map([...around].map(([place, parts]) => [place, joined(parts)]));
}

function joined(parts: readonly Point[][]): Point[][] {
  const keyOf = (point?: Point): number => pairKey(point?.x ?? 0, point?.y ?? 0);
  return chainsOf(parts.flatMap((points) => [keyOf(points[0]), keyOf(points.at(-1))])).map((chain) =>
    chain.flatMap((end) => (end % 2 ? parts[end >> 1]?.toReversed() : parts[end >> 1]) ?? []),
  );
}

/** Piece n runs between `ends[2n]` and `ends[2n + 1]`. A chain lists the end at which it enters each of its pieces. */
function chainsOf(ends: readonly number[]): number[][] {
  const meeting = new Map<number, number[]>();
  for (const [end, key] of ends.entries()) addTo(meeting, key, end);
  const used = new Uint8Array(ends.length / 2);
  const chains: number[][] = [];
  const follow = (start: number): void => {
    const chain: number[] = [];
    for (let waiting = meeting.get(start); waiting?.length; ) {
      const end = waiting.pop() ?? 0;
      if (used[end >> 1]) continue;
      used[end >> 1] = 1;
      chain.push(end);
      waiting = meeting.get(ends[end ^ 1] ?? 0);
    }
    if (chain.length > 0) chains.push(chain);
  };
  // Loose ends go first, so that no line is begun in its middle.
  for (const [key] of [...meeting].filter(([, met]) => met.length % 2 === 1)) follow(key);
  for (const key of ends) follow(key);
  return chains;
}

/** Gives places new numbers. Where two get the same one, the border between them goes. */
export function renumbered(borders: readonly Border[], numberOf: (place: number) => number): Border[] {
  return borders.flatMap(([one, other, ...steps]): Border[] => {
    const [first = NOTHING, second = NOTHING] = [one, other].map((side) => (side > 0 ? numberOf(side) : side));
    return first === second ? [] : [[first, second, ...steps]];
  });
}

/** Straightens lines by up to `tolerance`, or by as much more as it takes to keep the map small. */
export function simplified(lines: readonly Line[], tolerance: number, maxPoints = MAX_POINTS): Line[] {
  const largest = largestIslands(lines);
  for (let slack = tolerance; slack < tolerance * 100; slack *= 1.4) {
    const plainer = lines.flatMap((line) => {
      const points = simplify(line.points, slack, true);
      if (!isClosed(points) || points.length > 4) return [{ ...line, points }];
      // An island this small would vanish, and a place must keep at least one.
      return largest.has(line) ? [{ ...line, points: simplify(line.points, spanOf(line.points) / 8, true) }] : [];
    });
    if (sum(plainer.map(({ points }) => points.length + 2)) <= maxPoints) return plainer;
  }
  throw new Refusal("That map has too many separate pieces to draw. Send one with fewer islands and specks.");
}

function largestIslands(lines: readonly Line[]): Set<Line> {
  const largest = new Map<number, { line: Line; span: number }>();
  for (const line of lines) {
    const span = spanOf(line.points);
    for (const side of [line.one, line.other]) {
      if (span > (largest.get(side)?.span ?? 0)) largest.set(side, { line, span });
    }
  }
  return new Set([...largest.values()].map(({ line }) => line));
}

const isClosed = (points: readonly Point[]): boolean =>
  points[0]?.x === points.at(-1)?.x && points[0]?.y === points.at(-1)?.y;

function spanOf(points: readonly Point[]): number {
  const { left, top, right, bottom } = boxOf(points);
  return Math.hypot(right - left, bottom - top);
}

export function boxOf(points: Iterable<Point>): Box {
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const { x, y } of points) {
    if (x < box.left) box.left = x;
    if (x > box.right) box.right = x;
    if (y < box.top) box.top = y;
    if (y > box.bottom) box.bottom = y;
  }
  return box;
}

export const middleOf = ({ left, top, right, bottom }: Box): Point => ({
  x: (left + right) / 2,
  y: (top + bottom) / 2,
});
export const distance = (from: Point, to: Point): number => Math.sqrt((to.x - from.x) ** 2 + (to.y - from.y) ** 2);

export function areaOf(ring: readonly Point[]): number {
  let twice = 0;
  for (const [index, { x, y }] of ring.entries()) {
    const before = ring.at(index - 1) ?? { x, y };
    twice += before.x * y - x * before.y;
  }
  return Math.abs(twice) / 2;
}

/** The lines around places that were each outlined on their own. Two share a border where they share its points. */
export function linesAround(outlines: readonly (readonly Point[][])[]): Line[] {
  const pieces = new Map<number, number[]>();
  // Each piece waits under one of its ends, as its other end and its place, until a second place runs along it.
  const waiting = new Map<number, number[]>();
  for (const [index, rings] of outlines.entries()) {
    for (const ring of rings) {
      const keys = ring.map(({ x, y }) => pairKey(Math.round(x), Math.round(y)));
      for (const [at, key] of keys.entries()) {
        const before = keys.at(at - 1) ?? key;
        if (before === key) continue;
        const [from, to] = [Math.min(before, key), Math.max(before, key)];
        const others = waiting.get(from) ?? [];
        const twin = others.indexOf(to);
        if (twin < 0) addTo(waiting, from, to, index + 1);
        else {
          const [, other = NOTHING] = others.splice(twin, 2);
          if (other !== index + 1) addTo(pieces, sidesKey(index + 1, other), from, to);
        }
      }
    }
  }
  for (const [from, rest] of waiting) {
    for (let at = 0; at < rest.length; at += 2)
      addTo(pieces, sidesKey(rest[at + 1] ?? 0, NOTHING), from, rest[at] ?? 0);
  }
  return linesFrom(pieces);
}
