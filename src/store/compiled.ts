import type { CompiledQuery, Kysely } from "kysely";
import type { Records, Schema } from "./schema.ts";

/** Each length of list needs SQL of its own, so only short ones are kept. */
export const MOST_LISTED = 32;

type Path = (string | number)[];

/** Stands for a value while a query is built, and knows where to find that value on each call. */
class Slot {
  readonly path: Path;

  constructor(path: Path) {
    this.path = path;
  }

  [Symbol.toPrimitive](): never {
    throw new Error("A query that is compiled once may bind its values, but not read them");
  }
}

/**
 * For the queries that every battle makes, where building the SQL costs more than running it. `build` runs once for
 * each database and length of list, on stand-ins for its values. It must write a limit with `sql.lit`, since SQLite
 * plans a query again whenever a limit is bound.
 */
export function compiledOnce<Given extends unknown[], Row>(
  build: (records: Records, ...given: Given) => { compile(db: Kysely<Schema>): CompiledQuery<Row> },
): (records: Records, ...given: Given) => Promise<Row[]> {
  const byDatabase = new WeakMap<object, Map<number, CompiledQuery<Row>>>();

  const compile = ({ db, server }: Records, given: Given): CompiledQuery<Row> => {
    let shape = 0;
    for (const list of given) {
      if (!Array.isArray(list)) continue;
      if (list.length > MOST_LISTED) return build({ db, server }, ...given).compile(db);
      shape = shape * (MOST_LISTED + 1) + list.length;
    }
    const values = { server, given };
    const { adapter } = db.getExecutor();
    const known = byDatabase.get(adapter) ?? new Map<number, CompiledQuery<Row>>();
    let compiled = known.get(shape);
    if (!compiled) {
      const slots = slotsFor(values, []);
      compiled = build({ db, server: slots.server }, ...slots.given).compile(db);
      byDatabase.set(adapter, known.set(shape, compiled));
    }
    const { sql, query, queryId } = compiled;
    const parameters = compiled.parameters.map((bound) => (bound instanceof Slot ? valueAt(bound, values) : bound));
    return { sql, query, queryId, parameters };
  };

  return async (records, ...given) => (await records.db.executeQuery(compile(records, given))).rows;
}

// The overload says what a type cannot: the copy has the same lists and keys, and passes for the original.
function slotsFor<T>(value: T, path: Path): T;
function slotsFor(value: unknown, path: Path): unknown {
  if (typeof value !== "object" || value === null) return new Slot(path);
  if (Array.isArray(value)) return value.map((item, place) => slotsFor(item, [...path, place]));
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, slotsFor(item, [...path, key])]));
}

function valueAt({ path }: Slot, values: object): unknown {
  let found = Object(values);
  for (const key of path) found = found[key];
  return found;
}
