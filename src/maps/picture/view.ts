// Chooses what part of the map to show, and turns its shapes into pixels.
import { areaOf, type Box, boxOf, type Line, middleOf, type Point, pointsOf, ringsByPlace } from "../borders.ts";
import { SCENERY, type Shapes } from "../model.ts";
import type { Scene, ScenePlace } from "./scene.ts";
import { WIDTH } from "./style.ts";

const [MIN_HEIGHT, MAX_HEIGHT] = [560, 1000];
/** A close view is at least this many usual places wide, and has this many of them as a margin. */
const [MIN_PLACES_ACROSS, MARGIN] = [4.2, 0.55];

/** A rough outline has no more than this many points across the sheet. */
const ROUGHNESS = 1000;

/** In pixels, and only what is in sight. */
export interface View {
  height: number;
  rings: Map<number, Point[][]>;
  lines: Line[];
}

/**
 * The borders and the outlines of the places that are `wanted`, on the whole sheet. Unless a finer `spacing` of points
 * is asked for, they are rough, which is quick and does for finding where things are.
 */
export function outlinesOf(
  { firstPlace = 1, merged = [] }: Scene,
  shapes: Shapes,
  spacing = shapes.width / ROUGHNESS,
  wanted: (place: number) => boolean = (place) => place > 0,
): Omit<View, "height"> {
  const mergedInto = new Map(merged);
  const idOf = (number: number): number =>
    number > 0 ? (mergedInto.get(number + firstPlace - 1) ?? number + firstPlace - 1) : number;
  const lines = shapes.borders.flatMap((border) => {
    const [one, other] = [idOf(border[0]), idOf(border[1])];
    return one !== other && (wanted(one) || wanted(other)) ? { one, other, points: pointsOf(border, spacing) } : [];
  });
  return { lines, rings: ringsByPlace(lines, wanted) };
}

export function viewOf(scene: Scene, shapes: Shapes): View {
  const places = new Map(scene.places.map((place) => [place.id, place]));
  const rough = outlinesOf(scene, shapes).rings;
  const frame = frameOf(scene, places, rough, shapes);
  const scale = WIDTH / (frame.right - frame.left);

  /** Where the sheet's edges meet, a thing can be in sight one sheet to the left or the right. */
  const shiftsOf = (points: readonly Point[], slack = 0): number[] => {
    const box = boxOf(points);
    if (box.bottom + slack < frame.top || box.top - slack > frame.bottom) return [];
    const shifts = shapes.wraps ? [-shapes.width, 0, shapes.width] : [0];
    return shifts.filter((shift) => box.right + shift + slack >= frame.left && box.left + shift - slack <= frame.right);
  };
  const inPixels = (points: readonly Point[]): Point[][] =>
    shiftsOf(points).map((shift) =>
      points.map(({ x, y }) => ({ x: (x + shift - frame.left) * scale, y: (y - frame.top) * scale })),
    );
  const near = new Set(
    [...rough.keys()].filter((id) =>
      rough.get(id)?.some((ring) => shiftsOf(ring, shapes.width / ROUGHNESS).length > 0),
    ),
  );
  const { lines, rings } = outlinesOf(scene, shapes, 1.5 / scale, (id) => id === SCENERY || near.has(id));
  const seen = [...rings].map(([id, own]): [number, Point[][]] => [id, own.flatMap(inPixels)]);
  return {
    height: Math.round((frame.bottom - frame.top) * scale),
    rings: new Map(seen.filter(([, own]) => own.length > 0)),
    lines: lines.flatMap((line) => inPixels(line.points).map((points) => ({ ...line, points }))),
  };
}

/** A place's largest piece, so that a far island does not drag the view out to sea. */
export function mainlandOf(rings: readonly Point[][]): Box {
  return boxOf(rings.map((ring) => ({ ring, area: areaOf(ring) })).sort((a, b) => b.area - a.area)[0]?.ring ?? []);
}

function frameOf(
  scene: Scene,
  places: ReadonlyMap<number, ScenePlace>,
  rings: ReadonlyMap<number, Point[][]>,
  shapes: Shapes,
): Box {
  const boxesOf = (ids: readonly number[]): Box[] =>
    ids.filter((id) => rings.has(id)).map((id) => mainlandOf(rings.get(id) ?? []));
  const isLand = (id: number): boolean => places.get(id)?.sea === false;
  const neighboursOf = (id: number): readonly number[] => places.get(id)?.neighbours ?? [];
  // A place with no shape is drawn among its neighbours.
  const focus = (scene.focus ?? [])
    .flatMap((id) => (rings.has(id) ? id : neighboursOf(id)))
    .filter((id) => rings.has(id));
  if (focus.length === 0) {
    const land = boxesOf([...places.keys()].filter(isLand));
    const all =
      shapes.wraps && land.length > 0
        ? around(land, shapes)
        : { left: 0, top: 0, right: shapes.width, bottom: shapes.height };
    return fitted(all, shapes.wraps ? (all.right - all.left) / 30 : 0, 0, shapes);
  }
  const nearby = boxesOf([...new Set([...focus, ...focus.flatMap(neighboursOf)])].filter(isLand));
  const sizes = (nearby.length > 0 ? nearby : boxesOf(focus)).map((box) =>
    Math.sqrt((box.right - box.left) * (box.bottom - box.top)),
  );
  const usual = Math.max(sizes.sort((a, b) => a - b)[sizes.length >> 1] ?? 0, shapes.width / 400);
  // Arrows run between the middles of places, so the rest of them may be out of sight. So may most of a sea.
  const cores = boxesOf(focus).map((box, index): Box => {
    if (!scene.arrows?.length && isLand(focus[index] ?? 0)) return box;
    const { x, y } = middleOf(box);
    const [across = 0, down = 0] = [box.right - x, box.bottom - y].map((half) =>
      Math.min(half * 0.6, usual + half / 4),
    );
    return { left: x - across, right: x + across, top: y - down, bottom: y + down };
  });
  const box = around(cores, shapes);
  return fitted(box, Math.max(usual * MARGIN, (box.right - box.left) / 14), usual * MIN_PLACES_ACROSS, shapes);
}

/** The smallest box around them all, which on the world may cross the edge of the sheet. */
function around(boxes: readonly Box[], { wraps, width }: Shapes): Box {
  const corners = (box: Box, shift = 0): Point[] => [
    { x: box.left + shift, y: box.top },
    { x: box.right + shift, y: box.bottom },
  ];
  const plain = boxOf(boxes.flatMap((box) => corners(box)));
  const across = boxOf(boxes.flatMap((box) => corners(box, box.right < width * 0.42 ? width : 0)));
  return wraps && across.right - across.left < (plain.right - plain.left) * 0.85 ? across : plain;
}

/** Widens a box to the picture's proportions, and keeps it on the sheet. */
function fitted(box: Box, margin: number, minWidth: number, sheet: Shapes): Box {
  const tall = Math.min(sheet.height, Math.max(box.bottom - box.top + 2 * margin, minWidth * 0.8));
  const wide = Math.min(sheet.width, Math.max(box.right - box.left + 2 * margin, minWidth));
  const width = Math.max(wide, (tall * WIDTH) / MAX_HEIGHT, 1);
  const height = Math.max(tall, (width * MIN_HEIGHT) / WIDTH);
  const start = (middle: number, size: number, limit: number): number =>
    size > limit ? (limit - size) / 2 : Math.min(limit - size, Math.max(0, middle - size / 2));
  const { x, y } = middleOf(box);
  const left = sheet.wraps && width < sheet.width ? x - width / 2 : start(x, width, sheet.width);
  const top = start(y, height, sheet.height);
  return { left, top, right: left + width, bottom: top + height };
}
