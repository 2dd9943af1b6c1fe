import { ownRows, type Records, type Schema } from "./schema.ts";

/** Where a battle's card was last posted for all to see. */
export type Posting = Omit<Schema["cards"], "server">;

/** Written with the step and cleared once its card is out, so that a crash between the two leaves a trace. */
export async function markUnshown({ db, server }: Records, battle: number): Promise<void> {
  await db
    .insertInto("unshown")
    .values({ server, battle })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

export async function markShown({ db, server }: Records, battle: number): Promise<void> {
  await db.deleteFrom("unshown").where("server", "=", server).where("battle", "=", battle).execute();
}

/** The battles whose cards may not have reached the channel, newest first. */
export async function unshownBattles(records: Records): Promise<number[]> {
  const rows = await ownRows(records, "unshown").select("battle").orderBy("battle", "desc").execute();
  return rows.map(({ battle }) => battle);
}

export async function notePosting({ db, server }: Records, posting: Posting): Promise<void> {
  await db
    .insertInto("cards")
    .values({ server, ...posting })
    .onConflict((conflict) => conflict.columns(["server", "battle"]).doUpdateSet(posting))
    .execute();
}

export function postingOf(records: Records, battle: number): Promise<Posting | undefined> {
  return ownRows(records, "cards").selectAll().where("battle", "=", battle).executeTakeFirst();
}
