// The seas, the land in its owners' colours, and the borders.
import { shape } from "../../charts/svg.ts";
import type { Line, Point } from "../borders.ts";
import { mixed } from "../colours.ts";
import { SCENERY } from "../model.ts";
import type { Scene, ScenePlace } from "./scene.ts";
import type { Space } from "./space.ts";
import { INK, pathOf, stroke, WIDTH } from "./style.ts";
import type { View } from "./view.ts";

export interface Ground {
  scene: Scene;
  view: View;
  space: Space;
  places: ReadonlyMap<number, ScenePlace>;
  /** From the bottom layer to the top. */
  order: readonly number[];
  /** The places that are discs, for want of a shape. */
  discs: ReadonlySet<number>;
  fillOf(nation: number | null): string;
  /** From 0, where places are specks, to 1, where each has room for its name. */
  closeness: number;
}

export function drawGround(ground: Ground): string[] {
  const { scene, view, places, order, discs, fillOf, closeness } = ground;
  const isLand = (id: number): boolean => places.get(id)?.sea === false;
  const ownerOf = (id: number): number | null => places.get(id)?.owner ?? null;
  const outline = (id: number): string => pathOf(view.rings.get(id) ?? [], "Z");
  // The hairline in its own colour closes the seam between two fills.
  const fill = (id: number, colour: string): string =>
    shape("path", { d: outline(id), ...stroke(colour, 0.7), fill: colour, "fill-rule": "evenodd" });
  const lines = (test: (line: Line) => boolean, look: Record<string, string | number>): string =>
    shape("path", { d: pathOf(view.lines.filter(test).map(({ points }) => points)), ...look });
  const isInland = ({ one, other }: Line): boolean => isLand(one) && isLand(other);
  const isFrontier = (line: Line): boolean => isInland(line) && ownerOf(line.one) !== ownerOf(line.other);
  const shaped = order.filter((id) => !discs.has(id));

  return [
    shape("rect", { width: WIDTH, height: view.height, fill: INK.sea }),
    lines(({ one, other }) => Boolean(places.get(one)?.sea && places.get(other)?.sea), {
      ...stroke(INK.seaBorder, 1 + closeness),
      "stroke-dasharray": "3 7",
    }),
    fill(SCENERY, INK.scenery),
    ...shaped.filter(isLand).map((id) => fill(id, fillOf(ownerOf(id)))),
    shape("path", {
      d: pathOf(roads(ground)),
      ...stroke(INK.seaName, 3),
      ...(scene.shapes && { "stroke-dasharray": "7 8" }),
    }),
    ...[...discs].map((id) => fill(id, isLand(id) ? fillOf(ownerOf(id)) : mixed(INK.sea, INK.seaBorder, 0.4))),
    ...(scene.taken ?? []).map(({ place, from }, index) => {
      const gap = 9 + 9 * closeness;
      const stripe = shape("rect", { width: gap * 0.3, height: gap, fill: mixed(fillOf(from), INK.dark, 0.35) });
      const pattern = `<pattern id="was${index}" width="${gap}" height="${gap}" patternUnits="userSpaceOnUse" patternTransform="rotate(45)">${stripe}</pattern>`;
      return pattern + shape("path", { d: outline(place), fill: `url(#was${index})`, "fill-rule": "evenodd" });
    }),
    lines((line) => isInland(line) && !isFrontier(line), {
      ...stroke(INK.dark, 0.6 + closeness),
      "stroke-opacity": 0.25 + 0.3 * closeness,
    }),
    lines(({ one, other }) => isLand(one) !== isLand(other), {
      ...stroke(INK.dark, 0.5 + closeness),
      "stroke-opacity": 0.7,
    }),
    lines(isFrontier, stroke(INK.dark, 1.2 + 3 * closeness)),
    ...(scene.focus?.length === 1 ? scene.focus : [])
      .filter(isLand)
      .map((id) => shape("path", { d: outline(id), ...stroke(INK.light, 4) })),
  ];
}

/** A disc touches nothing, so lines lead to its neighbours. */
function roads({ space, places, discs }: Ground): Point[][] {
  return [...discs].flatMap((id) =>
    (places.get(id)?.neighbours ?? []).flatMap((other) => {
      const [from, to] = [space.places.get(id)?.centre, space.places.get(other)?.centre];
      return from && to && (id < other || !discs.has(other)) ? [[from, to]] : [];
    }),
  );
}
