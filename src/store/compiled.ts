import { isDeepStrictEqual } from "node:util";
import type { Compilable, CompiledQuery, Kysely, QueryResult } from "kysely";
import type { Schema } from "./schema.ts";

type Db = Kysely<Schema>;

/**
 * For the queries that every battle makes, where building the SQL costs more than running it. `build` runs once for
 * each database and number of values, and must bind exactly those values, in order, which is checked.
 */
export function compiledOnce<Given extends unknown[], Row>(
  build: (db: Db, ...given: Given) => Compilable<Row>,
  valuesOf: (...given: Given) => unknown[] = (...given) => given,
): (db: Db, ...given: Given) => Promise<QueryResult<Row>> {
  const byDatabase = new WeakMap<object, Map<number, CompiledQuery<Row>>>();

  return (db, ...given) => {
    const parameters = valuesOf(...given);
    const { adapter } = db.getExecutor();
    const known = byDatabase.get(adapter) ?? new Map<number, CompiledQuery<Row>>();
    let query = known.get(parameters.length);
    if (!query) {
      query = build(db, ...given).compile();
      if (!isDeepStrictEqual(query.parameters, parameters)) throw new Error(`Other values are bound in: ${query.sql}`);
      byDatabase.set(adapter, known.set(parameters.length, { ...query, parameters: [] }));
    }
    return db.executeQuery({ ...query, parameters });
  };
}

/** The values that an insert binds, where every row has the same columns in the same order. */
export function valuesIn(rows: object | object[]): unknown[] {
  return [rows].flat().flatMap(Object.values);
}
