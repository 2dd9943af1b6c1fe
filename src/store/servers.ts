import type { Kysely } from "kysely";
import { Refusal } from "../engine/refusal.ts";
import { type Entry, readEntry } from "../log/entry.ts";
import { append, claimChain, file, headAfter } from "./chain.ts";
import { lastSeq } from "./entries.ts";
import { saveRegistration } from "./registrations.ts";
import type { Records, Schema } from "./schema.ts";

export function chainEnds(db: Kysely<Schema>): Promise<{ server: string; seq: number }[]> {
  return db.selectFrom("servers").select(["server", "seq"]).orderBy("server").execute();
}

/**
 * Listed, since a shared database may hold other programs' tables; the type lets none of ours be missed. `servers` is
 * the chain's lock and comes first, so that no other process appends between the deletes.
 */
const OUR_TABLES: { [Name in keyof Schema]: Name } = {
  servers: "servers",
  entries: "entries",
  battles: "battles",
  tags: "tags",
  petitions: "petitions",
  responses: "responses",
  settings: "settings",
  faces: "faces",
  unshown: "unshown",
  cards: "cards",
  drafts: "drafts",
  registrations: "registrations",
  nations: "nations",
  armies: "armies",
  renames: "renames",
  handovers: "handovers",
  movements: "movements",
  engagements: "engagements",
  wars: "wars",
  belligerents: "belligerents",
  calendar: "calendar",
  orders: "orders",
  turns: "turns",
  done: "done",
};

export async function forgetServer({ db, server }: Records): Promise<void> {
  for (const table of Object.values(OUR_TABLES)) await db.deleteFrom(table).where("server", "=", server).execute();
}

/** Files a checked chain as it is, then replaces the pending secret, which no backup holds. */
export async function restoreChain(records: Records, entries: AsyncIterable<Entry>, at: string): Promise<void> {
  // A bot that was started before the restore has opened a chain with nothing in it.
  if ((await lastSeq(records)) === 0) await forgetServer(records);
  const chain = await claimChain(records);
  if (!chain) throw new Refusal(`The database already has a log for server ${records.server}.`);
  for await (const entry of entries) {
    await file(chain, entry, readEntry(entry));
    chain.head = headAfter(chain.head, entry);
  }
  await append(chain, { kind: "rotate", body: { at, reason: "restored from a backup" } });
}

/** Writes a row and takes it away again. */
export async function tryWriting(records: Records): Promise<void> {
  await saveRegistration(records, "");
  await records.db.deleteFrom("registrations").where("server", "=", records.server).execute();
}
