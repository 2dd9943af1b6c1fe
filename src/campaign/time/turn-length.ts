import { DAY } from "../../engine/arithmetic.ts";
import { Refusal } from "../../engine/refusal.ts";
import { counted, listed } from "../../engine/words.ts";
import type { Calendar } from "../../log/ledger.ts";
import { parseCount } from "../../reading/count.ts";
import { nameKey } from "../../reading/names.ts";
import { movedOn } from "./dates.ts";

export type TurnLength = NonNullable<Calendar["length"]>;

const MAX_MONTHS = 1200;

const SPELT = "one two three four five six seven eight nine ten eleven twelve".split(" ");

const SPANS: Record<string, TurnLength> = {
  day: { months: 0, days: 1 },
  week: { months: 0, days: 7 },
  fortnight: { months: 0, days: 14 },
  month: { months: 1, days: 0 },
  quarter: { months: 3, days: 0 },
  season: { months: 3, days: 0 },
  year: { months: 12, days: 0 },
};

/** Reads "1 week", "3 months", "a year" or "1 month and 2 weeks". */
export function parseTurnLength(typed: string): TurnLength {
  const length = { months: 0, days: 0 };
  for (const part of nameKey(typed).split(/, ?(?:and )?| and |(?<=\p{L}) (?=\d)/u)) {
    const [, figure = "", word = ""] = /^(?:an? )?(.*?)[ -]?([a-z]+?)s?$/.exec(part) ?? [];
    const [span, another] = Object.keys(SPANS).filter((name) => name.startsWith(word) && word !== "");
    const unit = span && !another && SPANS[span];
    if (!unit) throw new Refusal('That is not a length of time. Write it like "1 week" or "3 months".');
    const count = figure === "" ? 1 : SPELT.indexOf(figure) + 1 || parseCount(figure);
    length.months += count * unit.months;
    length.days += count * unit.days;
  }
  if (length.months + length.days / 30 > MAX_MONTHS) throw new Refusal("A turn can last 100 years at most.");
  return length;
}

export function writeTurnLength({ months, days }: TurnLength): string {
  const inMonths = months % 12 === 0 ? counted(months / 12, "year") : counted(months, "month");
  const inDays = days % 7 === 0 ? counted(days / 7, "week") : counted(days, "day");
  return listed([...(months > 0 ? [inMonths] : []), ...(days > 0 ? [inDays] : [])]) || "no time";
}

export function turnsAfter(calendar: Calendar, turns: number): Calendar {
  const { months = 0, days = 0 } = calendar.length ?? {};
  return { ...movedOn(calendar, months * turns, days * turns), turn: calendar.turn + turns };
}

export function daysInTurn(calendar: Calendar): number {
  return (Date.parse(turnsAfter(calendar, 1).date) - Date.parse(calendar.date)) / DAY;
}
