import { compact } from "./labels.ts";
import { COLOURS, type Lettering, RIGHT, shape, text } from "./svg.ts";

export const PLOT_LEFT = 50;
const TOP = 42;
export const BOTTOM = 182;
export const SMALL_PRINT: Lettering = { size: 12, fill: COLOURS.faint };

/** The smallest of 1, 2, 5, 10, 20 … that covers `span` in at most `steps`. */
export function roundStep(span: number, steps: number): number {
  const least = Math.max(1, span / steps);
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((multiple) => multiple * power >= least) ?? 10);
}

/** A labelled grid from 0 to a round number that is at least `most`, and where on it a value lies. */
export function countAxis(most: number): { grid: string[]; y(value: number): number } {
  const step = roundStep(most, 5);
  const steps = Math.max(1, Math.ceil(most / step));
  const y = (value: number): number => BOTTOM - ((BOTTOM - TOP) * value) / (steps * step);
  const grid = Array.from({ length: steps + 1 }, (_, index) => index * step).flatMap((value) => [
    shape("path", { d: `M${PLOT_LEFT} ${y(value)}H${RIGHT}`, stroke: COLOURS.grid }),
    text(compact(value), PLOT_LEFT - 6, y(value) + 4, { ...SMALL_PRINT, anchor: "end" }),
  ]);
  return { grid, y };
}
