import { type Calendar, ledgerChange } from "../../log/ledger.ts";
import type { Records } from "../schema.ts";
import { ownRows } from "./rows.ts";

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
  const changes = await ownRows(records, "entries")
    .select("body")
    .where("battle", "=", 0)
    .where("seq", "<", seq)
    .where("kind", "=", "campaign")
    .where("body", "like", `%"${kind}":[{%`)
    .orderBy("seq", "desc")
    .execute();
  for (const { body } of changes) {
    for (const { id, traits } of ledgerChange.shape[kind].parse(JSON.parse(body).ledger[kind]) ?? []) {
      if (wanted.delete(id)) found.set(id, traits);
    }
    if (wanted.size === 0) break;
  }
  return found;
}

export type CalendarMove = Pick<Calendar, "date" | "turn"> & { at: number };

/** Each setting of the calendar, with the real time at which it was made. */
export async function calendarMoves({ db, server }: Records): Promise<CalendarMove[]> {
  const rows = await db
    .selectFrom("calendar")
    .innerJoin("entries", (join) =>
      join.onRef("entries.server", "=", "calendar.server").onRef("entries.seq", "=", "calendar.seq"),
    )
    .select(["date", "turn", "body"])
    .where("calendar.server", "=", server)
    .orderBy("calendar.seq")
    .execute();
  return rows.map(({ date, turn, body }) => ({ date, turn, at: Date.parse(JSON.parse(body).at) }));
}
