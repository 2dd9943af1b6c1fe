import { mainResults, type Odds, percent, plusOrMinus } from "../engine/odds/odds.ts";
import type { Result, Spread } from "../engine/odds/tally.ts";
import { type BySide, SIDES } from "../engine/sides.ts";
import { capitalised } from "../engine/words.ts";
import { SMALL_PRINT } from "./axes.ts";
import { caption, compact } from "./labels.ts";
import { COLOURS, LEFT, png, RIGHT, shape, text } from "./svg.ts";

const MAX_RESULTS = 7;
const HEADING = 30;
const ROW = 36;
const BAR = 10;
const SPAN = RIGHT - LEFT;

/** A bar for each result's chance, and one for the range of each side's losses. */
export function oddsChart(odds: Odds): Promise<Uint8Array> {
  const results = mainResults(odds, MAX_RESULTS);
  const parts = [
    ...heading("Chances", odds.exact ? "exact" : `simulated, ${plusOrMinus(odds)}`, 0),
    ...results.flatMap((result, index) => chanceRow(result, odds, HEADING + index * ROW)),
  ];
  const bottom = HEADING + results.length * ROW + 6;
  if (!odds.losses) return png(bottom + 6, parts);
  return png(bottom + HEADING + 2 * ROW + 14, [...parts, ...lossRows(odds.losses, bottom)]);
}

function heading(title: string, remark: string, top: number): string[] {
  return [text(title, LEFT, top + 24, { size: 16 }), text(remark, RIGHT, top + 24, { ...SMALL_PRINT, anchor: "end" })];
}

function chanceRow({ label, chance, winner }: Result, odds: Odds, top: number): string[] {
  return [
    ...row(caption(label, 13, SPAN - 56), percent(chance, odds), top),
    bar(0, chance, top, COLOURS[winner ?? "neutral"]),
  ];
}

function lossRows(losses: BySide<Spread>, top: number): string[] {
  const most = Math.max(losses.attacker.most, losses.defender.most);
  const rows = SIDES.flatMap((side, index) => {
    const { low, median, high } = losses[side];
    const rowTop = top + HEADING + index * ROW;
    const range = low === high ? "" : ` (${compact(low)}–${compact(high)})`;
    const dot = { cx: LEFT + BAR / 2 + ((SPAN - BAR) * median) / most, cy: rowTop + 22 + BAR / 2, r: BAR / 2 + 1 };
    return [
      ...row(capitalised(side), `${compact(median)}${range}`, rowTop),
      bar(low / most, high / most, rowTop, COLOURS[side]),
      shape("circle", { ...dot, fill: COLOURS.text, stroke: COLOURS.background, "stroke-width": 1.5 }),
    ];
  });
  return [...heading("Losses", "typical, and 8 battles in 10", top), ...rows];
}

function row(label: string, figure: string, top: number): string[] {
  return [
    text(label, LEFT, top + 16, { fill: COLOURS.faint }),
    text(figure, RIGHT, top + 16, { size: 14, anchor: "end" }),
    bar(0, 1, top, COLOURS.grid),
  ];
}

/** `from` and `to` are shares of the full width. The rarest result still gets a sliver. */
function bar(from: number, to: number, top: number, fill: string): string {
  const width = Math.max(2, SPAN * (to - from));
  return shape("rect", {
    x: Math.min(LEFT + SPAN * from, RIGHT - width),
    y: top + 22,
    width,
    height: BAR,
    rx: 3,
    fill,
  });
}
