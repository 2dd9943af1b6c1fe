import { concatBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import { type Played, reportOf } from "../engine/play.ts";
import { type Battle, namesOf, partiesOf } from "../engine/ruleset.ts";
import { bothSides } from "../engine/sides.ts";
import type { TrailLine } from "../engine/table.ts";
import { matchup, NATIONS_SHOWN, namesLine, sideSections } from "./forces.ts";
import { idleLines } from "./idle.ts";
import { isOneRow, PHONE } from "./layout/measure.ts";
import { PLAIN, plainLine, writeCard } from "./layout/plain.ts";
import type { Attachment, Card, Line, Section, Tone } from "./message.ts";
import { trailLine, type Working, workingOf } from "./working.ts";

/** What a recorded battle and a practice battle put around the same result. */
export interface Frame {
  heading: string;
  title: string | undefined;
  /** The lines under the verdict that a reader must not miss. Folding never removes them. */
  flags: Line[];
  byline?: string;
  sections: Section[];
  footer: string[];
}

export function nounOf({ ruleset, action }: Battle): string {
  return action.noun ?? ruleset.noun ?? "Battle";
}

export function ruleOf({ ruleset, action }: Battle): string {
  return `${ruleset.name}${ruleset.actions.length > 1 ? ` ${action.id}` : ""} v${ruleset.version}${ruleset.rulebook ? " · this server's own rules" : ""}`;
}

export function toneOf(played: Played): Tone {
  return played.question ? "waiting" : (played.outcome.winner ?? "neutral");
}

/** With no title, the sides' names are used if they fit on one row. */
function titleOf({ heading, title }: Frame, sides: string): string {
  if (title) return `${heading} · ${title}`;
  const named = `${heading} · ${sides}`;
  return sides && isOneRow(named, PHONE.title) ? named : heading;
}

function draw(battle: Battle, played: Played, frame: Frame, working: Omit<Working, "whole">, nations: number): Card {
  const { lines, highlights, rulings } = working;
  const report = reportOf(battle, played);
  const parties = bothSides(partiesOf(battle));
  const namesOnly =
    parties.every(({ troops }) => troops === undefined) && !(report.sides || report.losses || report.gauges);

  return {
    title: titleOf(frame, namesOnly ? "" : matchup(namesOf(battle))),
    tone: toneOf(played),
    lead: [
      [{ strong: report.verdict }],
      ...(played.question ? [played.question.prompt] : []),
      ...(namesOnly && parties.length > 0 ? [namesLine(battle)] : []),
      ...frame.flags,
      ...idleLines(battle),
    ],
    byline: frame.byline,
    sections: [
      ...(namesOnly ? [] : sideSections(battle, nations, report, played.outcome)),
      ...(report.sections ?? []),
      { title: "Working", lines, fold: "trim", ...(battle.ruleset.rulebook && { highlights }) } as const,
      { title: "Rulings", lines: rulings, fold: "small" } as const,
      ...frame.sections,
    ].filter(({ lines }) => lines.length > 0),
    footer: frame.footer,
  };
}

export function fileNameOf(heading: string): string {
  return heading.toLowerCase().replace(/\W+/g, "-");
}

/** A placeholder for the working, which is spliced in as bytes because it can be very large. */
const WORKING = "\0working\0";

/** As it stands in a trail file. It can be megabytes, so a long run's is written on its thread. */
export function writeTrail(trail: TrailLine[]): Uint8Array {
  const lines = trail.map((line) => plainLine(trailLine(line)));
  return utf8ToBytes(lines.join("\n").replaceAll("\n", `\n${PLAIN.indent}`));
}

/** The card with nothing left out: every nation, note and die. */
export function trailFile(battle: Battle, played: Played, frame: Frame): Attachment {
  const working = played.written?.trail ?? writeTrail(played.trail);
  const lines = working.length > 0 ? [WORKING] : [];
  const card = draw(battle, played, frame, { lines, highlights: [], rulings: [] }, Number.POSITIVE_INFINITY);
  const [before = "", after = ""] = `${writeCard(card)}\n`.split(WORKING);
  const data = concatBytes(utf8ToBytes(before), working, utf8ToBytes(after));
  return { name: `${fileNameOf(frame.heading)}-trail.txt`, data };
}

export function resultMessage(
  battle: Battle,
  played: Played,
  frame: Frame,
): { text: string; card: Card; files: Attachment[] } {
  const working = workingOf(played.trail, played.written?.linesLeftOut);
  const crowded = Object.values(partiesOf(battle)).some((side) => side.length > NATIONS_SHOWN);
  return {
    text: `${frame.heading}: ${reportOf(battle, played).verdict}`,
    card: draw(battle, played, frame, working, NATIONS_SHOWN),
    files: working.whole && !crowded ? [] : [{ ...trailFile(battle, played, frame), folds: true }],
  };
}
