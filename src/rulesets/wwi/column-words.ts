import { listed } from "../../engine/words.ts";
import { type Chart, columnFor, showRatio } from "./chart.ts";

/** "odds 3:2", or "odds 3:2, moved to 3:1 by surprise". `causes` are the names of whatever made up the shift. */
export function showOdds(chart: Chart, first: number, second: number, shift: number, causes: string[]): string {
  const [from, to] = [0, shift].map((by) => showRatio(columnFor(chart, first, second, by)));
  if (from !== to) return `odds ${from}, moved to ${to} by ${listed(causes)}`;
  if (shift !== 0) return `odds ${from}, where the table ends`;
  return causes.length > 0 ? `odds ${from}, as the modifiers cancel out` : `odds ${from}`;
}
