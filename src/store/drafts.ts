import type { Records, Schema } from "./schema.ts";
import { ownRows } from "./schema.ts";

type Row = Omit<Schema["drafts"], "server">;

const MAX_DRAFTS = 50;
/** Room for one upload of the largest size, and some to spare. */
const MAX_CHARACTERS = 2_000_000;

/** Also clears out the server's expired drafts, and the member's oldest once they have too many. */
export async function putDraft(records: Records, draft: Row, now: number): Promise<void> {
  const { db, server } = records;
  const others = await ownRows(records, "drafts")
    .select(({ fn }) => ["id", fn<number>("length", ["content"]).as("size")])
    .where("member", "=", draft.member)
    .where("id", "!=", draft.id)
    .orderBy("expires", "desc")
    .execute();
  let total = draft.content.length;
  const crowdedOut = others.filter(({ size }, newer) => {
    total += size;
    return newer + 1 >= MAX_DRAFTS || total > MAX_CHARACTERS;
  });
  const gone = [draft, ...crowdedOut].map(({ id }) => id);
  await db
    .deleteFrom("drafts")
    .where("server", "=", server)
    .where((where) => where.or([where("expires", "<=", now), where("id", "in", gone)]))
    .execute();
  await db
    .insertInto("drafts")
    .values({ server, ...draft })
    .execute();
}

export function findDraft(records: Records, id: string, now: number): Promise<Row | undefined> {
  const query = ownRows(records, "drafts").selectAll().where("id", "=", id);
  return query.where("expires", ">", now).executeTakeFirst();
}

export async function deleteDraft({ db, server }: Records, id: string): Promise<void> {
  await db.deleteFrom("drafts").where("server", "=", server).where("id", "=", id).execute();
}
