import type { SelectQueryBuilder } from "kysely";
import type { Calendar } from "../../log/ledger.ts";
import type { Records, Schema } from "../schema.ts";

function settings({ db, server }: Records): SelectQueryBuilder<Schema, "calendar", Calendar> {
  return db.selectFrom("calendar").select(["date", "turn"]).where("server", "=", server).limit(1);
}

/** As it stood at entry `seq`, or as it stands now. */
export function loadCalendar(records: Records, seq = 2 ** 31 - 1): Promise<Calendar | undefined> {
  return settings(records).where("seq", "<=", seq).orderBy("seq", "desc").executeTakeFirst();
}

export function firstCalendar(records: Records): Promise<Calendar | undefined> {
  return settings(records).orderBy("seq").executeTakeFirst();
}

/** A turn's number, and the entry that began it. */
export interface Turn {
  turn: number;
  since: number;
}

export async function presentTurn(records: Records): Promise<Turn | undefined> {
  const calendar = await loadCalendar(records);
  if (!calendar) return undefined;
  const moves = settings(records).select("seq");
  const before = await moves.where("turn", "!=", calendar.turn).orderBy("seq", "desc").executeTakeFirst();
  const first = await moves
    .where("seq", ">", before?.seq ?? -1)
    .orderBy("seq")
    .executeTakeFirstOrThrow();
  return { turn: calendar.turn, since: first.seq };
}
