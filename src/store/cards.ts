import { compiledOnce, valuesIn } from "./compiled.ts";
import { overwriting } from "./ledger/rows.ts";
import type { Records, Schema } from "./schema.ts";

/** Where a battle's card was last posted for all to see. */
export type Posting = Omit<Schema["cards"], "server">;

const put = compiledOnce(
  (db, row: Schema["cards"]) =>
    db
      .insertInto("cards")
      .values(row)
      .onConflict((conflict) =>
        conflict.columns(["server", "battle"]).doUpdateSet(overwriting(["channel", "message"])),
      ),
  valuesIn,
);

export async function notePosting({ db, server }: Records, posting: Posting): Promise<void> {
  await put(db, { server, ...posting });
}

export function postingOf({ db, server }: Records, battle: number): Promise<Posting | undefined> {
  return db
    .selectFrom("cards")
    .selectAll()
    .where("server", "=", server)
    .where("battle", "=", battle)
    .executeTakeFirst();
}
