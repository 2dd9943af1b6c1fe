import { type Played, reportOf } from "../engine/play.ts";
import { type Battle, partiesOf, type Ruleset } from "../engine/ruleset.ts";
import { lossSections, NATIONS_SHOWN, sideSections } from "./forces.ts";
import { type Attachment, type Card, type Line, type Section, textFile } from "./message.ts";
import { writeCard } from "./plain.ts";
import { trailLine, workingOf } from "./working.ts";

/** What a recorded battle and a practice battle put around the same result. */
export interface Frame {
  heading: string;
  title: string | undefined;
  /** Under the verdict: whatever a reader must not miss. */
  flags: Line[];
  sections: Section[];
  footer: string[];
}

export function nounOf(ruleset: Ruleset): string {
  return ruleset.noun ?? "Battle";
}

export function ruleOf({ ruleset, action }: Battle): string {
  return `${ruleset.name}${ruleset.actions.length > 1 ? ` ${action.id}` : ""} v${ruleset.version}`;
}

function draw(battle: Battle, played: Played, frame: Frame, working: Line[], rulings: Line[], nations: number): Card {
  const report = reportOf(battle, played);
  return {
    title: frame.title ? `${frame.heading} · ${frame.title}` : frame.heading,
    tone: played.question ? "waiting" : (played.outcome.winner ?? "neutral"),
    lead: [[{ strong: report.verdict }], ...frame.flags],
    sections: [
      ...sideSections(battle, nations, report.sides),
      { title: "Working", lines: working },
      ...lossSections(battle, played.outcome, nations, report.losses),
      ...(report.sections ?? []),
      { title: "Rulings", lines: rulings },
      { title: "Next", lines: played.question ? [played.question.prompt] : [] },
      ...frame.sections,
    ].filter(({ lines }) => lines.length > 0),
    footer: frame.footer,
  };
}

/** The card with nothing left out: every nation, note and die. */
export function trailFile(battle: Battle, played: Played, frame: Frame): Attachment {
  const working = played.trail.map((line) => trailLine(line));
  const card = draw(battle, played, frame, working, [], Number.POSITIVE_INFINITY);
  return textFile(`${frame.heading.toLowerCase().replace(/\W+/g, "-")}-trail.txt`, `${writeCard(card)}\n`);
}

export function resultMessage(
  battle: Battle,
  played: Played,
  frame: Frame,
): { text: string; card: Card; files: Attachment[] } {
  const { lines, rulings, whole } = workingOf(played.trail);
  const crowded = Object.values(partiesOf(battle)).some((side) => side.length > NATIONS_SHOWN);
  return {
    text: `${frame.heading}: ${reportOf(battle, played).verdict}`,
    card: draw(battle, played, frame, lines, rulings, NATIONS_SHOWN),
    files: whole && !crowded ? [] : [trailFile(battle, played, frame)],
  };
}
