import type { Kysely } from "kysely";
import type { Tables } from "./schema.ts";

/** The little that differs between SQLite and PostgreSQL. */
export interface Database {
  db: Kysely<Tables>;
  /** Called once the schema is known to be one we may write to. */
  prepare(): Promise<void>;
  begin(connection: Kysely<Tables>): Promise<void>;
  /** Writes in one lane take turns and share commits. */
  laneOf(server: string): string;
}
