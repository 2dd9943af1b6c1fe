import { type RawBuilder, sql } from "kysely";
import { z } from "zod";

const CHUNK = 500;

export const storedTraits = z.record(z.string(), z.string());
export const storedUnits = z.record(z.string(), z.int());

/** Both databases limit the parameters of one statement. */
export function chunks<T>(items: readonly T[]): T[][] {
  return Array.from({ length: Math.ceil(items.length / CHUNK) }, (_, at) => items.slice(at * CHUNK, (at + 1) * CHUNK));
}

/** For an insert that meets an existing row: takes these columns from the new one. */
export function overwriting(columns: readonly string[]): Record<string, RawBuilder<never>> {
  return Object.fromEntries(columns.map((column) => [column, sql.ref<never>(`excluded.${column}`)]));
}
