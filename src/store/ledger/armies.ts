import { type SelectQueryBuilder, sql } from "kysely";
import type { Army } from "../../log/ledger.ts";
import { compiledOnce } from "../compiled.ts";
import type { Records, Schema } from "../schema.ts";
import { ownRows, rowsAmong, rowsById, upsertInto } from "./rows.ts";

type Row = Schema["armies"];
type Query = SelectQueryBuilder<Schema, "armies", Row>;

function armies(records: Records): Query {
  return ownRows(records, "armies").selectAll();
}

function toArmies(rows: Row[]): Army[] {
  const found = rows.map(({ id, nation, name, place, troops, full, units, traits, apart, disbanded }) => ({
    id,
    nation,
    name,
    place,
    troops,
    full,
    units: JSON.parse(units),
    traits: JSON.parse(traits),
    apart: JSON.parse(apart),
    disbanded: disbanded === 1,
  }));
  return found.sort((a, b) => a.id - b.id);
}

/** Those that have not been disbanded, oldest first. */
export async function allArmies(records: Records): Promise<Army[]> {
  return toArmies(await rowsById(records, armies(records).where("disbanded", "=", 0)));
}

export async function countArmies(records: Records): Promise<number> {
  const standing = armies(records).where("disbanded", "=", 0).clearSelect();
  return (await standing.select(({ fn }) => fn.countAll<number>().as("count")).executeTakeFirstOrThrow()).count;
}

const selectOf = compiledOnce((records, nations: number[]) =>
  armies(records).where("nation", "in", nations).where("disbanded", "=", 0),
);
const selectNumbered = compiledOnce((records, ids: number[]) => armies(records).where("id", "in", ids));
const selectLast = compiledOnce((records) => armies(records).orderBy("id", "desc").limit(sql.lit(1)));
const put = upsertInto("armies", ["id"]);

/** The same, of these nations. */
export async function armiesOf(records: Records, nations: readonly number[]): Promise<Army[]> {
  return toArmies(await rowsAmong(records, selectOf, nations));
}

/** Disbanded or not. */
export async function armiesNumbered(records: Records, ids: readonly number[]): Promise<Army[]> {
  return toArmies(await rowsAmong(records, selectNumbered, ids));
}

export async function nextArmyId(records: Records): Promise<number> {
  const [last] = await selectLast(records);
  return (last?.id ?? 0) + 1;
}

export function putArmies(records: Records, changed: readonly Army[]): Promise<void> {
  const rows = changed.map(
    (army): Row => ({
      server: records.server,
      ...army,
      units: JSON.stringify(army.units),
      traits: JSON.stringify(army.traits),
      apart: JSON.stringify(army.apart),
      disbanded: army.disbanded ? 1 : 0,
    }),
  );
  return put(records, rows);
}
