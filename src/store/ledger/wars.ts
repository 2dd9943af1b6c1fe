import type { SelectQueryBuilder } from "kysely";
import type { Peace } from "../../engine/campaign.ts";
import { groupsOf } from "../../engine/groups.ts";
import type { Foe, War } from "../../log/ledger.ts";
import { nameKey } from "../../reading/names.ts";
import { compiledOnce } from "../compiled.ts";
import type { Records, Schema } from "../schema.ts";
import { type Nation, nationsNamed } from "./nations.ts";
import { chunks, giveWayAfter, ownRows, upsertInto } from "./rows.ts";

export type WarRow = Schema["wars"];

/** Those still being fought, then the rest; newest first within each. */
export async function allWars(records: Records): Promise<WarRow[]> {
  const rows = await ownRows(records, "wars").selectAll().orderBy("id", "desc").execute();
  return rows.sort((a, b) => Number(a.ended !== null) - Number(b.ended !== null));
}

const selectWars = compiledOnce((records, ids: readonly number[]) =>
  ownRows(records, "wars").select(["id", "name", "began", "ended"]).where("id", "in", ids),
);
const selectMembers = compiledOnce((records, ids: readonly number[]) =>
  ownRows(records, "belligerents")
    .select(["war", "place", "name", "nation", "side", "joined", "left", "drawn", "declared"])
    .where("war", "in", ids),
);

export async function warsNumbered(records: Records, ids: readonly number[]): Promise<War[]> {
  if (ids.length === 0) return [];
  const wars = await selectWars(records, ids);
  const members = await selectMembers(records, ids);
  await giveWayAfter(records, members.length);
  members.sort((a, b) => a.place - b.place);
  const byWar = groupsOf(members, ({ war }) => war);
  return wars
    .sort((a, b) => a.id - b.id)
    .map(({ id, name, began, ended }) => ({
      id,
      name,
      began,
      ended,
      belligerents: (byWar.get(id) ?? []).map(({ name, nation, side, joined, left, drawn, declared }) => ({
        name,
        nation,
        side,
        joined,
        left,
        drawn,
        declared,
      })),
    }));
}

function spells(records: Records): SelectQueryBuilder<Schema, "belligerents", { war: number }> {
  return ownRows(records, "belligerents").select("war");
}

const selectFighting = compiledOnce((records, ids: number[]) =>
  spells(records).where("left", "is", null).where("nation", "in", ids),
);

/** The wars that any of these nations is still in. */
export function warsOf(records: Records, foes: readonly Foe[]): Promise<War[]> {
  return warsLeftSince(records, foes, null);
}

/** The wars that any of these nations left at or after `time`; with null, has not left. */
export async function warsLeftSince(records: Records, foes: readonly Foe[], time: number | null): Promise<War[]> {
  const left = (): ReturnType<typeof spells> => spells(records).where("left", time === null ? "is" : ">=", time);
  const ids = foes.flatMap(({ nation }) => nation ?? []);
  const keys = foes.flatMap(({ name, nation }) => (nation ? [] : nameKey(name)));
  const rows = [
    ...(ids.length > 0
      ? await (time === null ? selectFighting(records, ids) : left().where("nation", "in", ids).execute())
      : []),
    ...(keys.length > 0 ? await left().where("key", "in", keys).where("nation", "is", null).execute() : []),
  ];
  return warsNumbered(records, [...new Set(rows.map(({ war }) => war))]);
}

/** The wars that are still being fought, with their belligerents. */
export async function openWars(records: Records): Promise<War[]> {
  return warsNumbered(
    records,
    (await allWars(records)).flatMap(({ id, ended }) => (ended === null ? id : [])),
  );
}

/** A nation that is first registered takes over the wars that were fought under its name. */
export async function adoptWars(records: Records, registered: readonly Nation[]): Promise<void> {
  const { db, server } = records;
  if (registered.length === 0) return;
  const strangers = ownRows(records, "belligerents").select("key").where("nation", "is", null);
  const keys = new Set((await strangers.distinct().execute()).map(({ key }) => key));
  for (const { id, key } of registered.filter(({ key }) => keys.has(key))) {
    await db
      .updateTable("belligerents")
      .set({ nation: id })
      .where("server", "=", server)
      .where("key", "=", key)
      .where("nation", "is", null)
      .execute();
  }
}

export async function peaceOf(records: Records, nation: number): Promise<Peace> {
  const spells = ownRows(records, "belligerents").select("left").where("nation", "=", nation).limit(1);
  const open = await spells.where("left", "is", null).executeTakeFirst();
  const last = await spells.where("left", "is not", null).orderBy("left", "desc").executeTakeFirst();
  return { atWar: open !== undefined, since: last?.left ?? null };
}

export async function nextWarId(records: Records): Promise<number> {
  const last = await ownRows(records, "wars").select("id").orderBy("id", "desc").limit(1).executeTakeFirst();
  return (last?.id ?? 0) + 1;
}

const put = upsertInto("wars", ["id"]);

export async function putWar({ db, server }: Records, { belligerents, ...war }: War): Promise<void> {
  await put({ db, server }, [{ server, ...war }]);
  await db.deleteFrom("belligerents").where("server", "=", server).where("war", "=", war.id).execute();
  const byName = await nationsNamed(
    { db, server },
    belligerents.flatMap(({ name, nation }) => (nation === undefined ? name : [])),
  );
  const holderOf = (name: string): number | null => byName.find(({ key }) => key === nameKey(name))?.id ?? null;
  const rows = belligerents.map((member, place): Schema["belligerents"] => ({
    ...member,
    nation: member.nation === undefined ? holderOf(member.name) : member.nation,
    server,
    war: war.id,
    place,
    key: nameKey(member.name),
  }));
  for (const some of chunks(rows)) await db.insertInto("belligerents").values(some).execute();
}
