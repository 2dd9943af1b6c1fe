// Writes names where there is room for them. Those that are asked for first get the best of it.
import { caption, isDrawable, widthOf } from "../../charts/labels.ts";
import { type Lettering, shape, text } from "../../charts/svg.ts";
import { type Box, distance, middleOf, type Point } from "../borders.ts";
import { type Area, boxAround, type Space } from "./space.ts";
import { INK, pathOf, stroke, TEXT } from "./style.ts";

const MAX_WIDTH = 340;
/** Around a place that is too small for its name, in pixels. */
const BESIDE = [30, 48, 70].flatMap((far) =>
  Array.from({ length: 12 }, (_, hour) => ({
    x: 1.7 * far * Math.sin((hour * Math.PI) / 6),
    y: -far * Math.cos((hour * Math.PI) / 6),
  })),
);

export interface Name {
  words: string;
  area: Area;
  lettering: Lettering;
  /** How much of it must lie within its area. At 0 it may be written beside it. */
  inside: number;
}

/** Nothing, if it has no room. */
export function writeName({ words, area, lettering, inside }: Name, space: Space): string {
  if (!isDrawable(words)) return "";
  const { size = TEXT } = lettering;
  const { centre } = area;
  const beside = inside === 0 ? BESIDE.map(({ x, y }): Point => ({ x: centre.x + x, y: centre.y + y })) : [];
  let best: { rows: string[]; box: Box; score: number } | undefined;
  for (const [index, rows] of formsOf(words, size).entries()) {
    const [width, height] = [Math.max(...rows.map((row) => widthOf(row, size))), rows.length * size];
    if (area.size < width * height * inside) continue;
    for (const spot of [...area.spots, ...beside]) {
      const box = boxAround(spot, width, height);
      const share = area.share(box);
      const score = share - index * 0.12 - distance(spot, centre) / (250 + Math.sqrt(area.size) * 2);
      if (share >= inside && score > (best?.score ?? -Infinity) && space.isFree(box)) best = { rows, box, score };
    }
  }
  if (!best) return "";
  const { box, rows } = best;
  space.take({ ...box, left: box.left - 8, right: box.right + 8, top: box.top - 2, bottom: box.bottom + 2 });
  return (
    (area.share(box) < 0.3 ? pointerTo(area, box) : "") +
    rows
      .map((row, index) =>
        text(row, middleOf(box).x, box.top + (index + 0.86) * size, { ...lettering, size, anchor: "middle" }),
      )
      .join("")
  );
}

/** A name that lies mostly on other places could be taken for theirs, so a line leads to its own. */
function pointerTo({ spots, centre }: Area, { left, right, top, bottom }: Box): string {
  const edgeNear = ({ x, y }: Point): Point => ({
    x: Math.min(right, Math.max(left, x)),
    y: Math.min(bottom + 2, Math.max(top, y)),
  });
  const gap = (spot: Point): number => Math.abs(distance(spot, edgeNear(spot)) - 14);
  const [spot = centre] = spots.slice(0, Math.ceil(spots.length * 0.6)).sort((a, b) => gap(a) - gap(b));
  const d = pathOf([[edgeNear(spot), spot]]);
  return (
    shape("path", { d, ...stroke(INK.light, 5) }) +
    shape("path", { d, ...stroke(INK.dark, 2) }) +
    shape("circle", { cx: spot.x, cy: spot.y, r: 4, fill: INK.dark })
  );
}

/** The ways to write a name, the best first: on one row, or on two. A numbered place needs only its number. */
function formsOf(name: string, size: number): string[][] {
  const number = /^(?:Place|Sea) (\d+)$/.exec(name)?.[1];
  if (number) return [[name], [number]].slice(name.startsWith("Sea") ? 0 : 1);
  // On the map it is plain which country's Punjab is meant.
  const plain = name.replace(/(?<=.) \(.*\)$/, "");
  const [middle] = [...plain.matchAll(/[ -](?=.)/g)]
    .map(({ index }) => index + 1)
    .sort((a, b) => Math.abs(a - plain.length / 2) - Math.abs(b - plain.length / 2));
  const forms = middle ? [[plain], [plain.slice(0, middle), plain.slice(middle)]] : [[plain]];
  return forms
    .filter((rows) => rows.length === forms.length || widthOf(plain, size) <= MAX_WIDTH)
    .map((rows) => rows.map((row) => caption(row, size, MAX_WIDTH)));
}
