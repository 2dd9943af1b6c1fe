// A turn may be fought in places so far apart that one picture of them all could not be read.
import { boxOf, middleOf, type Point } from "../borders.ts";
import type { Scene } from "./scene.ts";
import { mainlandOf, outlinesOf } from "./view.ts";

const MAX_FRONTS = 4;
/** As many places of the usual size as one picture can show side by side, with their names and armies. */
const MAX_ACROSS = 6;

interface Deed extends Point {
  places: number[];
  /** The width of its place. */
  size: number;
}

/** The scene itself, or one for each of its fronts, the busiest first. */
export function frontsOf(scene: Scene): Scene[] {
  const { shapes, arrows = [], taken = [] } = scene;
  if (!shapes || arrows.length + taken.length < 2 || !scene.focus?.length) return [scene];
  const { rings } = outlinesOf(scene, shapes);
  const deeds = [...arrows.map(({ to, from }) => [to, from]), ...taken.map(({ place }) => [place])].flatMap(
    (places): Deed[] => {
      const own = rings.get(places[0] ?? 0);
      const box = own && mainlandOf(own);
      return box
        ? [{ ...middleOf(box), places, size: Math.sqrt((box.right - box.left) * (box.bottom - box.top)) }]
        : [];
    },
  );
  let fronts = [deeds];
  while (fronts.length < MAX_FRONTS) {
    const [widest = [], ...others] = fronts.toSorted((a, b) => placesAcross(b) - placesAcross(a));
    if (placesAcross(widest) <= MAX_ACROSS) break;
    fronts = [...others, ...halves(widest)];
  }
  if (fronts.length === 1) return [scene];
  return fronts
    .sort((a, b) => b.length - a.length)
    .map((front, index) => ({
      ...scene,
      title: `${scene.title} (${index + 1} of ${fronts.length})`,
      focus: front.flatMap(({ places }) => places),
    }));
}

function placesAcross(deeds: readonly Deed[]): number {
  const { left, right, top, bottom } = boxOf(deeds);
  const usual = deeds.map(({ size }) => size).sort((a, b) => a - b)[deeds.length >> 1];
  return usual ? Math.max(right - left, bottom - top) / usual : 0;
}

/** Parts them at the widest gap along their length, or nearer the middle where the gaps are alike. */
function halves(deeds: readonly Deed[]): Deed[][] {
  const { left, right, top, bottom } = boxOf(deeds);
  const axis = right - left > bottom - top ? "x" : "y";
  const sorted = deeds.toSorted((a, b) => a[axis] - b[axis]);
  const worth = sorted.map((deed, index) => {
    const gap = deed[axis] - (sorted[index - 1] ?? deed)[axis];
    return gap * Math.sqrt(Math.min(index, sorted.length - index));
  });
  const cut = worth.indexOf(Math.max(...worth));
  return [sorted.slice(0, cut), sorted.slice(cut)];
}
