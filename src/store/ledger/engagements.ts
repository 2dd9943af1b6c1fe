import { type SelectQueryBuilder, sql } from "kysely";
import { z } from "zod";
import type { Engagement } from "../../log/ledger.ts";
import { engagementDetail } from "../../log/ledger.ts";
import type { Records, Schema } from "../schema.ts";
import { nationTag } from "../tags.ts";
import type { Turn } from "./calendar.ts";
import { chunks, overwriting } from "./rows.ts";

type Row = Schema["engagements"];
type Query = SelectQueryBuilder<Schema, "engagements", Row>;

const storedLines = z.array(z.int());

function engagements({ db, server }: Records): Query {
  return db.selectFrom("engagements").selectAll().where("server", "=", server);
}

// Sorted here: asked for an order, SQLite would walk the primary key and not the narrow index.
async function load(query: Query): Promise<Engagement[]> {
  return (await query.execute())
    .map(({ server: _, restored_by, detail, ...rest }) => ({
      ...rest,
      ...engagementDetail.parse(JSON.parse(detail)),
      restoredBy: storedLines.parse(JSON.parse(restored_by)),
    }))
    .sort((a, b) => a.battle - b.battle || a.nation - b.nation);
}

export async function engagementsIn(records: Records, battles: readonly number[]): Promise<Engagement[]> {
  const found: Engagement[][] = [];
  for (const some of chunks([...new Set(battles)]))
    found.push(await load(engagements(records).where("battle", "in", some)));
  return found.flat();
}

/** Those of the turn that began at entry `since`. An earlier turn may have had the same number. */
export function finishedInTurn(records: Records, { turn, since }: Turn, nations: number[]): Promise<Engagement[]> {
  const fought = engagements(records).where("turn", "=", turn).where("nation", "in", nations);
  const earlier = records.db
    .selectFrom("entries")
    .select("seq")
    .where("entries.server", "=", records.server)
    .where("entries.battle", "=", sql.ref<number>("engagements.battle"))
    .where("seq", "<", since);
  return load(fought.where("state", "=", "done").where(({ not, exists }) => not(exists(earlier))));
}

/** These nations' parts in unfinished fights. */
export async function unfinishedOf(records: Records, nations: number[]): Promise<Engagement[]> {
  return nations.length === 0
    ? []
    : load(engagements(records).where("state", "=", "open").where("nation", "in", nations));
}

export function withMissing(records: Records, nation: number): Promise<Engagement[]> {
  return load(engagements(records).where("nation", "=", nation).where("missing", ">", 0));
}

export function withWounded(records: Records): Promise<Engagement[]> {
  return load(engagements(records).where("wounded", ">", 0));
}

function standingIn(records: Records, war: number): Query {
  return engagements(records).where("war", "=", war).where("state", "!=", "void");
}

/** Whether a nation, given by its id or else its name, has fought in the war from battle `from` on, `except` aside. */
export async function hasFought(
  records: Records,
  war: number,
  who: number | string,
  { from, except }: { from: number; except: number },
): Promise<boolean> {
  const others = standingIn(records, war).where("battle", ">=", from).where("battle", "!=", except).limit(1);
  if (typeof who === "number") return (await others.where("nation", "=", who).execute()).length > 0;
  const tagged = records.db.selectFrom("tags").select("battle").where("server", "=", records.server);
  return (await others.where("battle", "in", tagged.where("tag", "=", nationTag(who))).execute()).length > 0;
}

export async function lossesInWar(records: Records, war: number): Promise<Map<number, number>> {
  const rows = await standingIn(records, war)
    .clearSelect()
    .select(({ fn }) => ["nation", fn.sum<number>("losses").as("losses")])
    .groupBy("nation")
    .execute();
  return new Map(rows.map(({ nation, losses }) => [nation, losses]));
}

/** Newest first. */
export async function battlesInWar(records: Records, war: number): Promise<number[]> {
  const rows = await standingIn(records, war)
    .clearSelect()
    .select("battle")
    .distinct()
    .orderBy("battle", "desc")
    .execute();
  return rows.map(({ battle }) => battle);
}

export async function putEngagements({ db, server }: Records, changed: readonly Engagement[]): Promise<void> {
  const rows = changed.map(
    ({ restoredBy, detachments, unitsLost, sizes, ...rest }): Row => ({
      ...rest,
      server,
      detail: JSON.stringify(engagementDetail.parse({ detachments, unitsLost, sizes })),
      restored_by: JSON.stringify(restoredBy),
    }),
  );
  const columns = Object.keys(rows[0] ?? {}).filter((column) => !["server", "battle", "nation"].includes(column));
  for (const some of chunks(rows)) {
    await db
      .insertInto("engagements")
      .values(some)
      .onConflict((conflict) => conflict.columns(["server", "battle", "nation"]).doUpdateSet(overwriting(columns)))
      .execute();
  }
}

export type BattleOnFile = Pick<Schema["battles"], "state" | "hidden" | "at"> & {
  /** Its first entry. */
  seq: number;
};

export async function battleOnFile({ db, server }: Records, number: number): Promise<BattleOnFile | undefined> {
  const row = await db
    .selectFrom("battles")
    .select(["state", "hidden", "at"])
    .where("server", "=", server)
    .where("number", "=", number)
    .executeTakeFirst();
  if (!row) return undefined;
  const entries = await db
    .selectFrom("entries")
    .select("seq")
    .where("server", "=", server)
    .where("battle", "=", number)
    .execute();
  return { ...row, seq: Math.min(...entries.map(({ seq }) => seq)) };
}
