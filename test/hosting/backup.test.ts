import { spawnSync } from "node:child_process";
import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gunzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { append } from "../../src/campaign/chain.ts";
import { backUp } from "../../src/hosting/backup.ts";
import { backUpDaily } from "../../src/hosting/daily-backups.ts";
import { restore } from "../../src/hosting/restore.ts";
import { proofCode } from "../../src/log/code.ts";
import { builtIn } from "../../src/rulesets/index.ts";
import { restoreChain } from "../../src/store/restore.ts";
import { openStore } from "../../src/store/store.ts";
import { openShell } from "../cli/run.ts";
import { discordForTest, FORCES, joinServer, openScene, RESULT } from "../faults/scene.ts";
import { startBot } from "../support/bot.ts";
import { umpireArguments } from "../support/bundle.ts";
import { freshDatabase, freshSqlite } from "../support/database.ts";
import { openTable } from "../support/table.ts";

async function played(database, server = "1") {
  const table = await openTable({ database, server });
  await table.as().run("roll", { dice: "1d6", reason: `in server ${server}` });
  return table;
}

const dailyIn = (database) => readdirSync(join(dirname(database), "backups"));
const on = (day) => new Date(`${day}T03:00:00Z`);

describe("daily backups", () => {
  test("the bot makes one as it starts, which restores", async () => {
    const DATABASE_URL = await freshSqlite();
    await played(DATABASE_URL);
    await (await startBot(await discordForTest({ servers: 0 }), { env: { DATABASE_URL } })).logged("Backed up");
    const path = join(dirname(DATABASE_URL), "backups", dailyIn(DATABASE_URL)[0]);
    expect(await restore((await openTable()).store, path, builtIn)).toEqual({ servers: 1, entries: 2 });
  });

  test("there is one a day, only the newest are kept, and the host's own files stay", async () => {
    const database = join(openShell().folder, "umpire.db");
    const { store } = await played(database);
    await backUpDaily(store, database, 2, on("2001-01-01"));
    for (const name of ["mine.jsonl.gz", "umpire-2001-01-01.jsonl.gz.0a.partial"])
      writeFileSync(join(dirname(database), "backups", name), "");
    for (const day of ["2001-01-02", "2001-01-03", "2001-01-03"]) await backUpDaily(store, database, 2, on(day));
    expect(dailyIn(database)).toEqual(["mine.jsonl.gz", "umpire-2001-01-02.jsonl.gz", "umpire-2001-01-03.jsonl.gz"]);
  });

  test("days with nothing new push none out", async () => {
    const database = join(openShell().folder, "umpire.db");
    const { store } = await played(database);
    for (const day of ["2201-01-01", "2201-01-02"]) await backUpDaily(store, database, 1, on(day));
    expect(dailyIn(database)).toEqual(["umpire-2201-01-01.jsonl.gz"]);
  });

  test("forget takes a server out of them, and leaves the others restorable", async () => {
    const DATABASE_URL = await freshSqlite();
    await backUpDaily((await played(DATABASE_URL, "1")).store, DATABASE_URL, 7, on("2001-01-01"));
    const path = await backUpDaily((await played(DATABASE_URL, "2")).store, DATABASE_URL, 7, on("2001-01-02"));
    expect(await openShell({ DATABASE_URL }).umpire(["forget", "1", "--yes"])).toMatchObject({ code: 0, error: "" });
    expect(dailyIn(DATABASE_URL)).toHaveLength(1);
    expect(String(gunzipSync(readFileSync(path))).match(/in server \d/g)).toEqual(["in server 2"]);
    expect(await restore((await openTable()).store, path, builtIn)).toEqual({ servers: 1, entries: 2 });
  });
});

describe("umpire backup", () => {
  test("reads a database that SQLite cannot write beside, with its latest writes", async () => {
    const live = await freshSqlite();
    await played(live);
    const { umpire, folder } = openShell({ DATABASE_URL: "umpire.db" });
    for (const suffix of ["", "-wal"]) writeFileSync(join(folder, `umpire.db${suffix}`), readFileSync(live + suffix));
    // A folder in the way of its index file stops SQLite as a full disk does, even for root.
    mkdirSync(join(folder, "umpire.db-shm"));
    expect(await umpire(["backup", "all.jsonl"])).toMatchObject({ code: 0, out: expect.stringContaining("2 entries") });
    expect(readdirSync(folder)).toEqual(["all.jsonl", "umpire.db", "umpire.db-shm", "umpire.db-wal"]);
  });

  test.skipIf(spawnSync("prlimit", ["--version"]).error)(
    "says in a sentence that the file could not grow",
    async () => {
      const DATABASE_URL = await freshSqlite();
      await played(DATABASE_URL);
      const { folder } = openShell();
      const args = ["--fsize=300", process.execPath, ...umpireArguments(), "backup", "all.jsonl"];
      const { status, stderr } = spawnSync("prlimit", args, {
        cwd: folder,
        env: { DATABASE_URL, PATH: process.env.PATH },
      });
      expect(String(stderr)).toMatch(/^The backup could not be written to all.jsonl: file too large.*\n$/);
      expect([status, readdirSync(folder)]).toEqual([1, []]);
    },
  );

  test("twice at once to one name leaves a whole file", async () => {
    const { store } = await played(await freshDatabase());
    const path = join(openShell().folder, "all.jsonl");
    await Promise.all([backUp(store, path), backUp(store, path)]);
    expect(await restore((await openTable()).store, path, builtIn)).toEqual({ servers: 1, entries: 2 });
  });
});

describe("umpire restore", () => {
  test("shows where an export ends, and takes it only with --force", async () => {
    const entries = await (await played(await freshDatabase())).entries();
    const { umpire, folder } = openShell({ DATABASE_URL: await freshDatabase() });
    writeFileSync(join(folder, "log.jsonl"), entries.map((entry) => `${JSON.stringify(entry)}\n`).join(""));
    const { code, error } = await umpire(["restore", "log.jsonl"]);
    expect(code).toBe(1);
    expect(error).toMatch(new RegExp(`${proofCode(entries.at(-1).hash)}, at 20\\d\\d-.* UTC.*--force`, "s"));
    expect(await umpire(["restore", "log.jsonl", "--force"])).toMatchObject({ code: 0, error: "" });
  });

  test("into a running bot holds up only its own server, which then plays on", async () => {
    const scene = await openScene(await discordForTest());
    const [mine, other] = [await joinServer(scene), await joinServer(scene)];
    const old = await openTable({ server: mine.server.id });
    await old.as().run("battle kalranian roll", FORCES);
    const entries = await old.entries();
    async function* slowly() {
      yield* entries;
      expect((await other.battle()).message.text).toMatch(RESULT);
      expect((await mine.battle()).message.text).toContain("being restored");
    }
    await restoreChain(scene.store, mine.server.id, slowly(), new Date().toISOString());
    expect((await mine.battle()).message.text).toContain("Battle #2");
    expect(await mine.codes()).toHaveLength(2);
  });

  test("of a long log lets go of the database as it goes, and stores every entry once", async () => {
    const old = await played(await freshDatabase());
    const rotation = { kind: "rotate", body: { at: "2026-01-01T00:00:00Z", reason: "a test" } };
    await old.store.write("1", (log) => Array.from({ length: 1200 }, () => append(log, rotation)));
    const [entries, table] = [await old.entries(), await openTable({ server: "1" })];
    async function* watched() {
      yield* entries;
      expect(await table.store.db.selectFrom("entries").select("seq").execute()).toHaveLength(1000);
    }
    await table.restore(watched());
    expect((await table.entries()).slice(0, -1)).toEqual(entries);
  });

  test("that is overtaken by another stops, and leaves the other's log whole", async () => {
    const entries = await (await played(await freshDatabase())).entries();
    const table = await openTable({ server: "1" });
    async function* overtaken() {
      yield* entries;
      await table.restore(entries);
    }
    await expect(table.restore(overtaken())).rejects.toThrow("Another restore");
    expect((await table.entries()).slice(0, -1)).toEqual(entries);
  });
});

test.skipIf(process.platform === "win32")("a database that others could read is made private on opening", async () => {
  const database = await freshSqlite();
  await played(database);
  const files = [database, `${database}-wal`, `${database}-shm`].filter(existsSync);
  for (const file of files) chmodSync(file, 0o644);
  await (await openStore(database)).close();
  expect(files.map((file) => statSync(file).mode & 0o777)).toEqual([0o600, 0o600, 0o600]);
});
