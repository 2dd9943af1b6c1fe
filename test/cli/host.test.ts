import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { sql } from "kysely";
import { expect, test } from "vitest";
import { backUp } from "../../src/hosting/backup.ts";
import { restore } from "../../src/hosting/restore.ts";
import { checkExport } from "../../src/log/check/export.ts";
import { builtIn } from "../../src/rulesets/index.ts";
import { chainEnds } from "../../src/store/servers.ts";
import { codeOn, discordForTest, FORCES, openScene, seatsAt } from "../faults/scene.ts";
import { playEveryKind } from "../log/every-kind.ts";
import { spawnUmpire } from "../support/bot.ts";
import { freshDatabase, freshSqlite, onPostgres } from "../support/database.ts";
import { ORDINARY } from "../support/discord/permissions.ts";
import { openTable } from "../support/table.ts";
import { openShell } from "./run.ts";

/** Every row about a server, by table. */
async function rowsOf({ db }, server) {
  const rows = {};
  for (const { name } of await db.introspection.getTables()) {
    const found = await db.selectFrom(name).selectAll().where("server", "=", server).execute();
    // An outcome's keys come back from the log in another order.
    const parsed = found.map((row) => (row.outcome ? { ...row, outcome: JSON.parse(row.outcome) } : row));
    rows[name] = new Set(parsed);
  }
  return rows;
}

async function expectRestores(from, into) {
  await playEveryKind({ database: from });
  const [old, fresh] = [await openTable({ database: from }), await openTable({ database: into })];
  const path = join(openShell().folder, "backup.jsonl.gz");
  await backUp(old.store, path);
  await restore(fresh.store, path, builtIn);

  const derived = async ({ store, server }) => {
    const { servers, entries, unshown, drafts, registrations, ...rest } = await rowsOf(store, server);
    return rest;
  };
  expect(await derived(fresh)).toEqual(await derived(old));
  const before = await old.entries();
  expect((await fresh.entries()).slice(0, -1)).toEqual(before);

  const { data } = await fresh.as("1", { interaction: "1500000000000000000" }).run("battle kalranian roll", FORCES);
  expect(data.battle).toBe(Math.max(...before.map(({ battle }) => battle)) + 1);
  const log = new Blob((await fresh.entries()).map((entry) => `${JSON.stringify(entry)}\n`));
  const { rotations } = await checkExport([{ name: "log", stream: () => log.stream() }], builtIn);
  expect(rotations.at(-1)).toMatchObject({ seq: before.length, reason: "restored from a backup" });
  await expect(restore(fresh.store, path, builtIn)).rejects.toThrow("already has a log");
}

test("a restore from SQLite rebuilds every table, reports the new secret and numbers on", async () =>
  expectRestores(await freshSqlite(), await freshDatabase()));

test.runIf(onPostgres)("a restore from PostgreSQL into SQLite does the same", async () =>
  expectRestores(await freshDatabase(), await freshSqlite()),
);

test("a backup that is damaged in its last server restores nothing at all", async () => {
  const database = await freshDatabase();
  const tables = [await openTable({ database, server: "1" }), await openTable({ database, server: "2" })];
  for (const table of tables) await table.as().run("roll", { dice: "1d6", reason: `in ${table.server}` });
  const path = join(openShell().folder, "backup.jsonl");
  await backUp(tables[0].store, path);
  const whole = readFileSync(path, "utf8");

  const { store } = await openTable();
  for (const [damaged, why] of [
    [whole.replace("in 2", "in 3"), "Entry 1 of server 2 fails"],
    [whole.slice(0, -20), "cut short"],
    [gzipSync(whole).subarray(0, -20), "cut short"],
    ...[...whole.matchAll(/\n(?!$)/g)].map(({ index }) => [whole.slice(0, index + 1), "cut short"]),
    ["", "empty"],
  ]) {
    writeFileSync(path, damaged);
    await expect(restore(store, path, builtIn)).rejects.toThrow(why);
    expect(await store.db.selectFrom("entries").selectAll().execute()).toEqual([]);
  }
});

async function backupOf(...servers) {
  const database = await freshDatabase();
  const tables = [];
  for (const server of servers) tables.push(await openTable({ database, server }));
  for (const table of tables) await table.as().run("roll", { dice: "1d6" });
  const path = join(openShell().folder, "backup.jsonl");
  await backUp(tables[0].store, path);
  return path;
}

test("a backup with no marks, as the first release wrote it, restores when forced", async () => {
  const path = await backupOf("1", "2");
  writeFileSync(path, readFileSync(path, "utf8").split("\n").slice(1, -2).join("\n"));
  expect(await restore((await openTable()).store, path, builtIn, true)).toEqual({ servers: 2, entries: 4 });
});

test("a backup of one server verifies as its export", async () => {
  const file = new Blob([readFileSync(await backupOf("1"))]);
  expect(await checkExport([{ name: "backup", stream: () => file.stream() }], builtIn)).toMatchObject({ entries: 2 });
});

test("a restore that was interrupted can be run again, but not with another backup", async () => {
  const path = await backupOf("1", "2", "3");
  const { store } = await openTable();
  let writes = 0;
  const transact = (server, work) =>
    store.transact(server, async (records) => {
      await work(records);
      if (server === "2" && ++writes === 2) throw new Error("Interrupted");
    });
  await expect(restore({ ...store, transact }, path, builtIn)).rejects.toThrow("Interrupted");
  await expect(restore(store, await backupOf("1", "2"), builtIn)).rejects.toThrow("already has a log for server 1.");

  expect(await restore(store, path, builtIn)).toEqual({ servers: 3, entries: 6 });
  expect(await chainEnds(store.db)).toEqual(["1", "2", "3"].map((server) => ({ server, seq: 2 })));
});

test.skipIf(process.platform === "win32")("a database and a backup can be read by their owner alone", async () => {
  const folder = join(openShell().folder, "data");
  const table = await openTable({ database: join(folder, "umpire.db") });
  await table.as().run("roll", { dice: "1d6" });
  await backUp(table.store, join(folder, "backup.jsonl"));
  const modes = [".", ...readdirSync(folder)].map((name) => [name, statSync(join(folder, name)).mode & 0o777]);
  expect(Object.fromEntries(modes)).toEqual({
    ".": 0o700,
    "backup.jsonl": 0o600,
    "umpire.db": 0o600,
    "umpire.db-shm": 0o600,
    "umpire.db-wal": 0o600,
  });
});

test("a backup taken while the bot works holds every earlier battle and no pending secret", async () => {
  const discord = await discordForTest();
  const { bot, store } = await openScene(discord);
  const { battle, server, codes } = seatsAt(discord.servers[0], store);
  const first = codeOn((await battle()).message);
  const { umpire, folder } = openShell({ DATABASE_URL: bot.database });
  const backup = umpire(["backup", "all.jsonl"]);
  const over = backup.then(() => true);
  while (!(await Promise.race([over, battle().then(() => sleep(50))])));
  expect(await backup).toMatchObject({ code: 0, error: "" });

  const path = join(folder, "all.jsonl");
  const { secret } = await store.db.selectFrom("servers").select("secret").executeTakeFirstOrThrow();
  expect(readFileSync(path, "utf8")).not.toContain(secret);

  const database = await freshDatabase();
  expect(await openShell({ DATABASE_URL: database }).umpire(["restore", path])).toMatchObject({ code: 0, error: "" });
  const restored = await seatsAt(server, (await openTable({ database })).store).codes();
  expect(restored[0]).toBe(first);
  expect(restored).toEqual((await codes()).slice(0, restored.length));
});

test("forget needs --yes, then removes all of one server and nothing else", async () => {
  const database = await freshDatabase();
  await playEveryKind({ database, server: "900" });
  const other = await openTable({ database, server: "901" });
  await other.as().run("battle kalranian roll", FORCES);
  const { store } = other;
  await sql`create table guests (server text)`.execute(store.db);
  await sql`insert into guests values ('900')`.execute(store.db);
  const kept = await rowsOf(store, "901");
  const { umpire } = openShell({ DATABASE_URL: database });

  expect(await umpire(["forget", "900"])).toMatchObject({ code: 1, error: expect.stringContaining("--yes") });
  expect(await umpire(["forget", "900", "--yes"])).toMatchObject({ code: 0, error: "" });
  if (!onPostgres) {
    const folder = dirname(database);
    const files = readdirSync(folder).map((name) => readFileSync(join(folder, name), "latin1"));
    expect(["Aurelia", "Norvane"].map((name) => files.join().includes(name))).toEqual([false, true]);
  }
  const { guests, ...ours } = await rowsOf(store, "900");
  expect(Object.values(ours).flatMap((rows) => [...rows])).toEqual([]);
  expect(guests).toHaveLength(1);
  expect(await rowsOf(store, "901")).toEqual(kept);
});

test("doctor passes a sound set-up without logging in, and names what a log channel lacks", async () => {
  const discord = await discordForTest();
  const [server] = discord.servers;
  const env = { DATABASE_URL: await freshDatabase() };
  const table = await openTable({ database: env.DATABASE_URL, server: server.id });
  await table.as().run("setup channel", { channel: server.channel.id });
  const sound = await spawnUmpire(discord, ["doctor"], { env });
  expect(await sound.exited, sound.output).toBe(0);

  server.channel.deny("EmbedLinks");
  const lacking = await spawnUmpire(discord, ["doctor"], { env });
  expect(await lacking.exited).toBe(1);
  expect(lacking.output).toMatch(/✗ .*log channel: the bot lacks Embed Links/);
  expect(discord.gateway.identifies).toBe(0);
});

test("doctor names a role that cannot be pinged, a bot that anyone can invite, and a server that it has left", async () => {
  const discord = await discordForTest();
  const [server] = discord.servers;
  const env = { DATABASE_URL: await freshDatabase() };
  const [here, gone] = [
    await openTable({ database: env.DATABASE_URL, server: server.id }),
    await openTable({ database: env.DATABASE_URL, server: "404" }),
  ];
  await here.as().run("setup role", { role: server.addRole("Mods", { mentionable: false }).id });
  await gone.as().run("roll", { dice: "d6" });
  server.roles[0].permissions = ORDINARY.filter((permission) => permission !== "MentionEveryone");

  const doctor = await spawnUmpire(discord, ["doctor"], { env });
  expect(await doctor.exited).toBe(1);
  expect(doctor.output).toMatch(/✗ .*cannot ping "Mods".*Allow anyone to @mention this role/);
  expect(doctor.output).toContain("turn off Public Bot");
  expect(doctor.output.match(/umpire forget .*/g)).toEqual(["umpire forget 404 --yes"]);
  expect(await gone.entries()).toHaveLength(2);
});

test.each([
  [{ interactions_endpoint_url: "https://example.com/bot" }, "Interactions Endpoint URL"],
  [{ bot_require_code_grant: true }, "Requires OAuth2 Code Grant"],
])("doctor and the bot's log both name a setting that makes the bot useless: %o", async (setting, name) => {
  const discord = await discordForTest();
  Object.assign(discord.application, setting);
  const doctor = await spawnUmpire(discord, ["doctor"]);
  expect(await doctor.exited).toBe(1);
  expect(doctor.output).toMatch(new RegExp(`✗ .*${name}`));
  await (await spawnUmpire(discord, ["start"])).logged(name);
});

test("doctor reports a bad token and a bad database together", async () => {
  const database = await freshSqlite();
  writeFileSync(database, "name,troops\n".repeat(500));
  const env = { DATABASE_URL: database, DISCORD_TOKEN: "not.the.token" };
  const doctor = await spawnUmpire(await discordForTest(), ["doctor"], { env });
  expect(await doctor.exited).toBe(1);
  expect(doctor.output).toMatch(/✗ .*not a database.*\n✗ Discord refused DISCORD_TOKEN/);
});
