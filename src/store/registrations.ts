import { ownRows, upsertInto } from "./ledger/rows.ts";
import type { Records } from "./schema.ts";

/** A hash of the commands that Discord last accepted for the server. */
export async function registeredDigest(records: Records): Promise<string | undefined> {
  return (await ownRows(records, "registrations").select("digest").executeTakeFirst())?.digest;
}

const put = upsertInto("registrations", []);

export function saveRegistration(records: Records, digest: string): Promise<void> {
  return put(records, [{ server: records.server, digest }]);
}
