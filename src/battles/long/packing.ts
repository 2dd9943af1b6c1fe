import { writeTrail } from "../../cards/result.ts";
import { highlightsOf, isBulk, isRuling } from "../../cards/working.ts";
import type { Played } from "../../engine/play.ts";
import type { Question, Report, Roll, TrailLine } from "../../engine/table.ts";

// A long run can have millions of dice. As numbers they would take the main thread long to receive, and longer to write
// out; written out already, they are only copied.

/** More than a card or a picture shows. */
const LINES_KEPT = 100;
const HANDFULS_KEPT = 10;

/** A question's report is a function, which cannot pass between threads. */
export type Packed = Pick<Played, "trail" | "outcome" | "written"> & {
  question: (Omit<Question, "report"> & { report: Report }) | null;
};

export function pack({ trail, rolls, outcome, question }: Played): Packed {
  const lines = trail.filter((line) => !isRuling(line) && !isBulk(line));
  const rulings = new Map(trail.filter(isRuling).map((line) => [line.text, line]));
  const kept = new Set<TrailLine>([
    ...rulings.values(),
    ...highlightsOf(lines).slice(-LINES_KEPT),
    ...lines.slice(-LINES_KEPT),
    ...trail.filter(isBulk).slice(-HANDFULS_KEPT),
  ]);
  return {
    trail: trail.filter((line) => kept.has(line)),
    written: {
      trail: writeTrail(trail),
      rolls: JSON.stringify(rolls),
      linesLeftOut: lines.filter((line) => !kept.has(line)).length,
    },
    outcome,
    question: question && { ...question, report: question.report() },
  };
}

export function unpack({ outcome, question, ...played }: Packed): Played {
  if (!question) return { ...played, rolls: [], outcome: outcome ?? {}, question };
  return { ...played, rolls: [], outcome: null, question: { ...question, report: () => question.report } };
}

export function rollsOf({ rolls, written }: Played): Roll[] {
  return written ? JSON.parse(written.rolls) : rolls;
}
