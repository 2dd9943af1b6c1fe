import type { Records } from "../schema.ts";
import type { LedgerSchema } from "./schema.ts";

type Handover = Omit<LedgerSchema["handovers"], "server">;

export async function noteHandover({ db, server }: Records, handover: Handover): Promise<void> {
  await db
    .insertInto("handovers")
    .values({ server, ...handover })
    .execute();
}

export async function handoversSince({ db, server }: Records, nations: number[], time: number): Promise<Handover[]> {
  if (nations.length === 0) return [];
  const query = db.selectFrom("handovers").selectAll().where("server", "=", server).where("nation", "in", nations);
  return query.where("at", ">=", time).orderBy("seq").execute();
}
