import type { SelectQueryBuilder } from "kysely";
import type { Calendar } from "../../log/ledger.ts";
import type { Books, Tables } from "../schema.ts";

function settings({ db, server }: Books): SelectQueryBuilder<Tables, "calendar", Calendar> {
  return db.selectFrom("calendar").select(["date", "turn"]).where("server", "=", server).limit(1);
}

/** As it stood at entry `seq`, or as it stands now. */
export function loadCalendar(books: Books, seq = 2 ** 31 - 1): Promise<Calendar | undefined> {
  return settings(books).where("seq", "<=", seq).orderBy("seq", "desc").executeTakeFirst();
}

export function firstCalendar(books: Books): Promise<Calendar | undefined> {
  return settings(books).orderBy("seq").executeTakeFirst();
}
