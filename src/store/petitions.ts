import type { Books } from "./schema.ts";

export async function addPetition({ db, server }: Books, seq: number): Promise<void> {
  await db.insertInto("petitions").values({ server, seq, answer: 0 }).execute();
}

export async function answerPetition({ db, server }: Books, seq: number, answer: number): Promise<void> {
  await db
    .updateTable("petitions")
    .set({ answer })
    .where("server", "=", server)
    .where("seq", "=", seq)
    .where("answer", "=", 0)
    .execute();
}

/** The `seq` of the entry that closed a petition; 0 while it is open. */
export async function answerTo({ db, server }: Books, seq: number): Promise<number> {
  const query = db.selectFrom("petitions").select("answer").where("server", "=", server).where("seq", "=", seq);
  return (await query.executeTakeFirst())?.answer ?? 0;
}

/** Oldest first. */
export async function openPetitions({ db, server }: Books, limit: number): Promise<number[]> {
  const query = db.selectFrom("petitions").select("seq").where("server", "=", server).where("answer", "=", 0);
  return (await query.orderBy("seq").limit(limit).execute()).map(({ seq }) => seq);
}
