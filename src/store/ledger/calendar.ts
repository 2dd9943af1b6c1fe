import { type SelectQueryBuilder, sql } from "kysely";
import type { Calendar } from "../../log/ledger.ts";
import { compiledOnce } from "../compiled.ts";
import { findEntry } from "../entries.ts";
import type { Records, Schema } from "../schema.ts";
import { ownRows } from "./rows.ts";

type Row = Schema["calendar"];

function settings(records: Records): SelectQueryBuilder<Schema, "calendar", Row> {
  return ownRows(records, "calendar").selectAll().limit(sql.lit(1));
}

function toCalendar({ date, turn, months, days }: Row): Calendar {
  return { date, turn, ...(months !== null && days !== null && { length: { months, days } }) };
}

const selectLatest = compiledOnce((records, seq: number) =>
  settings(records).where("seq", "<=", seq).orderBy("seq", "desc"),
);

/** As it stood at entry `seq`, or as it stands now. */
export async function loadCalendar(records: Records, seq = 2 ** 31 - 1): Promise<Calendar | undefined> {
  const [row] = await selectLatest(records, seq);
  // Only the entry has the `day`, which matters at the end of a month.
  const entry = row && row.date.slice(-2) >= "28" && (await findEntry(records, "seq", row.seq));
  return entry ? JSON.parse(entry.body ?? "").ledger.calendar : row && toCalendar(row);
}

export async function firstCalendar(records: Records): Promise<Calendar | undefined> {
  const row = await settings(records).orderBy("seq").executeTakeFirst();
  return row && toCalendar(row);
}

export async function putCalendar(records: Records, { date, turn, length }: Calendar, seq: number): Promise<void> {
  const { db, server } = records;
  const last = await ownRows(records, "battles").select("number").orderBy("number", "desc").limit(1).executeTakeFirst();
  const row = {
    server,
    seq,
    date,
    turn,
    months: length?.months ?? null,
    days: length?.days ?? null,
    battles: last?.number ?? 0,
  };
  await db.insertInto("calendar").values(row).execute();
}

/** A turn's number, and the entry that began it. */
export interface Turn {
  turn: number;
  since: number;
  /** How many battles came before it. */
  battles: number;
}

/** The first setting since the last that had another turn than the present one. */
const selectTurn = compiledOnce((records) => {
  const newest = settings(records).clearSelect().orderBy("seq", "desc");
  const before = newest.select("seq").where("turn", "!=", newest.select("turn"));
  return settings(records).where("seq", ">", sql<number>`coalesce(${before}, -1)`).orderBy("seq");
});

export async function presentTurn(records: Records): Promise<Turn | undefined> {
  const [first] = await selectTurn(records);
  return first && { turn: first.turn, since: first.seq, battles: first.battles };
}
