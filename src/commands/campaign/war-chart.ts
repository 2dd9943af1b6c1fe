import type { Game, Nation } from "../../campaign/game.ts";
import { linesOf } from "../../campaign/movements.ts";
import { writeDate } from "../../cards/date.ts";
import type { Attachment } from "../../cards/message.ts";
import { lineChart } from "../../charts/lines.ts";
import { DAY } from "../../engine/arithmetic.ts";
import type { Calendar, War } from "../../log/ledger.ts";

const REAL_UNITS = [
  { name: "Days", length: DAY },
  { name: "Hours", length: 3_600_000 },
  { name: "Minutes", length: 60_000 },
];
const GAME_UNITS = [
  { name: "Years", length: 365.25 * DAY },
  { name: "Months", length: (365.25 * DAY) / 12 },
  { name: "Days", length: DAY },
];

const MAX_POINTS = 200;

type CalendarMove = Calendar & { at: number };

/** How far along the chart a moment of real time lies. */
interface Axis {
  label: string;
  x(at: number): number;
}

export async function strengthChart(
  game: Game,
  war: War,
  nations: Nation[],
  standInOf: (nation: Nation) => string,
): Promise<{ file: Attachment; axis: string } | undefined> {
  const histories = nations
    .toSorted((a, b) => b.troops - a.troops || a.id - b.id)
    .map((nation) => ({ name: nation.name, standIn: standInOf(nation), points: strengthThrough(game, nation, war) }));
  const times = histories.flatMap(({ points }) => points.at(-1)?.at ?? []);
  // A game of units has no troops to draw.
  if (!histories.some(({ points }) => points.some(({ troops }) => troops > 0))) return undefined;
  const last = Math.max(...times);
  const { label, x } =
    gameAxis(
      game.calendars.map(({ at, calendar }) => ({ ...calendar, at })),
      war.began,
      last,
    ) ?? measured(REAL_UNITS, (at) => at - war.began, last, "the war began");
  const series = histories.map(({ points, ...named }) => ({
    ...named,
    points: points.map(({ at, troops }) => ({ x: x(at), y: troops })),
  }));
  return {
    file: { name: "strength.png", data: await lineChart({ title: "Troops", series, xLabel: label }) },
    axis: label,
  };
}

/** A nation's troops through a war, from just before it began. A long war is sampled evenly. */
function strengthThrough(game: Game, nation: Nation, { began, ended }: War): { at: number; troops: number }[] {
  const all = linesOf(game, nation.id).filter(({ at }) => ended === null || at <= ended);
  const lines = all.slice(
    Math.max(
      0,
      all.findLastIndex(({ at }) => at < began),
    ),
  );
  const count = Math.min(MAX_POINTS, lines.length);
  return Array.from({ length: count }, (_, index) => Math.ceil((index * (lines.length - 1)) / Math.max(1, count - 1)))
    .flatMap((index) => lines[index] ?? [])
    .map(({ at, total }) => ({ at: Math.max(at, began), troops: total }));
}

/** In the largest unit of which the chart spans three. */
function measured(units: typeof REAL_UNITS, elapsed: (at: number) => number, last: number, since: string): Axis {
  const { name, length } = units.reduce((unit, smaller) => (elapsed(last) >= 3 * unit.length ? unit : smaller));
  return { label: `${name} since ${since}`, x: (at) => elapsed(at) / length };
}

/** By date, or by turn where only the turn has moved. A calendar that was set back stands still until it catches up. */
function gameAxis(moves: CalendarMove[], began: number, last: number): Axis | undefined {
  const start = moves.findLast(({ at }) => at <= began) ?? moves[0];
  if (!start) return undefined;
  const furthest = (measure: (move: CalendarMove) => number) => (time: number) =>
    moves.reduce(
      (most, move) => (move.at > began && move.at <= time ? Math.max(most, measure(move) - measure(start)) : most),
      0,
    );
  const [elapsed, turns] = [furthest(({ date }) => Date.parse(date)), furthest(({ turn }) => turn)];
  if (elapsed(last) === 0 && turns(last) > 0) return { label: "Turn", x: (at) => start.turn + turns(at) };
  return measured(GAME_UNITS, elapsed, last, writeDate(start.date));
}
