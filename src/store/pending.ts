import { ownRows } from "./ledger/rows.ts";
import type { Records } from "./schema.ts";

export async function addPending({ db, server }: Records, seq: number): Promise<void> {
  await db.insertInto("petitions").values({ server, seq, answer: 0 }).execute();
}

export async function answerPending({ db, server }: Records, seq: number, answer: number): Promise<void> {
  await db
    .updateTable("petitions")
    .set({ answer })
    .where("server", "=", server)
    .where("seq", "=", seq)
    .where("answer", "=", 0)
    .execute();
}

/** The `seq` of the entry that closed a request or proposal; 0 while it is open. */
export async function answerTo(records: Records, seq: number): Promise<number> {
  const query = ownRows(records, "petitions").select("answer").where("seq", "=", seq);
  return (await query.executeTakeFirst())?.answer ?? 0;
}

/** Oldest first. */
export async function allPending(records: Records, limit: number): Promise<number[]> {
  const query = ownRows(records, "petitions").select("seq").where("answer", "=", 0);
  return (await query.orderBy("seq").limit(limit).execute()).map(({ seq }) => seq);
}

export async function addResponse({ db, server }: Records, request: number, seq: number): Promise<void> {
  await db.insertInto("responses").values({ server, request, seq }).execute();
}

/** Oldest first. */
export async function responsesTo(records: Records, request: number): Promise<number[]> {
  const query = ownRows(records, "responses").select("seq").where("request", "=", request);
  return (await query.orderBy("seq").execute()).map(({ seq }) => seq);
}
