import { writeDate } from "../../cards/date.ts";
import { Refusal } from "../../engine/refusal.ts";
import { oneLine, quoted } from "../../engine/words.ts";
import type { Calendar } from "../../log/ledger.ts";

const MONTHS = "january february march april may june july august september october november december".split(" ");
const LAST_YEAR = 9999;

const YEAR_FIRST = /^(?<year>\d{4})[-/. ](?<month>\d\d?)[-/. ](?<day>\d\d?)$/;
const DAY_FIRST = /^(?:(?<day>\d\d?)(?:st|nd|rd|th|\.)?[- ](?:of )?)?(?<month>[a-z]{3,})[.,]?[- ](?<year>\d{3,4})$/;
const MONTH_FIRST = /^(?<month>[a-z]{3,})\.? (?<day>\d\d?)(?:st|nd|rd|th)?,? (?<year>\d{3,4})$/;
const EITHER_FIRST = /^(\d\d?)[-/. ](\d\d?)[-/. ](\d{4})$/;

/** Gives a game date as the ledger keeps it: 1914-08-04. A month alone means its first day. */
export function parseDate(typed: string): string {
  const text = oneLine(typed.normalize("NFKC")).toLowerCase();
  const [, first, second, year] = (EITHER_FIRST.exec(text) ?? []).map(Number);
  if (first !== undefined && second !== undefined && year !== undefined) {
    if (second > 12) return dateOf(year, first, second);
    if (first > 12 || first === second) return dateOf(year, second, first);
    const [one, other] = [dateOf(year, second, first), dateOf(year, first, second)].map(writeDate).map(quoted);
    throw new Refusal(`That could mean two things. Write ${one} or ${other}.`);
  }
  const found = (YEAR_FIRST.exec(text) ?? DAY_FIRST.exec(text) ?? MONTH_FIRST.exec(text))?.groups;
  if (!found?.month) throw new Refusal('That is not a date. Write it like "4 August 1914" or 1914-08-04.');
  const { month, day = "1" } = found;
  return dateOf(
    Number(found.year),
    Number(month) || MONTHS.findIndex((name) => name.startsWith(month)) + 1,
    Number(day),
  );
}

/** The calendar, some months and days on. Whole months from 31 January give 28 February, and then 31 March. */
export function movedOn({ day, ...calendar }: Calendar, months: number, days: number): Calendar {
  const wanted = day ?? new Date(calendar.date).getUTCDate();
  const time = months > 0 ? monthsAfter(calendar.date, months, wanted) : new Date(calendar.date);
  const fallsShort = days === 0 && time.getUTCDate() < wanted;
  time.setUTCDate(time.getUTCDate() + days);
  const date = dateOf(time.getUTCFullYear(), time.getUTCMonth() + 1, time.getUTCDate());
  return { ...calendar, date, ...(fallsShort && { day: wanted }) };
}

/** Six months after 31 August is the last day of February. */
export function monthsAfter(date: string, months: number, day = new Date(date).getUTCDate()): Date {
  const from = new Date(date);
  const lastDay = midnight(from.getUTCFullYear(), from.getUTCMonth() + 2 + months, 0);
  lastDay.setUTCDate(Math.min(day, lastDay.getUTCDate()));
  return lastDay;
}

function dateOf(year: number, month: number, day: number): string {
  if (year < 1 || year > LAST_YEAR) throw new Refusal(`The calendar runs from the year 1 to ${LAST_YEAR}.`);
  const time = midnight(year, month, day);
  if (time.getUTCMonth() + 1 !== month) throw new Refusal("There is no such day. Check the day and the month.");
  return time.toISOString().slice(0, 10);
}

// Date.UTC would read the years below 100 as 1900 to 1999.
function midnight(year: number, month: number, day: number): Date {
  const time = new Date(0);
  time.setUTCFullYear(year, month - 1, day);
  return time;
}
