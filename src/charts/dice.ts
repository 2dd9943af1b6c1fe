import { COLOURS, shape, text } from "./svg.ts";

export const DIE = 30;

/** Outlines within a square from −1 to 1, by the number of sides. Any other die is an octagon. */
const OUTLINES: Record<number, string> = {
  4: "0 -1.1 1.1 0.85 -1.1 0.85",
  8: "0 -1.1 1.05 0 0 1.1 -1.05 0",
  10: "0 -1.1 1.05 -0.15 1.05 0.35 0 1.05 -1.05 0.35 -1.05 -0.15",
  12: "0 -1.05 1.05 -0.28 0.65 0.95 -0.65 0.95 -1.05 -0.28",
  20: "0 -1.08 0.95 -0.54 0.95 0.54 0 1.08 -0.95 0.54 -0.95 -0.54",
};
const OCTAGON = "-0.45 -1 0.45 -1 1 -0.45 1 0.45 0.45 1 -0.45 1 -1 0.45 -1 -0.45";

/** The pips of each face of a d6, as places in a grid of nine. */
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** One die, in the square whose top left corner is given. */
export function dieFace(sides: number, face: number, left: number, top: number): string[] {
  const [x, y] = [left + DIE / 2, top + DIE / 2];
  const ink = COLOURS.background;
  if (sides === 6) {
    const pips = (PIPS[face - 1] ?? []).map((index) =>
      shape("circle", { cx: x + 7 * ((index % 3) - 1), cy: y + 7 * (Math.floor(index / 3) - 1), r: 2.6, fill: ink }),
    );
    return [
      shape("rect", { x: left + 1, y: top + 1, width: DIE - 2, height: DIE - 2, rx: 6, fill: COLOURS.die }),
      ...pips,
    ];
  }
  const size = Math.min(14, 40 / String(face).length);
  return [
    shape("path", {
      d: `M${OUTLINES[sides] ?? OCTAGON}Z`,
      transform: `translate(${x} ${y}) scale(${DIE / 2 - 2})`,
      fill: COLOURS.die,
      stroke: COLOURS.die,
      "stroke-width": 0.25,
      "stroke-linejoin": "round",
    }),
    text(String(face), x, y + size * (sides === 4 ? 0.55 : 0.36), { size, fill: ink, anchor: "middle", bold: true }),
  ];
}
