// When a turn closes in real time.

import { Temporal } from "temporal-polyfill";
import { DAY } from "../../engine/arithmetic.ts";
import { Refusal } from "../../engine/refusal.ts";
import type { Deadline, Period } from "../../log/seasons.ts";
import { attempt } from "../../reading/attempt.ts";
import { nameKey } from "../../reading/names.ts";
import type { Game } from "../game.ts";
import { parseTurnLength } from "./turn-length.ts";
import { presentTurn } from "./turns.ts";

const HOUR = DAY / 24;

export interface Due extends Deadline {
  /** When the owners who are not done are reminded. */
  reminder: number;
  /** The same for as long as the turn and the deadline are. */
  key: string;
}

/**
 * The present turn's deadline. A single one ends with its turn. One that repeats gives each later turn the first of its
 * times that leaves at least half a period to play, so a turn that began late is not closed at once.
 */
export function deadlineOf(game: Game): Due | undefined {
  const turn = presentTurn(game);
  if (!game.deadline || !turn) return undefined;
  const { seq, setAt, rule: deadline } = game.deadline;
  const isLaterTurn = turn.seq > seq;
  if (isLaterTurn && !deadline.every) return undefined;

  const since = isLaterTurn ? turn.at : setAt;
  const at = isLaterTurn && deadline.every ? firstAfter(deadline.at, deadline.every, game.zone, since) : deadline.at;
  return { ...deadline, at, reminder: at - Math.min(DAY, (at - since) / 4), key: `${seq}-${turn.seq}` };
}

/** Days and months are counted on the zone's clocks, so the hour stays the same across summer time. */
export function periodsAfter(time: number, { months, days, hours }: Period, count: number, zone = "UTC"): number {
  const start = Temporal.Instant.fromEpochMilliseconds(time).toZonedDateTimeISO(zone);
  return start.add({ months: months * count, days: days * count, hours: hours * count }).epochMilliseconds;
}

function firstAfter(first: number, every: Period, zone: string | undefined, since: number): number {
  const longest = every.months * 31 * DAY + every.days * DAY + every.hours * HOUR;
  const earliest = since + longest / 2;
  let count = Math.max(0, Math.floor((earliest - first) / longest) - 1);
  while (periodsAfter(first, every, count, zone) < earliest) count += 1;
  return periodsAfter(first, every, count, zone);
}

/** Reads "1 week", "3 days", "12 hours" or "daily". */
export function parsePeriod(typed: string): Period {
  const words = nameKey(typed).replace(/^(every|each) /, "");
  const plain = { hourly: "hour", daily: "day", weekly: "week", monthly: "month" }[words] ?? words;
  const hours = /^(?:an? |(\d{1,4}) ?)?h(?:ours?|rs?)?$/.exec(plain);
  const length = hours ? { months: 0, days: 0 } : attempt(() => parseTurnLength(plain));
  if (length instanceof Refusal) throw new Refusal('Write it like "1 week", "3 days" or "12 hours".');
  const period = { ...length, hours: hours ? Number(hours[1] ?? 1) : 0 };
  if (period.months + period.days + period.hours === 0) throw new Refusal("It must be at least an hour.");
  return period;
}
