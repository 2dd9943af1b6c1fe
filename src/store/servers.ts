import { type Kysely, sql } from "kysely";
import { Refusal } from "../engine/refusal.ts";
import { type Entry, readEntry } from "../log/entry.ts";
import { append, claimChain, file } from "./chain.ts";
import { lastSeq } from "./entries.ts";
import { saveRegistration } from "./registrations.ts";
import type { Books, Tables } from "./schema.ts";

export function chainEnds(db: Kysely<Tables>): Promise<{ server: string; seq: number }[]> {
  return db.selectFrom("servers").select(["server", "seq"]).orderBy("server").execute();
}

/** Goes by the tables that exist, so that a new one cannot be missed. */
export async function forgetServer({ db, server }: Books): Promise<void> {
  // The chain's lock first, so that no other process appends between the deletes.
  await db.deleteFrom("servers").where("server", "=", server).execute();
  const tables = await db.introspection.getTables();
  const ours = tables.filter(({ columns }) => columns.some(({ name }) => name === "server"));
  for (const { name } of ours) await sql`delete from ${sql.table(name)} where server = ${server}`.execute(db);
}

/** Files a checked chain as it is, then replaces the pending secret, which no backup holds. */
export async function restoreChain(books: Books, entries: AsyncIterable<Entry>, at: string): Promise<void> {
  // A bot that was started before the restore has opened a chain with nothing in it.
  if ((await lastSeq(books)) === 0) await forgetServer(books);
  const chain = await claimChain(books);
  if (!chain) throw new Refusal(`The database already has a log for server ${books.server}.`);
  for await (const entry of entries) {
    await file(chain, entry, readEntry(entry));
    chain.head = {
      ...chain.head,
      seq: entry.seq,
      hash: entry.hash,
      battles: Math.max(chain.head.battles, entry.battle),
    };
  }
  await append(chain, { kind: "rotate", body: { at, reason: "restored from a backup" } });
}

/** Writes a row and takes it away again. */
export async function tryWriting(books: Books): Promise<void> {
  await saveRegistration(books, "");
  await books.db.deleteFrom("registrations").where("server", "=", books.server).execute();
}
