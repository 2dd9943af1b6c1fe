import type { Basis, TrailLine } from "../engine/table.ts";
import { counted, grouped } from "../engine/words.ts";
import { plainLine, plainSpan, spansOf } from "./layout/plain.ts";
import type { Line } from "./message.ts";

const DIE = "🎲";
const FACES_SHOWN = 40;
const ROWS_SHOWN = 40;
const CHARACTERS_SHOWN = 1800;

export function trailLine(line: TrailLine, facesShown = Number.POSITIVE_INFINITY): Line {
  if (line.type === "answer") return `▸ ${line.text}`;
  if (line.type === "note") return line.basis ? rulingLine(line.text, line.basis) : noteLine(line.text);
  const { sides, faces, text } = line;
  const reading = text && ` · ${text}`;
  if (faces.length === 1) return [`${DIE} d${sides} = `, { strong: `${faces[0]}` }, reading];
  const shown = faces.length > facesShown ? `${faces.slice(0, facesShown).join(" ")} …` : faces.join(" ");
  return [`${DIE} ${grouped(faces.length)}d${sides} = `, { strong: shown }, reading];
}

export function isDie(line: Line): boolean {
  return plainLine(line).startsWith(DIE);
}

/** The first line of a note that has several is its heading. */
function noteLine(text: string): Line {
  const end = text.indexOf("\n");
  return end < 0 ? text : [{ strong: text.slice(0, end) }, text.slice(end)];
}

/** A note of several lines as its heading alone. Any other line is its own summary. */
export function summaryOf(line: Line): Line {
  const [heading = "", rest] = spansOf(line);
  return typeof rest === "string" && rest.startsWith("\n") ? plainSpan(heading) : line;
}

function rulingLine(text: string, basis: Basis): string {
  return basis === "house" && !/\b(house|server's)\b/i.test(text) ? `• House rule: ${text}` : `• ${text}`;
}

export interface Working {
  lines: Line[];
  /** Those of `lines` that a short card must keep. */
  highlights: Line[];
  rulings: Line[];
  /** Every die and note is in `lines` or `rulings`. */
  whole: boolean;
}

export function isRuling(line: TrailLine): boolean {
  return line.type === "note" && line.basis !== undefined;
}

export function isBulk(line: TrailLine): boolean {
  return line.type === "roll" && line.bulk === true;
}

/** What a rulebook said and what decided its result: the latest line on each topic. */
export function highlightsOf(trail: readonly TrailLine[]): TrailLine[] {
  const latest = new Map<string, TrailLine>();
  for (const line of trail) if (line.type === "note" && line.topic) latest.set(line.topic, line);
  return [...latest.values()];
}

/** The highlights and the end of the trail, as much as one message holds. */
export function workingOf(trail: readonly TrailLine[], linesLeftOut = 0): Working {
  const rulings = [...new Set(trail.filter(isRuling).map((line) => plainLine(trailLine(line))))];
  const steps = trail.filter((line) => !isRuling(line) && !isBulk(line));
  const highlights = highlightsOf(steps);
  const shown = new Map<TrailLine, Line>();
  let rowsLeft = ROWS_SHOWN;
  let charactersLeft = CHARACTERS_SHOWN;
  for (const step of new Set([...highlights.toReversed(), ...steps.toReversed()])) {
    const line = trailLine(step, FACES_SHOWN);
    const text = plainLine(line);
    rowsLeft -= text.split("\n").length;
    charactersLeft -= text.length;
    if ((rowsLeft < 0 || charactersLeft < 0) && shown.size > 0) break;
    shown.set(step, line);
  }
  const linesOf = (some: TrailLine[]): Line[] =>
    some.map((step) => shown.get(step)).filter((line) => line !== undefined);
  const lines = linesOf(steps);
  const left = linesLeftOut + steps.length - lines.length;
  if (left > 0) lines.unshift(`… ${counted(left, "earlier line")} in the attached trail`);
  const facesLeft = trail.some((line) => line.type === "roll" && (line.bulk || line.faces.length > FACES_SHOWN));
  return { lines, highlights: linesOf(highlights), rulings, whole: left === 0 && !facesLeft };
}
