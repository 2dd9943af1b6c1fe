import { BOTTOM, countAxis, PLOT_LEFT, roundStep, SMALL_PRINT } from "./axes.ts";
import { caption, isDrawable } from "./labels.ts";
import { COLOURS, LEFT, png, RIGHT, shape, text } from "./svg.ts";

const PALETTE = [COLOURS.attacker, COLOURS.defender, "#f0c24b", "#4cc38a", "#b98cf2", "#5fd4e0", "#f28cc0", "#dbdee1"];
const LEGEND_TOP = BOTTOM + 56;
const LEGEND_ROW = 19;
const LEGEND_COLUMN = (RIGHT - LEFT) / 2;

export interface Series {
  name: string;
  /** For a name that no font can draw: how to find it in the list beside the chart. */
  standIn: string;
  /** Each `y` holds until the next point. */
  points: readonly { x: number; y: number }[];
}

/** Step lines from 0 upward. Series past the eighth are counted and not drawn, so put the important ones first. */
export function lineChart(chart: { title: string; series: readonly Series[]; xLabel: string }): Promise<Uint8Array> {
  const series = chart.series.slice(0, PALETTE.length);
  const points = series.flatMap((line) => line.points);
  const first = points.reduce((least, { x }) => Math.min(least, x), points[0]?.x ?? 0);
  const last = points.reduce((most, { x }) => Math.max(most, x), first + 1);
  const highest = points.reduce((most, { y }) => Math.max(most, y), 0);
  // The lines run on a little, so that the last change shows as a step.
  const x = (value: number): number => PLOT_LEFT + ((RIGHT - PLOT_LEFT - 16) * (value - first)) / (last - first);
  const { grid, y } = countAxis(highest);

  const lines = series.map((line, index) => {
    const [start, ...steps] = line.points.toSorted((a, b) => a.x - b.x);
    if (!start) return "";
    const d = `M${x(start.x)} ${y(start.y)}${steps.map((to) => `H${x(to.x)}V${y(to.y)}`).join("")}H${RIGHT}`;
    return shape("path", { d, fill: "none", stroke: colourOf(index), "stroke-width": 2, "stroke-linejoin": "round" });
  });

  const legendBottom = LEGEND_TOP + Math.ceil(series.length / 2) * LEGEND_ROW;
  const leftOut = chart.series.length - series.length;
  return png(legendBottom + (leftOut > 0 ? LEGEND_ROW : 0) - 4, [
    text(caption(chart.title, 16, RIGHT - LEFT), LEFT, 24, { size: 16 }),
    ...grid,
    ...lines.toReversed(),
    ...ticks(first, last).map((tick) => text(String(tick), x(tick), BOTTOM + 17, { ...SMALL_PRINT, anchor: "middle" })),
    text(caption(chart.xLabel, 12, RIGHT - PLOT_LEFT), (PLOT_LEFT + RIGHT) / 2, BOTTOM + 34, {
      ...SMALL_PRINT,
      anchor: "middle",
    }),
    ...series.flatMap(legendEntry),
    leftOut > 0 ? text(`and ${leftOut} more, not drawn`, LEFT, legendBottom, SMALL_PRINT) : "",
  ]);
}

function colourOf(index: number): string {
  return PALETTE[index] ?? COLOURS.text;
}

function ticks(first: number, last: number): number[] {
  const step = roundStep(last - first, 6);
  const values: number[] = [];
  for (let value = Math.ceil(first / step) * step; value <= last; value += step) values.push(value);
  return values;
}

function legendEntry({ name, standIn }: Series, index: number): string[] {
  const x = LEFT + (index % 2) * LEGEND_COLUMN;
  const y = LEGEND_TOP + Math.floor(index / 2) * LEGEND_ROW;
  return [
    shape("rect", { x, y: y - 10, width: 11, height: 11, rx: 3, fill: colourOf(index) }),
    text(caption(isDrawable(name) ? name : standIn, 13, LEGEND_COLUMN - 22), x + 17, y),
  ];
}
