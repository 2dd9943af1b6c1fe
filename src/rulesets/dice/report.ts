import { sum } from "../../engine/arithmetic.ts";
import type { Report } from "../../engine/table.ts";
import { shortened } from "../../engine/words.ts";
import type { Rolled } from "./evaluate.ts";
import { figure, successOf } from "./words.ts";

const TOTALS_IN_VERDICT = 10;

export function reportTotals(typed: string, { totals, successes }: Rolled): Report {
  const tested = successes.filter((success) => success !== null);
  // An equals sign after a target would read as part of it.
  const gives = `${shortened(typed, 60)} ${tested.length > 0 ? "→" : "="}`;
  const only = tested[0];
  if (totals.length === 1) {
    return { verdict: `${gives} ${figure(sum(totals))}${only === undefined ? "" : `, ${successOf(only)}`}` };
  }
  const mark = (success: boolean | null | undefined): string => (success ? " ✓" : success === false ? " ✗" : "");
  const each = totals.map((total, at) => figure(total) + mark(successes[at])).join(" · ");
  const inAll =
    tested.length > 0 ? `${tested.filter(Boolean).length} of ${tested.length} met` : `${figure(sum(totals))} in all`;
  if (totals.length <= TOTALS_IN_VERDICT) return { verdict: `${gives} ${each} (${inAll})` };
  return { verdict: `${gives} ${inAll}`, sections: [{ title: "Totals", lines: [each] }] };
}
