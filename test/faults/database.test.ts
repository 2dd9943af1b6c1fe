import { execFileSync, spawnSync } from "node:child_process";
import { statSync } from "node:fs";
import { sql } from "kysely";
import pg from "pg";
import { afterAll, beforeAll, expect, test } from "vitest";
import { onPostgres } from "../support/database.ts";
import { startDiscord } from "../support/discord/index.ts";
import { codeOn, eventually, joinServer, lock, openScene, type Scene } from "./scene.ts";

let scene: Scene;
beforeAll(async () => {
  scene = await openScene(await startDiscord());
});
afterAll(() => scene.discord.close());

/** `spoil` gives the function that mends the database again. */
async function expectSurvives(spoil, cause) {
  const { battle, posted, codes, pending, shown } = await joinServer(scene);
  await battle();
  await shown();

  const mend = await spoil();
  try {
    const sent = battle();
    expect((await pending()).text).toContain("Nothing is waiting");
    expect((await sent).message).toMatchObject({ ephemeral: true, embeds: [], text: expect.stringMatching(cause) });
  } finally {
    await mend();
  }

  await eventually(async () => (await battle()).message.text).toContain("#2");
  expect(await codes()).toHaveLength(2);
  expect(posted.flatMap((message) => codeOn(message) ?? [])).toEqual(await codes());
}

test("a locked database gives a private error and no card, and works again afterwards", () =>
  expectSurvives(() => lock(scene.bot.database), /database is locked/));

test("while a write waits for a lock, reading commands are answered ahead of it", async () => {
  const { battle, mod, codes } = await joinServer(scene);
  const release = await lock(scene.bot.database);
  const waiting = battle();
  for (let count = 0; count < 3; count++) await mod.command("log list");
  await release();
  expect([codeOn((await waiting).message)]).toEqual(await codes());
});

test.skipIf(onPostgres || spawnSync("prlimit", ["--version"]).error)(
  "a SQLite file that cannot grow gives a private error and no card, and works again afterwards",
  () =>
    expectSurvives(() => {
      const limit = (bytes) => execFileSync("prlimit", [`--pid=${scene.bot.pid}`, `--fsize=${bytes}:`]);
      // Room for part of the next commit.
      limit(statSync(`${scene.bot.database}-wal`).size + 6000);
      return () => limit("unlimited");
    }, /full/),
);

test.runIf(onPostgres)("a read-only PostgreSQL gives a private error and no card, and works again afterwards", () =>
  expectSurvives(async () => {
    const admin = new pg.Client(process.env.TEST_DATABASE_URL);
    await admin.connect();
    const name = new URL(scene.bot.database).pathname.slice(1);
    const readOnly = async (value) => {
      await admin.query(`alter database ${name} set default_transaction_read_only = ${value}`);
      await admin.query("select pg_terminate_backend(pid, 5000) from pg_stat_activity where datname = $1", [name]);
    };
    await readOnly("on");
    return () => readOnly("off").finally(() => admin.end());
  }, /database is read-only/),
);

test("a write that fails at its last statement leaves nothing behind", () =>
  expectSurvives(async () => {
    const { db } = scene.store;
    const [add, drop] = onPostgres
      ? [
          "alter table unshown add constraint broken check (false) not valid",
          "alter table unshown drop constraint broken",
        ]
      : ["create trigger broken before insert on unshown begin select raise(abort, 'no'); end", "drop trigger broken"];
    await sql.raw(add).execute(db);
    return () => sql.raw(drop).execute(db);
  }, /No result was given/));

test("a database's error puts no pending secret in the log", async () => {
  const secrets = await scene.store.db.selectFrom("servers").select("secret").execute();
  expect(scene.bot.output).toContain("A command failed");
  for (const { secret } of secrets) expect(scene.bot.output).not.toContain(secret);
});
