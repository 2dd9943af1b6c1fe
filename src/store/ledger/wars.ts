import type { Peace } from "../../engine/campaign.ts";
import type { War } from "../../log/ledger.ts";
import { nameKey } from "../../reading/names.ts";
import type { Records, Schema } from "../schema.ts";
import { chunks, overwriting } from "./rows.ts";

export type WarRow = Schema["wars"];

/** Those still being fought, then the rest; newest first within each. */
export async function allWars({ db, server }: Records): Promise<WarRow[]> {
  const rows = await db.selectFrom("wars").selectAll().where("server", "=", server).orderBy("id", "desc").execute();
  return rows.sort((a, b) => Number(a.ended !== null) - Number(b.ended !== null));
}

export async function warsNumbered({ db, server }: Records, ids: readonly number[]): Promise<War[]> {
  if (ids.length === 0) return [];
  const wars = await db
    .selectFrom("wars")
    .select(["id", "name", "began", "ended"])
    .where("server", "=", server)
    .where("id", "in", ids)
    .execute();
  const members = await db
    .selectFrom("belligerents")
    .selectAll()
    .where("server", "=", server)
    .where("war", "in", ids)
    .execute();
  members.sort((a, b) => a.place - b.place);
  return wars
    .sort((a, b) => a.id - b.id)
    .map((war) => ({
      ...war,
      belligerents: members
        .filter((member) => member.war === war.id)
        .map(({ name, side, joined, left, drawn, declared }) => ({
          name,
          side,
          joined,
          left,
          drawn,
          declared,
        })),
    }));
}

/** The wars that any of these nations is still in. */
export function warsOf(records: Records, names: readonly string[]): Promise<War[]> {
  return warsLeftSince(records, names, null);
}

/** The wars that any of these nations left at or after `time`; with null, has not left. */
export async function warsLeftSince(records: Records, names: readonly string[], time: number | null): Promise<War[]> {
  const rows = await records.db
    .selectFrom("belligerents")
    .select("war")
    .where("server", "=", records.server)
    .where("key", "in", names.map(nameKey))
    .where("left", time === null ? "is" : ">=", time)
    .execute();
  return warsNumbered(records, [...new Set(rows.map(({ war }) => war))]);
}

export async function peaceOf({ db, server }: Records, name: string): Promise<Peace> {
  const spells = db
    .selectFrom("belligerents")
    .select("left")
    .where("server", "=", server)
    .where("key", "=", nameKey(name))
    .limit(1);
  const open = await spells.where("left", "is", null).executeTakeFirst();
  const last = await spells.where("left", "is not", null).orderBy("left", "desc").executeTakeFirst();
  return { atWar: open !== undefined, since: last?.left ?? null };
}

export async function nextWarId({ db, server }: Records): Promise<number> {
  const last = await db
    .selectFrom("wars")
    .select("id")
    .where("server", "=", server)
    .orderBy("id", "desc")
    .limit(1)
    .executeTakeFirst();
  return (last?.id ?? 0) + 1;
}

export async function putWar({ db, server }: Records, { belligerents, ...war }: War): Promise<void> {
  await db
    .insertInto("wars")
    .values({ ...war, server })
    .onConflict((conflict) => conflict.columns(["server", "id"]).doUpdateSet(overwriting(["name", "began", "ended"])))
    .execute();
  await db.deleteFrom("belligerents").where("server", "=", server).where("war", "=", war.id).execute();
  const rows = belligerents.map((member, place): Schema["belligerents"] => ({
    ...member,
    server,
    war: war.id,
    place,
    key: nameKey(member.name),
  }));
  for (const some of chunks(rows)) await db.insertInto("belligerents").values(some).execute();
}
