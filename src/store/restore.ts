import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { append } from "../campaign/chain.ts";
import { newGame } from "../campaign/game.ts";
import { Refusal } from "../engine/refusal.ts";
import type { Entry } from "../log/entry.ts";
import { insertEntries } from "./entries.ts";
import { RESTORING, type Schema } from "./schema.ts";
import { forgetServer } from "./servers.ts";
import type { Store } from "./store.ts";

/** SQLite has one lock for all servers. A restore holds it for this much of a log, and then lets a running bot have it. */
const BATCH = { entries: 500, characters: 1_000_000 };
const PAUSE = 30;

/**
 * Stores a checked log as it is, then replaces the pending secret, which no backup holds. Until the last entry is in,
 * the server's head is `RESTORING`, so nobody can read or add to half a log.
 */
export async function restoreChain(
  store: Store,
  server: string,
  entries: AsyncIterable<Entry> | Iterable<Entry>,
  at: string,
): Promise<void> {
  const claim = { server, seq: RESTORING, hash: randomUUID(), secret: "" };
  await store.transact(server, async (records) => {
    const { db } = records;
    // A bot that was started before the restore has opened a log with nothing in it.
    const before = await db.deleteFrom("servers").where("server", "=", server).returning("seq").executeTakeFirst();
    if (before && before.seq > 0) throw new Refusal(`The database already has a log for server ${server}.`);
    await forgetServer(records);
    await db.insertInto("servers").values(claim).execute();
  });

  const save = (batch: Entry[], head: Schema["servers"]): Promise<void> =>
    store.transact(server, async (records) => {
      const moving = records.db
        .updateTable("servers")
        .set(head)
        .where("server", "=", server)
        .where("hash", "=", claim.hash);
      if (!(await moving.returning("seq").executeTakeFirst()))
        throw new Refusal(`Another restore of server ${server} has begun, so this one has stopped.`);
      await insertEntries(records, batch);
    });

  let game = newGame(server);
  const batch: Entry[] = [];
  let characters = 0;
  for await (const entry of entries) {
    game = { ...game, seq: entry.seq, hash: entry.hash };
    batch.push(entry);
    characters += entry.body?.length ?? 0;
    if (batch.length < BATCH.entries && characters < BATCH.characters) continue;
    await save(batch.splice(0), claim);
    characters = 0;
    await sleep(PAUSE);
  }
  const chain = { game, secret: "", added: batch };
  const { seq, hash } = append(chain, { kind: "rotate", body: { at, reason: "restored from a backup" } });
  await save(chain.added, { server, seq, hash, secret: chain.secret });
}
