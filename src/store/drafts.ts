import type { Records, Schema } from "./schema.ts";

type Row = Omit<Schema["drafts"], "server">;

/** Also clears out the server's expired drafts. */
export async function putDraft({ db, server }: Records, draft: Row, now: number): Promise<void> {
  await db
    .deleteFrom("drafts")
    .where("server", "=", server)
    .where((where) => where.or([where("expires", "<=", now), where("id", "=", draft.id)]))
    .execute();
  await db
    .insertInto("drafts")
    .values({ server, ...draft })
    .execute();
}

export function findDraft({ db, server }: Records, id: string, now: number): Promise<Row | undefined> {
  const query = db.selectFrom("drafts").selectAll().where("server", "=", server).where("id", "=", id);
  return query.where("expires", ">", now).executeTakeFirst();
}

/** Marks a draft as acted on. False if it already was. */
export async function spendDraft({ db, server }: Records, id: string): Promise<boolean> {
  const { numDeletedRows } = await db
    .deleteFrom("drafts")
    .where("server", "=", server)
    .where("id", "=", id)
    .executeTakeFirst();
  return numDeletedRows > 0n;
}
