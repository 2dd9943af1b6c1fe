import type { SelectQueryBuilder } from "kysely";
import { z } from "zod";
import type { Units } from "../../engine/holding.ts";
import type { Particulars } from "../../log/ledger.ts";
import { nameKey } from "../../reading/names.ts";
import { compiledOnce } from "../compiled.ts";
import type { Records, Schema } from "../schema.ts";
import { copyTags, nationTag } from "../tags.ts";
import { chunks, overwriting, storedTraits, storedUnits } from "./rows.ts";
import type { Sums } from "./schema.ts";

type Row = Schema["nations"];

export type Nation = Particulars & Sums & Pick<Row, "key" | "seq"> & { aliases: string[]; units: Units };

const storedAliases = z.array(z.string());

function nations({ db, server }: Records): SelectQueryBuilder<Schema, "nations", Row> {
  return db.selectFrom("nations").selectAll().where("server", "=", server);
}

function toNation({ server: _, aliases, traits, units, retired, ...rest }: Row): Nation {
  return {
    ...rest,
    aliases: storedAliases.parse(JSON.parse(aliases)),
    traits: storedTraits.parse(JSON.parse(traits)),
    units: storedUnits.parse(JSON.parse(units)),
    retired: retired === 1,
  };
}

/** By name. They are sorted here because the two databases collate differently. */
export async function allNations(records: Records): Promise<Nation[]> {
  return (await nations(records).execute()).map(toNation).sort((a, b) => (a.key < b.key ? -1 : 1));
}

const selectFirst = compiledOnce((db, server: string) =>
  db
    .selectFrom("nations")
    .select("id")
    .where("server", "=", server)
    .limit(({ lit }) => lit(1)),
);

export async function hasNations({ db, server }: Records): Promise<boolean> {
  return (await selectFirst(db, server)).rows.length > 0;
}

export function nationsNamed(records: Records, names: readonly string[]): Promise<Nation[]> {
  return nationsWhere(records, "key", names.map(nameKey));
}

export function nationsNumbered(records: Records, ids: readonly number[]): Promise<Nation[]> {
  return nationsWhere(records, "id", ids);
}

async function nationsWhere(
  records: Records,
  column: "id" | "key",
  values: (string | number)[] | readonly number[],
): Promise<Nation[]> {
  const rows: Row[] = [];
  for (const some of chunks([...new Set(values)]))
    rows.push(...(await nations(records).where(column, "in", some).execute()));
  return rows.map(toNation);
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

export async function putNations({ db, server }: Records, changed: readonly Nation[]): Promise<void> {
  const rows = changed.map(
    (nation): Row => ({
      ...nation,
      server,
      aliases: JSON.stringify(nation.aliases),
      traits: JSON.stringify(nation.traits),
      units: JSON.stringify(nation.units),
      retired: nation.retired ? 1 : 0,
    }),
  );
  const columns = Object.keys(rows[0] ?? {}).filter((column) => column !== "server" && column !== "id");
  for (const some of chunks(rows)) {
    await db
      .insertInto("nations")
      .values(some)
      .onConflict((conflict) => conflict.columns(["server", "id"]).doUpdateSet(overwriting(columns)))
      .execute();
  }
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
