import { ownRows, upsertInto } from "./ledger/rows.ts";
import type { Records, Schema } from "./schema.ts";

/** Where a battle's card was last posted for all to see. */
export type Posting = Omit<Schema["cards"], "server">;

const put = upsertInto("cards", ["battle"]);

/** Of two for one battle, the later stands. */
export function notePostings(records: Records, postings: Posting[]): Promise<void> {
  const rows = new Map(postings.map((posting) => [posting.battle, { server: records.server, ...posting }]));
  return put(records, [...rows.values()]);
}

export function postingOf(records: Records, battle: number): Promise<Posting | undefined> {
  return ownRows(records, "cards").selectAll().where("battle", "=", battle).executeTakeFirst();
}
