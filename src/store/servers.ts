import { type Kysely, sql } from "kysely";
import { saveRegistration } from "./registrations.ts";
import type { Records, Schema } from "./schema.ts";

export function chainEnds(db: Kysely<Schema>): Promise<{ server: string; seq: number }[]> {
  return db.selectFrom("servers").select(["server", "seq"]).orderBy("server").execute();
}

/**
 * Listed, since a shared database may hold other programs' tables; the type lets none of ours be missed. `servers`
 * comes first, so that no other process can commit between the deletes.
 */
const OUR_TABLES: { [Name in keyof Schema]: Name } = {
  servers: "servers",
  entries: "entries",
  unshown: "unshown",
  cards: "cards",
  owed: "owed",
  drafts: "drafts",
  registrations: "registrations",
};

export async function forgetServer({ db, server }: Records): Promise<void> {
  for (const table of Object.values(OUR_TABLES)) await db.deleteFrom(table).where("server", "=", server).execute();
}

/** Writes a row and takes it away again. */
export async function tryWriting(records: Records): Promise<void> {
  await saveRegistration(records, "");
  await records.db.deleteFrom("registrations").where("server", "=", records.server).execute();
}

/** Those whose latest word on the deadline did not take it off. */
export async function serversWithDeadlines(db: Kysely<Schema>): Promise<string[]> {
  // The kind is written out, so that both databases see that their index of deadlines applies.
  const { rows } = await sql<{ server: string; body: string }>`
    select server, body from entries
    where (server, seq) in (select server, max(seq) from entries where kind = 'deadline' group by server)`.execute(db);
  return rows.flatMap(({ server, body }) => (JSON.parse(body).deadline ? server : []));
}
