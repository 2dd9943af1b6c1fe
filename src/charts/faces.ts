import { sum } from "../engine/arithmetic.ts";
import { counted } from "../engine/words.ts";
import { BOTTOM, countAxis, PLOT_LEFT, roundStep, SMALL_PRINT } from "./axes.ts";
import { COLOURS, LEFT, png, RIGHT, shape, text } from "./svg.ts";

/** How often each face of one die came up, from 1 upward, against the line that a fair die tends to. */
export function facesChart(counts: readonly number[]): Promise<Uint8Array> {
  const sides = counts.length;
  const rolls = sum(counts);
  const { grid, y } = countAxis(Math.max(...counts));
  const slot = (RIGHT - PLOT_LEFT) / sides;
  const labelEvery = roundStep(sides, 12);

  const bars = counts.flatMap((count, index) => {
    const middle = PLOT_LEFT + slot * (index + 0.5);
    const bar = { x: middle - slot * 0.38, y: y(count), width: slot * 0.76, height: BOTTOM - y(count) };
    const face = index + 1;
    return [
      count > 0 ? shape("rect", { ...bar, rx: Math.min(2, slot / 8), fill: COLOURS.defender }) : "",
      face % labelEvery === 0 ? text(String(face), middle, BOTTOM + 17, { ...SMALL_PRINT, anchor: "middle" }) : "",
    ];
  });

  return png(BOTTOM + 28, [
    text(`d${sides}: ${counted(rolls, "roll")}`, LEFT, 24, { size: 16 }),
    dashes(RIGHT - 82, RIGHT - 58, 20),
    text("expected", RIGHT, 24, { ...SMALL_PRINT, anchor: "end" }),
    ...grid,
    ...bars,
    dashes(PLOT_LEFT, RIGHT, y(rolls / sides)),
  ]);
}

function dashes(from: number, to: number, y: number): string {
  return shape("path", {
    d: `M${from} ${y}H${to}`,
    stroke: COLOURS.text,
    "stroke-width": 1.5,
    "stroke-dasharray": "5 4",
  });
}
