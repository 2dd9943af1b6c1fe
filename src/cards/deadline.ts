import { counted, listed } from "../engine/words.ts";
import type { Deadline, Period } from "../log/seasons.ts";
import type { Span } from "./message.ts";
export function deadlineLine({ at, every, roll }: Deadline): Span[] {
  return [
    `⏰ The turn ${roll ? "is played" : "closes"} `,
    { time: at },
    every ? `, and then every ${writePeriod(every)}` : "",
  ];
}

function writePeriod(period: Period): string {
  const { months, days, hours } = period;
  const counts = { month: months, week: days % 7 === 0 ? days / 7 : 0, day: days % 7 === 0 ? 0 : days, hour: hours };
  const parts = Object.entries(counts).flatMap(([unit, count]) => (count > 0 ? counted(count, unit) : []));
  return listed(parts).replace(/^1 (\w+)$/, "$1");
}
