import type { SelectQueryBuilder } from "kysely";
import { z } from "zod";
import { nameKey } from "../../engine/names.ts";
import type { Particulars } from "../../log/ledger.ts";
import { compiledOnce } from "../compiled.ts";
import type { Books, Tables } from "../schema.ts";
import { copyTags, nationTag } from "../tags.ts";
import { chunks, overwriting } from "./rows.ts";
import type { Sums } from "./schema.ts";

type Row = Tables["nations"];

export type Nation = Particulars & Sums & Pick<Row, "key" | "seq">;

const storedTraits = z.record(z.string(), z.string());

function nations({ db, server }: Books): SelectQueryBuilder<Tables, "nations", Row> {
  return db.selectFrom("nations").selectAll().where("server", "=", server);
}

function toNation({ server: _, traits, retired, ...rest }: Row): Nation {
  return { ...rest, traits: storedTraits.parse(JSON.parse(traits)), retired: retired === 1 };
}

/** By name. They are sorted here because the two databases collate differently. */
export async function allNations(books: Books): Promise<Nation[]> {
  return (await nations(books).execute()).map(toNation).sort((a, b) => (a.key < b.key ? -1 : 1));
}

const selectFirst = compiledOnce((db, server: string) =>
  db
    .selectFrom("nations")
    .select("id")
    .where("server", "=", server)
    .limit(({ lit }) => lit(1)),
);

export async function hasNations({ db, server }: Books): Promise<boolean> {
  return (await selectFirst(db, server)).rows.length > 0;
}

export function nationsNamed(books: Books, names: readonly string[]): Promise<Nation[]> {
  return nationsWhere(books, "key", names.map(nameKey));
}

export function nationsNumbered(books: Books, ids: readonly number[]): Promise<Nation[]> {
  return nationsWhere(books, "id", ids);
}

async function nationsWhere(
  books: Books,
  column: "id" | "key",
  values: (string | number)[] | readonly number[],
): Promise<Nation[]> {
  const rows: Row[] = [];
  for (const some of chunks([...new Set(values)]))
    rows.push(...(await nations(books).where(column, "in", some).execute()));
  return rows.map(toNation);
}

/** The nations that had these names at entry `seq` and have been renamed since, by name key. */
export async function renamedSince(books: Books, names: string[], seq: number): Promise<Map<string, Nation>> {
  const { db, server } = books;
  const rows = await db
    .selectFrom("renames")
    .select(["key", "nation"])
    .where("server", "=", server)
    .where("key", "in", names.map(nameKey))
    .where("seq", ">", seq)
    .orderBy("seq", "desc")
    .execute();
  const renamed = await nationsNumbered(
    books,
    rows.map(({ nation }) => nation),
  );
  return new Map(
    rows.flatMap(({ key, nation }) => renamed.filter(({ id }) => id === nation).map((found) => [key, found] as const)),
  );
}

export async function putNations({ db, server }: Books, changed: readonly Nation[]): Promise<void> {
  const rows = changed.map(
    (nation): Row => ({ ...nation, server, traits: JSON.stringify(nation.traits), retired: nation.retired ? 1 : 0 }),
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
export async function noteRename({ db, server }: Books, before: Nation, name: string, seq: number): Promise<void> {
  await db.insertInto("renames").values({ server, key: before.key, seq, nation: before.id }).execute();
  await copyTags({ db, server }, nationTag(before.name), nationTag(name));
  await db
    .updateTable("belligerents")
    .set({ name, key: nameKey(name) })
    .where("server", "=", server)
    .where("key", "=", before.key)
    .execute();
}
