import type { SelectQueryBuilder } from "kysely";
import type { Records, Schema } from "../schema.ts";
import { ownRows } from "./rows.ts";

export type MovementRow = Schema["movements"];

function movements(records: Records, nation: number): SelectQueryBuilder<Schema, "movements", MovementRow> {
  return ownRows(records, "movements").selectAll().where("nation", "=", nation);
}

/** Newest first. */
export async function movementsOnLines(records: Records, nation: number, lines: number[]): Promise<MovementRow[]> {
  if (lines.length === 0) return [];
  return movements(records, nation).where("line", "in", lines).orderBy("line", "desc").execute();
}

/** The latest movements that took troops away, other than those of `battle`. */
export function latestDrains(records: Records, nation: number, battle: number, limit: number): Promise<MovementRow[]> {
  return movements(records, nation)
    .where("amount", "<", 0)
    .where((where) => where.or([where("battle", "is", null), where("battle", "!=", battle)]))
    .orderBy("line", "desc")
    .limit(limit)
    .execute();
}

/** The last line written at or before `time`, or 0. */
export async function lineAt(records: Records, nation: number, time: number): Promise<number> {
  const latest = movements(records, nation).where("at", "<=", time).orderBy("at", "desc").orderBy("line", "desc");
  return (await latest.limit(1).executeTakeFirst())?.line ?? 0;
}
