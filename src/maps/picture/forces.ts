// Army markers, and the arrows between them.
import { widthOf } from "../../charts/labels.ts";
import { shape, text } from "../../charts/svg.ts";
import { type Box, distance, middleOf, type Point } from "../borders.ts";
import { mixed } from "../colours.ts";
import type { Arrow, Marker } from "./scene.ts";
import { boxAround, type Space } from "./space.ts";
import { INK, pathOf, stroke, TEXT } from "./style.ts";

const MARKER_HEIGHT = 36;
const FLAG = 14;
const SHIP = 28;
const STEPS = 40;

export interface Placed extends Marker {
  box: Box;
  /** There was no room for its size. */
  dot: boolean;
}

function sizeOf(size: number): string {
  const digits = size < 1000 || (size >= 100_000 && size < 1_000_000) ? 3 : 2;
  return size.toLocaleString("en", { notation: "compact", maximumSignificantDigits: digits });
}

/** Each goes as near as it can to the middle of its place. The first get the best spots. In a place of fewer than `minRoom` pixels, it is a dot. */
export function placeMarkers(markers: readonly Marker[], space: Space, minRoom: number): Placed[] {
  return markers.flatMap((marker) => {
    const area = space.places.get(marker.place);
    if (!area) return [];
    const width = widthOf(sizeOf(marker.size), TEXT) + (marker.afloat ? SHIP : FLAG) + 10;
    const hasRoom = area.size >= minRoom;
    // A little below the middle, which leaves the place's name room above it.
    const spots = [{ x: area.centre.x, y: area.centre.y + Math.min(16, Math.sqrt(area.size) / 9) }, ...area.spots];
    const full = hasRoom
      ? spots.map((spot) => boxAround(spot, width + 8, MARKER_HEIGHT + 8)).find(space.isFree)
      : undefined;
    const spot = full ?? area.spots.map((each) => boxAround(each, 18, 18)).find(space.isFree);
    if (!spot) return [];
    space.take(spot);
    return [{ ...marker, dot: !full, box: full ? boxAround(middleOf(full), width, MARKER_HEIGHT) : spot }];
  });
}

export function drawMarker({ box, dot, size, afloat }: Placed, colour: string): string {
  const { x, y } = middleOf(box);
  if (dot) {
    return (
      shape("circle", { cx: x, cy: y, r: 9, fill: INK.dark, stroke: INK.light, "stroke-width": 1.5 }) +
      shape("circle", { cx: x, cy: y, r: 5, fill: colour })
    );
  }
  const frame = { x: box.left, y: box.top, width: box.right - box.left, height: MARKER_HEIGHT, rx: afloat ? 19 : 7 };
  const bright = mixed(colour, INK.light, 0.12);
  return [
    shape("rect", { ...frame, fill: INK.dark, stroke: INK.light, "stroke-width": 2.5 }),
    afloat
      ? shape("path", {
          d: `M${box.left + 7} ${y + 3}h23l-5 9h-13zM${box.left + 16} ${y + 1}v-15l12 15z`,
          fill: bright,
        })
      : shape("rect", {
          x: box.left + 4,
          y: box.top + 4,
          width: FLAG - 2,
          height: MARKER_HEIGHT - 8,
          rx: 3,
          fill: bright,
        }),
    text(sizeOf(size), x + (afloat ? SHIP : FLAG) / 2, y + 10, {
      size: TEXT,
      fill: mixed(colour, INK.light, 0.7),
      anchor: "middle",
      bold: true,
    }),
  ].join("");
}

/** An arrow's course, from its own marker to just short of what it points at. It takes the space that it crosses. */
export function courseOf(arrow: Arrow, placed: readonly Placed[], space: Space): Point[] {
  const [start, end] = [space.places.get(arrow.from), space.places.get(arrow.to)];
  if (!start || !end || start === end) return [];
  const own = placed.find(({ place, nation }) => place === arrow.from && nation === arrow.nation);
  const target = placed.find(({ place }) => place === arrow.to);
  const from = own ? middleOf(own.box) : start.centre;
  const to = target ? middleOf(target.box) : end.centre;
  // Every arrow bends to its left, so that two that are opposed pass each other. A short one bends more, to be seen.
  const bend = Math.max(0.16, Math.min(0.7, (150 - distance(from, to)) / 110));
  const bow = { x: (from.x + to.x) / 2 + (to.y - from.y) * bend, y: (from.y + to.y) / 2 - (to.x - from.x) * bend };
  const curve = Array.from({ length: STEPS + 1 }, (_, step) => {
    const t = step / STEPS;
    const along = (axis: "x" | "y"): number =>
      (1 - t) ** 2 * from[axis] + 2 * t * (1 - t) * bow[axis] + t ** 2 * to[axis];
    return { x: along("x"), y: along("y") };
  });
  const isAtTarget = ({ x, y }: Point): boolean =>
    target
      ? x > target.box.left - 5 && x < target.box.right + 5 && y > target.box.top - 5 && y < target.box.bottom + 5
      : distance({ x, y }, to) < 8;
  const course = curve.slice(0, Math.max(STEPS / 2, curve.findIndex(isAtTarget)));
  for (const point of course) space.take(boxAround(point, 16, 16));
  space.take(boxAround(course.at(-4) ?? to, 32, 32));
  return course;
}

/** An attack is broad and dark, a move thin and white, and a retreat dotted. One that failed ends in a bar. */
export function drawArrow(
  course: readonly Point[],
  { kind, failed }: Pick<Arrow, "kind" | "failed">,
  colour: string,
): string {
  const [first, tip] = [course[0], course.at(-1)];
  if (!first || !tip) return "";
  const scale = Math.max(0.55, Math.min(1, distance(first, tip) / 70));
  const [width, head] = kind === "attack" ? [13 * scale, 34 * scale] : [7 * scale, 25 * scale];
  const [fill, rim] = kind === "attack" ? [mixed(colour, INK.dark, 0.45), INK.light] : [INK.light, INK.dark];
  const back = course.findLast((point) => distance(point, tip) >= head) ?? first;
  const length = distance(back, tip) || 1;
  const [dx, dy] = [(tip.x - back.x) / length, (tip.y - back.y) / length];
  const at = (behind: number, aside: number): Point => ({
    x: tip.x - (dx * behind + dy * aside) * head,
    y: tip.y - (dy * behind - dx * aside) * head,
  });
  const point = failed
    ? [at(0.1, 0.65), at(0.4, 0.65), at(0.4, -0.65), at(0.1, -0.65)]
    : [tip, at(1, 0.55), at(0.82, 0), at(1, -0.55)];
  const shaft = pathOf([[...course.slice(0, course.indexOf(back) + 1), at(failed ? 0.35 : 0.7, 0)]]);
  const dots = kind === "retreat" ? { "stroke-dasharray": "0.1 15" } : undefined;
  const body = kind === "retreat" ? width + 2 : width;
  return [
    shape("path", { d: shaft, ...stroke(rim, body + 6), ...dots }),
    shape("path", { d: pathOf([point], "Z"), ...stroke(rim, 6) }),
    shape("path", { d: shaft, ...stroke(fill, body), ...dots }),
    shape("path", { d: pathOf([point], "Z"), fill }),
  ].join("");
}
