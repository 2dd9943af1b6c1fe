import type { Settings } from "../engine/settings.ts";
import { compiledOnce } from "./compiled.ts";
import { ownRows } from "./ledger/rows.ts";
import type { Records } from "./schema.ts";

const selectSettings = compiledOnce((records) => ownRows(records, "settings").select(["key", "value"]));

/** Only what the server has changed. */
export async function loadSettings(records: Records): Promise<Settings> {
  const rows = await selectSettings(records);
  return Object.fromEntries(rows.map(({ key, value }) => [key, value]));
}

export async function putSetting({ db, server }: Records, key: string, value: string | null): Promise<void> {
  await db.deleteFrom("settings").where("server", "=", server).where("key", "=", key).execute();
  if (value !== null) await db.insertInto("settings").values({ server, key, value }).execute();
}
