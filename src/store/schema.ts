import type { Kysely, SelectQueryBuilder } from "kysely";
import type { Entry } from "../log/entry.ts";

export interface Schema {
  /** Where each log ends, and the secret that its next roll will use. */
  servers: { server: string; seq: number; hash: string; secret: string };
  /** SQLite has no booleans, so `hidden` is a number in both databases. */
  entries: Omit<Entry, "hidden" | "body"> & { hidden: 0 | 1; body: string; code: string; interaction: string | null };

  // The rest is working state. Losing it loses no record.
  unshown: { server: string; battle: number };
  cards: { server: string; battle: number; channel: string; message: string };
  /** A rolled turn, by its last entry, of whose posts only the first `posted` have reached the channel. */
  owed: { server: string; report: number; channel: string; posted: number };
  drafts: { server: string; id: string; member: string; content: string; expires: number };
  registrations: { server: string; digest: string };
}

/** One server's rows, on the database or inside a transaction. */
export interface Records {
  db: Kysely<Schema>;
  server: string;
}

/** A query of one server's rows in a table. Kysely cannot type a table that is a parameter, so the overload does. */
export function ownRows<Table extends keyof Schema>(
  records: Records,
  table: Table,
): SelectQueryBuilder<Schema, Table, object>;
export function ownRows({ db, server }: Records, table: keyof Schema): unknown {
  return db.selectFrom(table).where("server", "=", server);
}

/** The `seq` of a server whose backup is still being loaded. */
export const RESTORING = -1;
