import type { Kysely } from "kysely";
import { append } from "../campaign/chain.ts";
import { newGame } from "../campaign/game.ts";
import { Refusal } from "../engine/refusal.ts";
import type { Entry } from "../log/entry.ts";
import { insertEntries, lastSeq } from "./entries.ts";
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

/** Stores a checked log as it is, then replaces the pending secret, which no backup holds. */
export async function restoreChain(
  records: Records,
  entries: AsyncIterable<Entry> | Iterable<Entry>,
  at: string,
): Promise<void> {
  const { db, server } = records;
  // A bot that was started before the restore has opened a log with nothing in it.
  if ((await lastSeq(records)) > 0) throw new Refusal(`The database already has a log for server ${server}.`);
  await forgetServer(records);

  let game = newGame(server);
  for await (const entry of entries) {
    await insertEntries(records, [entry]);
    game = { ...game, seq: entry.seq, hash: entry.hash };
  }
  const chain = { game, secret: "", added: [] };
  const { seq, hash } = append(chain, { kind: "rotate", body: { at, reason: "restored from a backup" } });
  await insertEntries(records, chain.added);
  await db.insertInto("servers").values({ server, seq, hash, secret: chain.secret }).execute();
}

/** Writes a row and takes it away again. */
export async function tryWriting(records: Records): Promise<void> {
  await saveRegistration(records, "");
  await records.db.deleteFrom("registrations").where("server", "=", records.server).execute();
}
