import { sql } from "kysely";
import { expect, onTestFinished, test } from "vitest";
import { openStore } from "../../src/store/store.ts";
import { freshSqlite } from "../support/database.ts";

test("SQLite has the WAL-reset fix of 3.51.3, and syncs in full on every system", async () => {
  const store = await openStore(await freshSqlite());
  onTestFinished(store.close);
  const query = sql`select sqlite_version() as version, * from pragma_synchronous, pragma_fullfsync`;
  const [{ version, ...syncing }] = (await query.execute(store.db)).rows;
  expect(version.localeCompare("3.51.3", "en", { numeric: true })).toBeGreaterThanOrEqual(0);
  expect(syncing).toEqual({ synchronous: 2, fullfsync: 1 });
});
