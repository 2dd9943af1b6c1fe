import { readFileSync, writeFileSync } from "node:fs";
import { sql } from "kysely";
import { expect, onTestFinished, test } from "vitest";
import { append } from "../../src/campaign/chain.ts";
import { lastSeq } from "../../src/store/entries.ts";
import { openPostgres } from "../../src/store/postgres.ts";
import { saveRegistration } from "../../src/store/registrations.ts";
import { forgetServer } from "../../src/store/servers.ts";
import { openStore } from "../../src/store/store.ts";
import { databaseTrouble } from "../../src/store/trouble.ts";
import { freshDatabase, freshSqlite, onPostgres } from "../support/database.ts";

async function open(database) {
  const store = await openStore(database ?? (await freshDatabase()));
  onTestFinished(() => store.close());
  return store;
}

const rotate = (chain, reason = "test") =>
  append(chain, { kind: "rotate", body: { at: "2026-01-01T00:00:00Z", reason } });
const troubleOf = (promise) => promise.then(() => "none", databaseTrouble);

/** The bytes of a closed SQLite database with all of it in the one file. */
async function sqliteBytes(change = sql`select 1`) {
  const path = await freshSqlite();
  const store = await openStore(path);
  await change.execute(store.db);
  await store.scrub();
  await store.close();
  return readFileSync(path);
}

async function sqliteOf(bytes) {
  const path = await freshSqlite();
  writeFileSync(path, bytes);
  return path;
}

test("a write that fails is undone, and does not spoil those after it", async () => {
  const store = await open();
  const results = await Promise.allSettled([
    store.write("1", (chain) => rotate(chain, "first")),
    store.write("1", (chain) => rotate(chain, "thrown") && Promise.reject(new Error("no"))),
    store.write("1", (log) => {
      rotate(log, "clashing");
      log.also.push(({ db }) =>
        db.insertInto("servers").values({ server: "1", seq: 0, hash: "", secret: "" }).execute(),
      );
    }),
    store.write("1", (chain) => rotate(chain, "last")),
  ]);
  expect(results.map(({ status }) => status)).toEqual(["fulfilled", "rejected", "rejected", "fulfilled"]);
  const entries = await store.db.selectFrom("entries").selectAll().orderBy("seq").execute();
  expect(entries.map(({ body }) => JSON.parse(body).reason)).toEqual([undefined, "first", "last"]);
  expect(entries[2].prev).toBe(entries[1].hash);
});

test("every commit is synced to the disk", async () => {
  const store = await open();
  const [asking, full] = onPostgres
    ? [sql`show synchronous_commit`, { synchronous_commit: "on" }]
    : [sql`pragma synchronous`, { synchronous: 2 }];
  expect((await store.transact("1", ({ db }) => asking.execute(db))).rows).toEqual([full]);
});

test("stores that open an empty database at once all come up, and share one chain", async () => {
  const database = await freshDatabase();
  const stores = await Promise.all([1, 2, 3, 4].map(() => open(database)));
  await Promise.all(stores.map((store) => store.write("1", rotate)));
  expect(await lastSeq(stores[0].records("1"))).toBe(4);
});

test("a write that another process overtakes is decided again, on the newer game", async () => {
  const database = await freshDatabase();
  const [ours, theirs] = [await open(database), await open(database)];
  await ours.write("1", rotate);
  const seen = [];
  await ours.write("1", async (log) => {
    if (seen.push(log.game.seq) === 1) await theirs.write("1", (other) => rotate(other, "theirs"));
    rotate(log, "ours");
  });
  expect(seen).toEqual([1, 2]);
  expect(await theirs.game("1")).toEqual(await ours.game("1"));
});

test.each([1, 3, 5])("a game in memory is dropped once its log is replaced by one of %i entries", async (entries) => {
  const database = await freshDatabase();
  const [ours, theirs] = [await open(database), await open(database)];
  const set = (key) => (log) =>
    append(log, { kind: "setting", body: { by: "1", at: "2026-01-01T00:00:00Z", interaction: key, key, value: "x" } });
  for (const key of ["a", "b", "c"]) await ours.write("1", set(key));
  await theirs.transact("1", forgetServer);
  const keys = ["v", "w", "x", "y", "z"].slice(0, entries);
  for (const key of keys) await theirs.write("1", set(key));
  expect(Object.keys((await ours.game("1")).settings)).toEqual(keys);
});

const FROM_THE_FUTURE = sql`insert into kysely_migration values ('999', '2100-01-01T00:00:00Z')`;

test("a SQLite file from a newer version is refused with its bytes untouched", async () => {
  const bytes = await sqliteBytes(FROM_THE_FUTURE);
  const path = await sqliteOf(bytes);
  await expect(openStore(path)).rejects.toThrow("newer version");
  expect(readFileSync(path).equals(bytes)).toBe(true);
});

test.runIf(onPostgres)("a PostgreSQL database from a newer version is refused", async () => {
  const database = await freshDatabase();
  await FROM_THE_FUTURE.execute((await open(database)).db);
  await expect(openStore(database)).rejects.toThrow("newer version");
});

test.runIf(onPostgres)("a migration that meets another program's table says so and leaves nothing", async () => {
  const database = await freshDatabase();
  const { db } = openPostgres(database);
  onTestFinished(() => db.destroy());
  await sql`create table settings (theme text)`.execute(db);
  expect(await troubleOf(openStore(database))).toContain("another program's tables");
  const tables = await db.introspection.getTables();
  expect(tables.map(({ name }) => name)).toEqual(["settings"]);
});

test("a read-only SQLite file is named as the cause", async () => {
  const bytes = await sqliteBytes();
  // A write version that SQLite does not know makes a file read-only even for root.
  bytes[18] = 3;
  const writing = open(await sqliteOf(bytes)).then((store) => store.write("1", rotate));
  expect(await troubleOf(writing)).toBe("The database is read-only.");
});

test("a full SQLite file is named as the cause, keeps nothing of the write, and works once there is room", async () => {
  const store = await open(await freshSqlite());
  await store.write("1", rotate);
  await store.scrub();
  await sql`pragma max_page_count = 1`.execute(store.db);
  const big = (log) => rotate(log) && log.also.push((records) => saveRegistration(records, "x".repeat(100_000)));
  expect(await troubleOf(store.write("1", big))).toBe("The database is full.");
  expect(await lastSeq(store.records("1"))).toBe(1);

  await sql`pragma max_page_count = 100000`.execute(store.db);
  await store.write("1", big);
  expect(await lastSeq(store.records("1"))).toBe(2);
});

test("a file that is not a database is named as the cause, and left alone", async () => {
  const text = "name,troops\n".repeat(500);
  const path = await sqliteOf(text);
  expect(await troubleOf(openStore(path))).toContain("not a database");
  expect(readFileSync(path, "utf8")).toBe(text);
});
