import { sum } from "../engine/arithmetic.ts";
import { type Battle, type Outcome, partiesOf } from "../engine/ruleset.ts";
import { type BySide, nameOf, type Party, SIDES, troopsOf } from "../engine/sides.ts";
import type { Gauge, Report } from "../engine/table.ts";
import { capitalised, grouped } from "../engine/words.ts";
import { isOneRow, PHONE } from "./measure.ts";
import { type Line, mention, type Section, type Span } from "./message.ts";

/** A side with more nations than this is summarised, and listed in full in the attached trail. */
export const NATIONS_SHOWN = 6;

const EMBLEMS: BySide<string> = { attacker: "⚔️", defender: "🛡️" };
const CELLS = 10;

export function firstFew(lines: Line[], most: number): Line[] {
  return lines.length <= most ? lines : [...lines.slice(0, most - 1), `… and ${grouped(lines.length - most + 1)} more`];
}

/** Each side's name and size, then what it lost and has left. */
export function sideSections(
  battle: Battle,
  most: number,
  report: Partial<Report> = {},
  outcome?: Outcome | null,
): Section[] {
  const parties = partiesOf(battle);
  const opposed = SIDES.every((side) => parties[side].length > 0);
  return SIDES.filter((side) => parties[side].length > 0).map((side) => {
    const allies = parties[side];
    const losses = outcome?.losses?.[side];
    const lines = [
      ...tollLines(troopsOf(allies), losses, report.gauges?.[side]),
      ...firstFew(partyLines(allies, losses), most),
      ...(report.losses?.[side] ?? []),
      ...(report.sides?.[side] ?? []),
    ];
    const title = opposed ? `${EMBLEMS[side]} ${capitalised(side)}` : "Force";
    const [alone, ally] = allies;
    // A heading cannot show a mention, and cannot stand with nothing under it.
    if (alone && !ally && (lines.length === 0 || alone.name.includes("<@")))
      return { title, lines: [partyLine(alone), ...lines], narrow: opposed };
    const name = alone && !ally ? labelOf(alone) : `${grouped(allies.length)} allies`;
    const troops = alone?.troops === undefined ? "" : ` · ${grouped(troopsOf(allies))}`;
    const player = alone?.player && !ally ? [`Played by ${mention(alone.player)}`] : [];
    return {
      title: `${opposed ? `${EMBLEMS[side]} ` : ""}${name}${troops}`,
      lines: [...lines, ...player],
      narrow: opposed,
    };
  });
}

/** What a nation is called wherever a card lists it. */
export function labelOf({ name }: Party): string {
  return name;
}

function playedBy({ name, player }: Party): string {
  return player && name !== mention(player) ? ` (${mention(player)})` : "";
}

function partyLine(party: Party): Span[] {
  return [{ strong: labelOf(party) }, playedBy(party), party.troops === undefined ? "" : ` · ${grouped(party.troops)}`];
}

/** Allies get a line each. */
function partyLines(allies: Party[], losses: number[] | undefined): Line[] {
  if (allies.length === 1) return [];
  return allies.map((party, index) => {
    const lost = losses?.[index];
    if (!lost || party.troops === undefined) return partyLine(party);
    return `${labelOf(party)}${playedBy(party)}: −${grouped(lost)} · ${grouped(party.troops - lost)} left`;
  });
}

function tollLines(troops: number, losses: number[] | undefined, gauge: Gauge | undefined): Line[] {
  const gauged: Line[] = gauge
    ? [[`${bar(gauge)} `, { strong: grouped(gauge.left) }, ` of ${grouped(gauge.had)} ${gauge.unit}`]]
    : [];
  if (!losses) return gauged;
  const lost = sum(losses);
  const left = troops - lost;
  const toll = [{ strong: lost === 0 ? "No losses" : `−${grouped(lost)}` }, ` · ${grouped(left)} left`];
  if (gauge) return [...gauged, toll];
  const cells = bar({ had: troops, left });
  const beside = [`${cells} `, ...toll];
  // Large counts would wrap in the middle, so they go under the bar.
  return isOneRow(beside, PHONE.body) ? [beside] : [cells, toll];
}

/** Empty only when nothing is left, and full only when nothing is lost. */
function bar({ had, left }: Pick<Gauge, "had" | "left">): string {
  const nearest = Math.min(Math.max(Math.round((left * CELLS) / had), 1), CELLS - 1);
  const filled = left <= 0 ? 0 : left >= had ? CELLS : nearest;
  return "▰".repeat(filled) + "▱".repeat(CELLS - filled);
}

/** Both sides in a line, for an action that tells nothing of them but their names. */
export function namesLine(battle: Battle): Line {
  const parties = partiesOf(battle);
  return SIDES.flatMap((side) =>
    parties[side].map((party) => `${EMBLEMS[side]} ${labelOf(party)}${playedBy(party)}`),
  ).join("  ");
}

/** "Terra Voltera v Candensia" */
export function matchup(names: BySide<string[]>): string {
  return SIDES.map((side) => nameOf(names[side].map((name) => ({ name }))))
    .filter((name) => name !== "")
    .join(" v ");
}
