import { compiledOnce } from "../compiled.ts";
import type { Records } from "../schema.ts";
import { ownRows } from "./rows.ts";
import type { LedgerSchema } from "./schema.ts";

type Handover = Omit<LedgerSchema["handovers"], "server">;

export async function noteHandover({ db, server }: Records, handover: Handover): Promise<void> {
  await db
    .insertInto("handovers")
    .values({ server, ...handover })
    .execute();
}

const selectSince = compiledOnce((records, nations: number[], time: number) =>
  ownRows(records, "handovers").selectAll().where("nation", "in", nations).where("at", ">=", time).orderBy("seq"),
);

export async function handoversSince(records: Records, nations: number[], time: number): Promise<Handover[]> {
  return nations.length === 0 ? [] : selectSince(records, nations, time);
}
