import { ownRows, type Records } from "./schema.ts";

/** A hash of the commands that Discord last accepted for the server. */
export async function registeredDigest(records: Records): Promise<string | undefined> {
  return (await ownRows(records, "registrations").select("digest").executeTakeFirst())?.digest;
}

export async function saveRegistration({ db, server }: Records, digest: string): Promise<void> {
  await db
    .insertInto("registrations")
    .values({ server, digest })
    .onConflict((conflict) => conflict.column("server").doUpdateSet({ digest }))
    .execute();
}
