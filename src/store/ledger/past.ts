import { ledgerChange } from "../../log/ledger.ts";
import type { Records } from "../schema.ts";

/** The traits that a nation or an army had on file at entry `seq`. Only the log remembers, so this reads it backwards. */
export async function traitsAt(
  { db, server }: Records,
  kind: "nations" | "armies",
  id: number,
  seq: number,
): Promise<Record<string, string> | undefined> {
  const changes = await db
    .selectFrom("entries")
    .select("body")
    .where("server", "=", server)
    .where("battle", "=", 0)
    .where("seq", "<", seq)
    .where("kind", "=", "campaign")
    .where("body", "like", `%"${kind}":[%"id":${id}%`)
    .orderBy("seq", "desc")
    .execute();
  for (const { body } of changes) {
    const found = ledgerChange.parse(JSON.parse(body).ledger)[kind]?.find((changed) => changed.id === id);
    if (found) return found.traits;
  }
  return undefined;
}
