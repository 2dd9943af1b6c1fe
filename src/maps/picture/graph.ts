// Lays out places that have no shapes, as discs whose distances follow the number of borders between them.
import { boxOf, distance, type Line, type Point } from "../borders.ts";
import { meanOf } from "../grid.ts";
import { NOTHING } from "../model.ts";
import type { Scene, ScenePlace } from "./scene.ts";
import { WIDTH } from "./style.ts";
import { mainlandOf, type View } from "./view.ts";

/** The most that are drawn of a whole map, and around a focus. More could not be read. */
const [MAX_SHOWN, MAX_NEARBY] = [300, 24];
const [TRIES, ROUNDS] = [10, 60];
const [MARGIN, MAX_RADIUS] = [105, 72];

export function graphOf({ places, focus = [] }: Scene): View {
  const byId = new Map(places.map((place) => [place.id, place]));
  const reached =
    focus.length > 0
      ? [...hopsFrom(focus, byId).keys()]
      : [...hopsFrom([places[0]?.id ?? NOTHING], byId).keys(), ...byId.keys()];
  const limit = focus.length > 0 ? Math.min(MAX_SHOWN, Math.max(MAX_NEARBY, focus.length * 2)) : MAX_SHOWN;
  const kept = new Set([...new Set(reached)].slice(0, limit));
  const shown = places.filter(({ id }) => kept.has(id));
  const points = laidOut(shown);

  const box = boxOf(points);
  const [across, down] = [box.right - box.left, box.bottom - box.top];
  const [wide = 1, scale = 1] = [across, down].map((span) => Math.min((WIDTH - 2 * MARGIN) / (span || 1), 300));
  const height = Math.round(down * scale + 2 * MARGIN);
  const view: View = { height, rings: new Map(), lines: [] };
  const centres = points.map(({ x, y }) => ({
    x: (x - box.left - across / 2) * wide + WIDTH / 2,
    y: (y - box.top) * scale + MARGIN,
  }));
  for (const [index, centre] of centres.entries()) {
    const room = Math.min(...centres.map((other) => (other === centre ? Infinity : distance(centre, other))));
    addDisc(
      view,
      shown[index]?.id ?? NOTHING,
      centre,
      Math.max(6, Math.min(MAX_RADIUS, (scale + wide) * 0.17, room * 0.42)),
    );
  }
  return view;
}

/** On a map with shapes, a place that has none is a disc among those of its neighbours that are in sight. */
export function addShapeless(view: View, shapeless: readonly ScenePlace[]): void {
  for (const [index, { id, neighbours }] of shapeless.entries()) {
    const boxes = neighbours
      .filter((other) => view.rings.has(other))
      .map((other) => mainlandOf(view.rings.get(other) ?? []));
    if (boxes.length === 0) continue;
    const { x, y } = meanOf(
      boxes.map(({ left, right, top, bottom }) => ({ x: (left + right) / 2, y: (top + bottom) / 2 })),
    );
    const aside = boxes.length === 1 ? 45 : 0;
    addDisc(view, id, { x: x + aside * Math.cos(index), y: y + aside * Math.sin(index) }, 20);
  }
}

function addDisc(view: View, id: number, { x, y }: Point, radius: number): void {
  const points = Array.from({ length: 41 }, (_, step) => ({
    x: x + radius * Math.cos((step * Math.PI) / 20),
    y: y + radius * Math.sin((step * Math.PI) / 20),
  }));
  const line: Line = { one: id, other: NOTHING, points };
  view.rings.set(id, [points]);
  view.lines.push(line);
}

/** How many borders must be crossed to reach each place, nearest first. */
function hopsFrom(starts: readonly number[], places: ReadonlyMap<number, ScenePlace>): Map<number, number> {
  const hops = new Map(starts.map((id) => [id, 0]));
  for (const [id, far] of hops) {
    for (const next of places.get(id)?.neighbours ?? [])
      if (places.has(next) && !hops.has(next)) hops.set(next, far + 1);
  }
  return hops;
}

/** Ties each island to a far end of the rest, so that it is laid out beside them. */
function joinedUp(places: readonly ScenePlace[]): Map<number, ScenePlace> {
  const byId = new Map(places.map((place) => [place.id, place]));
  const tie = (id: number, to: number): void => {
    const place = byId.get(id);
    if (place) byId.set(id, { ...place, neighbours: [...place.neighbours, to] });
  };
  let [main = 0] = places.toSorted((a, b) => b.neighbours.length - a.neighbours.length).map(({ id }) => id);
  let reached = hopsFrom([main], byId);
  for (const { id } of places) {
    if (reached.has(id)) continue;
    main = [...reached.keys()].filter((each) => byId.get(each)?.neighbours.length !== 1).at(-1) ?? main;
    tie(id, main);
    tie(main, id);
    reached = hopsFrom([main], byId);
  }
  return byId;
}

/** Stress majorisation: each place moves in turn to where the others, by their distance in borders, would have it. */
function laidOut(places: readonly ScenePlace[]): Point[] {
  const byId = joinedUp(places);
  const hops = places.map(({ id }) => hopsFrom([id], byId)).map((own) => places.map(({ id }) => own.get(id) ?? 1));
  const between = (one: number, other: number): number => hops[one]?.[other] ?? 0;
  const furthest = (score: (index: number) => number): number =>
    places.reduce((best, _, index) => (score(index) > score(best) ? index : best), 0);

  // Each try starts from the distances to four far corners. One can end folded over, so the least strained is kept.
  const tries = Array.from({ length: Math.min(places.length, places.length > 100 ? 2 : TRIES) }, (_, attempt) => {
    const west = furthest((index) => between(Math.floor((attempt * places.length) / TRIES), index));
    const east = furthest((index) => between(west, index));
    const north = furthest(
      (index) => Math.min(between(west, index), between(east, index)) + Math.sin(attempt * index) * 2,
    );
    const south = furthest((index) => between(north, index) + Math.min(between(west, index), between(east, index)));
    const points = places.map((_, index) => ({
      x: (between(west, index) - between(east, index)) / 2 + Math.cos(index) / 10,
      y: (between(north, index) - between(south, index)) / 2 + Math.sin(index) / 10,
    }));
    let strain = 0;
    for (let round = 0; round < ROUNDS && points.length > 1; round++) strain = relax(points, between);
    return { points, strain };
  });
  return tries.sort((a, b) => a.strain - b.strain)[0]?.points ?? [];
}

/** Moves each point once, and gives how far they were from the distances wanted. */
function relax(points: readonly Point[], between: (one: number, other: number) => number): number {
  let strain = 0;
  for (const [index, point] of points.entries()) {
    let [x, y, weights] = [0, 0, 0];
    for (const [at, other] of points.entries()) {
      if (other === point) continue;
      const wanted = between(index, at);
      const stretch = wanted / (distance(point, other) || 1);
      x += (other.x + (point.x - other.x) * stretch) / wanted ** 2;
      y += (other.y + (point.y - other.y) * stretch) / wanted ** 2;
      weights += 1 / wanted ** 2;
      strain += (1 / stretch - 1) ** 2;
    }
    [point.x, point.y] = [x / weights, y / weights];
  }
  return strain;
}
