import type { Settings } from "../engine/settings.ts";
import { compiledOnce } from "./compiled.ts";
import type { Records } from "./schema.ts";

const selectSettings = compiledOnce(({ db, server }) =>
  db.selectFrom("settings").select(["key", "value"]).where("server", "=", server),
);

/** Only what the server has changed. */
export async function loadSettings(records: Records): Promise<Settings> {
  const rows = await selectSettings(records);
  return Object.fromEntries(rows.map(({ key, value }) => [key, value]));
}

export async function putSetting({ db, server }: Records, key: string, value: string | null): Promise<void> {
  await db.deleteFrom("settings").where("server", "=", server).where("key", "=", key).execute();
  if (value !== null) await db.insertInto("settings").values({ server, key, value }).execute();
}
