import type { SelectQueryBuilder } from "kysely";
import { z } from "zod";
import type { Army } from "../../log/ledger.ts";
import type { Records, Schema } from "../schema.ts";
import { chunks, overwriting, storedTraits, storedUnits } from "./rows.ts";

type Row = Schema["armies"];
type Query = SelectQueryBuilder<Schema, "armies", Row>;

const storedWars = z.array(z.int());

function armies({ db, server }: Records): Query {
  return db.selectFrom("armies").selectAll().where("server", "=", server);
}

async function load(query: Query): Promise<Army[]> {
  const found = (await query.execute()).map(({ server: _, units, traits, apart, disbanded, ...rest }) => ({
    ...rest,
    units: storedUnits.parse(JSON.parse(units)),
    traits: storedTraits.parse(JSON.parse(traits)),
    apart: storedWars.parse(JSON.parse(apart)),
    disbanded: disbanded === 1,
  }));
  return found.sort((a, b) => a.id - b.id);
}

/** Those that have not been disbanded, oldest first. */
export function allArmies(records: Records): Promise<Army[]> {
  return load(armies(records).where("disbanded", "=", 0));
}

/** The same, of these nations. */
export async function armiesOf(records: Records, nations: readonly number[]): Promise<Army[]> {
  const found: Army[][] = [];
  for (const some of chunks([...new Set(nations)])) {
    found.push(await load(armies(records).where("nation", "in", some).where("disbanded", "=", 0)));
  }
  return found.flat();
}

/** Disbanded or not. */
export async function armiesNumbered(records: Records, ids: readonly number[]): Promise<Army[]> {
  return ids.length === 0 ? [] : load(armies(records).where("id", "in", ids));
}

export async function nextArmyId(records: Records): Promise<number> {
  return ((await armies(records).orderBy("id", "desc").limit(1).executeTakeFirst())?.id ?? 0) + 1;
}

export async function putArmies({ db, server }: Records, changed: readonly Army[]): Promise<void> {
  const rows = changed.map(
    (army): Row => ({
      ...army,
      server,
      units: JSON.stringify(army.units),
      traits: JSON.stringify(army.traits),
      apart: JSON.stringify(army.apart),
      disbanded: army.disbanded ? 1 : 0,
    }),
  );
  const columns = Object.keys(rows[0] ?? {}).filter((column) => column !== "server" && column !== "id");
  for (const some of chunks(rows)) {
    await db
      .insertInto("armies")
      .values(some)
      .onConflict((conflict) => conflict.columns(["server", "id"]).doUpdateSet(overwriting(columns)))
      .execute();
  }
}
