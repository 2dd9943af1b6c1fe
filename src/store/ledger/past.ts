import { type Calendar, ledgerChange } from "../../log/ledger.ts";
import { calendarPages, campaignPages } from "../entries.ts";
import type { Records } from "../schema.ts";

/** The traits that these nations or armies had on file at entry `seq`. Only the log remembers, so this reads it backwards. */
export async function traitsAt(
  records: Records,
  kind: "nations" | "armies",
  ids: readonly number[],
  seq: number,
): Promise<Map<number, Record<string, string>>> {
  const found = new Map<number, Record<string, string>>();
  const wanted = new Set(ids);
  if (wanted.size === 0) return found;
  for await (const page of campaignPages(records, seq)) {
    for (const { body } of page) {
      // Most entries only move troops, and need not be parsed.
      if (!body?.includes(`"${kind}":[{`)) continue;
      for (const { id, traits } of ledgerChange.shape[kind].parse(JSON.parse(body).ledger[kind]) ?? []) {
        if (wanted.delete(id)) found.set(id, traits);
      }
      if (wanted.size === 0) return found;
    }
  }
  return found;
}

export type CalendarMove = Pick<Calendar, "date" | "turn"> & { at: number };

/** Each setting of the calendar, with the real time at which it was made. */
export async function calendarMoves(records: Records): Promise<CalendarMove[]> {
  const moves: CalendarMove[] = [];
  for await (const page of calendarPages(records)) {
    for (const { body } of page) {
      const { at, ledger } = JSON.parse(body ?? "");
      const { date, turn } = ledgerChange.shape.calendar.unwrap().parse(ledger.calendar);
      moves.push({ date, turn, at: Date.parse(at) });
    }
    await records.giveWay?.();
  }
  return moves;
}
