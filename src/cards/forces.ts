import { sum } from "../engine/arithmetic.ts";
import { type Battle, type Outcome, partiesOf } from "../engine/ruleset.ts";
import { type BySide, nameOf, type Party, SIDES, type Side, troopsOf } from "../engine/sides.ts";
import type { Gauge, Report } from "../engine/table.ts";
import { capitalised, grouped } from "../engine/words.ts";
import { isOneRow, PHONE } from "./layout/measure.ts";
import { spansOf } from "./layout/plain.ts";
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
    const toll = [...tollLines(troopsOf(allies), losses, report.gauges?.[side]), ...(report.losses?.[side] ?? [])];
    const details = [...firstFew(allyLines(allies, losses), most), ...(report.sides?.[side] ?? [])];
    const { title, lines } = headed(allies, opposed ? side : undefined, toll, details.length > 0);
    // A folded card keeps only a side's first line, so everything essential goes on that one.
    const kept = lines.length > 0 ? [lines.flatMap((line, index) => [index > 0 ? "\n" : "", ...spansOf(line)])] : [];
    return { title, lines: [...kept, ...details], narrow: opposed, fold: "tail" };
  });
}

/** A heading cannot show a mention, or stand with nothing under it. Then the name goes on a line instead. */
function headed(allies: Party[], side: Side | undefined, toll: Line[], hasDetails: boolean): Section {
  const emblem = side ? `${EMBLEMS[side]} ` : "";
  const [alone, ally] = allies;
  const size = alone?.troops === undefined ? "" : ` · ${grouped(troopsOf(allies))}`;
  if (!alone || ally) return { title: `${emblem}${nameOf(allies)}${size}`, lines: toll };
  if (alone.name.includes("<@") || (toll.length === 0 && !hasDetails))
    return { title: emblem + capitalised(side ?? "force"), lines: [partyLine(alone), ...toll] };
  const player = alone.player ? [`Played by ${mention(alone.player)}`] : [];
  return { title: `${emblem}${labelOf(alone)}${size}`, lines: [...toll, ...player] };
}

/** What a nation is called wherever a card lists it. */
export function labelOf({ name, army }: Party): string {
  return army ? `${army.name} (${name})` : name;
}

function playedBy({ name, player }: Party): string {
  return player && name !== mention(player) ? ` (${mention(player)})` : "";
}

function partyLine(party: Party): Span[] {
  return [{ strong: labelOf(party) }, playedBy(party), party.troops === undefined ? "" : ` · ${grouped(party.troops)}`];
}

function allyLines(allies: Party[], losses: number[] | undefined): Line[] {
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

/** Both sides on one line, for an action whose sides have only names. */
export function namesLine(battle: Battle): Line {
  const parties = partiesOf(battle);
  return SIDES.flatMap((side) =>
    parties[side].map((party) => `${EMBLEMS[side]} ${labelOf(party)}${playedBy(party)}`),
  ).join(" · ");
}

/** "Terra Voltera v Candensia" */
export function matchup(names: BySide<string[]>): string {
  return SIDES.map((side) => nameOf(names[side].map((name) => ({ name }))))
    .filter((name) => name !== "")
    .join(" v ");
}
