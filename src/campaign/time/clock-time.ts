// Reading a moment of real time, and a time zone.

import { Temporal } from "temporal-polyfill";
import { Ambiguity, Refusal } from "../../engine/refusal.ts";
import { oneLine, quoted } from "../../engine/words.ts";
import { matching, nameKey, notAmong } from "../../reading/names.ts";

const EXAMPLES = 'Write it like "Friday 20:00", "8 January 18:30" or "in 2 hours".';
const COMMON_ZONES = [
  ...["America/Los_Angeles", "America/Chicago", "America/New_York", "Europe/London", "Europe/Berlin"],
  ...["Asia/Kolkata", "Asia/Manila", "Australia/Sydney", "UTC"],
];

export function zonesMatching(typed: string): string[] {
  return typed.trim() === ""
    ? COMMON_ZONES
    : matching(typed, [...new Set([...COMMON_ZONES, ...Intl.supportedValuesOf("timeZone")])]);
}

/** By its full name or its city. "EST" and its like are refused, since they know nothing of summer time. */
export function parseZone(typed: string): string {
  const wanted = nameKey(typed).replaceAll(" ", "_");
  const zone = zonesMatching(typed).find((name) =>
    [name, name.split("/").at(-1)].some((one) => one?.toLowerCase() === wanted),
  );
  if (zone) return zone;
  throw notAmong(zonesMatching(typed), typed, "Name the zone by a large city in it, such as Berlin or New York.");
}

/** In milliseconds since 1970. What could mean two things is asked about, as readings of the options `option` and `zone`. */
export async function parseMoment(
  typed: string,
  zone: string | undefined,
  now: number,
  option: string,
): Promise<number> {
  const text = oneLine(typed.normalize("NFKC"));
  const stamp = /^<t:(\d{1,11})(?::[a-z])?>$/i.exec(text)?.[1];
  if (stamp) return Number(stamp) * 1000;
  const [, first = 0, second = 0] = (/(?<![\d/.-])(\d\d?)[/.-](\d\d?)(?![\d:])/.exec(text) ?? []).map(Number);
  if (first !== second && first <= 12 && second <= 12)
    throw new Refusal("That date could mean two things. Write the month as a word.", option);

  // Loaded here, since most servers never set a deadline.
  const { casual } = await import("chrono-node/en");
  const here = Temporal.Instant.fromEpochMilliseconds(now).toZonedDateTimeISO(zone ?? "UTC");
  const reference = { instant: new Date(now), timezone: here.offsetNanoseconds / 60e9 };
  const [found] = casual.parse(text, reference, { forwardDate: true });
  const unread = found ? text.replace(found.text, "").replace(/\b(on|at)\b|[\s,.]/gi, "") : text;
  if (!found || found.end || unread !== "") throw new Refusal(`That is not a time. ${EXAMPLES}`, option);

  const { start } = found;
  if (/^in\b/i.test(text)) return start.date().getTime();
  if (!start.isCertain("hour")) throw new Refusal(`Give the time of day too. ${EXAMPLES}`, option);
  if (!zone && !start.isCertain("timezoneOffset")) {
    const readings = COMMON_ZONES.map((name) => ({ label: cityOf(name), options: { zone: name } }));
    throw new Ambiguity(`In which time zone is ${quoted(text)}? For any other, give its city as zone.`, readings);
  }

  const hour = start.get("hour") ?? 0;
  if (hour >= 1 && hour < 12 && !start.isCertain("meridiem") && !/\b0\d[:.]|\d{4}-/.test(text)) {
    const readings = ["am", "pm"].map((half) => ({
      label: `${hour} ${half}`,
      options: { [option]: text.replace(new RegExp(`.*\\b${hour}(:\\d\\d)?\\b`), `$& ${half}`) },
    }));
    throw new Ambiguity(`Is ${quoted(text)} in the morning or the evening?`, readings);
  }
  if (start.isCertain("timezoneOffset")) return start.date().getTime();
  // The zone's offset on that day may not be today's.
  const part = (name: "year" | "month" | "day" | "minute"): number => start.get(name) ?? 0;
  const clock = new Temporal.PlainDateTime(part("year"), part("month"), part("day"), hour, part("minute"));
  return clock.toZonedDateTime(here.timeZoneId).epochMilliseconds;
}

export function cityOf(zone: string): string {
  return zone.replace(/.*\//, "").replaceAll("_", " ");
}
