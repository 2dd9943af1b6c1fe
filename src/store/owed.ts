// The rolled turns whose cards and report have not all reached Discord.
import type { Kysely } from "kysely";
import { ownRows, type Records, type Schema } from "./schema.ts";

export type Owed = Schema["owed"];

/** `report` is the entry that ended the turn. */
export async function owe({ db, server }: Records, report: number, channel: string): Promise<void> {
  await db.insertInto("owed").values({ server, report, channel, posted: 0 }).execute();
}

/** How many of a turn's posts are out, unless they all are. */
export async function postedOf(records: Records, report: number): Promise<number | undefined> {
  return (await ownRows(records, "owed").select("posted").where("report", "=", report).executeTakeFirst())?.posted;
}

/** On every server, oldest first. */
export function allOwed(db: Kysely<Schema>): Promise<Owed[]> {
  return db.selectFrom("owed").selectAll().orderBy("report").execute();
}

export async function notePosted({ db, server }: Records, report: number, posted: number): Promise<void> {
  await db
    .updateTable("owed")
    .set({ posted })
    .where("server", "=", server)
    .where("report", "=", report)
    .where("posted", "<", posted)
    .execute();
}

export async function settleOwed({ db, server }: Records, report: number): Promise<void> {
  await db.deleteFrom("owed").where("server", "=", server).where("report", "=", report).execute();
}
