import { type SelectQueryBuilder, sql } from "kysely";
import type { Units } from "../../engine/holding.ts";
import type { Particulars } from "../../log/ledger.ts";
import { nameKey } from "../../reading/names.ts";
import { compiledOnce } from "../compiled.ts";
import type { Records, Schema } from "../schema.ts";
import { copyTags, nationTag } from "../tags.ts";
import { ownRows, rowsAmong, rowsById, upsertInto } from "./rows.ts";
import type { Sums } from "./schema.ts";

type Row = Schema["nations"];

export type Nation = Particulars & Sums & Pick<Row, "key" | "seq"> & { aliases: string[]; units: Units };

function nations(records: Records): SelectQueryBuilder<Schema, "nations", Row> {
  return ownRows(records, "nations").selectAll();
}

/** Field by field, since spreading a database's row takes ten times as long, and a ledger has thousands. */
function toNation(row: Row): Nation {
  const { id, name, key, owner, seq, aliases, traits, units, retired } = row;
  const { troops, granted, lost, returned, replenished, lines, committed, missing, wounded } = row;
  // biome-ignore format: a list of names
  return {
    id, name, key, owner, seq, troops, granted, lost, returned, replenished, lines, committed, missing, wounded,
    aliases: JSON.parse(aliases),
    traits: JSON.parse(traits),
    units: JSON.parse(units),
    retired: retired === 1,
  };
}

/** By name. They are sorted here because the two databases collate differently. */
export async function allNations(records: Records): Promise<Nation[]> {
  return (await rowsById(records, nations(records))).map(toNation).sort((a, b) => (a.key < b.key ? -1 : 1));
}

const selectFirst = compiledOnce((records) => nations(records).clearSelect().select("id").limit(sql.lit(1)));
const selectNamed = compiledOnce((records, keys: string[]) => nations(records).where("key", "in", keys));
const selectNumbered = compiledOnce((records, ids: number[]) => nations(records).where("id", "in", ids));

export async function hasNations(records: Records): Promise<boolean> {
  return (await selectFirst(records)).length > 0;
}

export async function nationsNamed(records: Records, names: readonly string[]): Promise<Nation[]> {
  return (await rowsAmong(records, selectNamed, names.map(nameKey))).map(toNation);
}

export async function nationsNumbered(records: Records, ids: readonly number[]): Promise<Nation[]> {
  return (await rowsAmong(records, selectNumbered, ids)).map(toNation);
}

/** The nations that had these names at entry `seq` and have been renamed since, by name key. */
export async function renamedSince(records: Records, names: string[], seq: number): Promise<Map<string, Nation>> {
  const { db, server } = records;
  const rows = await db
    .selectFrom("renames")
    .select(["key", "nation"])
    .where("server", "=", server)
    .where("key", "in", names.map(nameKey))
    .where("seq", ">", seq)
    .orderBy("seq", "desc")
    .execute();
  const renamed = await nationsNumbered(
    records,
    rows.map(({ nation }) => nation),
  );
  return new Map(
    rows.flatMap(({ key, nation }) => renamed.filter(({ id }) => id === nation).map((found) => [key, found] as const)),
  );
}

const put = upsertInto("nations", ["id"]);

export function putNations(records: Records, changed: readonly Nation[]): Promise<void> {
  const rows = changed.map(
    (nation): Row => ({
      server: records.server,
      ...nation,
      aliases: JSON.stringify(nation.aliases),
      traits: JSON.stringify(nation.traits),
      units: JSON.stringify(nation.units),
      retired: nation.retired ? 1 : 0,
    }),
  );
  return put(records, rows);
}

/** A nation takes its wars and battles with it, and leaves its old name as a forwarding address for battles already begun. */
export async function noteRename({ db, server }: Records, before: Nation, name: string, seq: number): Promise<void> {
  await db.insertInto("renames").values({ server, key: before.key, seq, nation: before.id }).execute();
  await copyTags({ db, server }, nationTag(before.name), nationTag(name));
  await db
    .updateTable("belligerents")
    .set({ name, key: nameKey(name) })
    .where("server", "=", server)
    .where("nation", "=", before.id)
    .execute();
}

export async function servingNations(records: Records): Promise<Nation[]> {
  return (await allNations(records)).filter(({ retired }) => !retired);
}
