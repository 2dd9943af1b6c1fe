import { upsertInto } from "./ledger/rows.ts";
import type { Records, Schema } from "./schema.ts";

/** Where a battle's card was last posted for all to see. */
export type Posting = Omit<Schema["cards"], "server">;

const put = upsertInto("cards", ["battle"]);

export function notePosting(records: Records, { battle, channel, message }: Posting): Promise<void> {
  return put(records, [{ server: records.server, battle, channel, message }]);
}

export function postingOf({ db, server }: Records, battle: number): Promise<Posting | undefined> {
  return db
    .selectFrom("cards")
    .selectAll()
    .where("server", "=", server)
    .where("battle", "=", battle)
    .executeTakeFirst();
}
