import type { Settings } from "../engine/settings.ts";
import type { Books } from "./schema.ts";

/** Only what the server has changed. */
export async function loadSettings({ db, server }: Books): Promise<Settings> {
  const rows = await db.selectFrom("settings").select(["key", "value"]).where("server", "=", server).execute();
  return Object.fromEntries(rows.map(({ key, value }) => [key, value]));
}

export async function putSetting({ db, server }: Books, key: string, value: string | null): Promise<void> {
  await db.deleteFrom("settings").where("server", "=", server).where("key", "=", key).execute();
  if (value !== null) await db.insertInto("settings").values({ server, key, value }).execute();
}
