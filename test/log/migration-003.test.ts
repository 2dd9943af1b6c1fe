import { readFileSync, writeFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { freshSqlite } from "../support/database.ts";
import { ANN, MOD, openTable } from "../support/table.ts";
import { summaryOf } from "./forge.ts";

// These files stand for what users have stored. They are never regenerated: if a test here fails, mend the code.
const fixture = (name) => readFileSync(new URL(`../fixtures/migration-003/${name}`, import.meta.url));
const HEAD = "c1d717f66d0a3ca71458bd284b865c177fa8703b14d09e3aa3b6642b6faf15bf";
const BATTLES = 31;

const log = String(fixture("log.jsonl"))
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

test("a log with seasons, a map and an economy verifies", () => {
  expect(summaryOf(log)).toMatchObject({ entries: 164, battles: BATTLES, head: HEAD });
  expect(new Set(log.map(({ kind }) => kind)).size).toBe(33);
});

test("a database stored with the third schema opens whole, and its season goes on", async () => {
  const database = await freshSqlite();
  writeFileSync(database, gunzipSync(fixture("umpire.db.gz")));
  const table = await openTable({ database });
  table.clock = Date.parse("2026-02-01T12:00:00Z");
  let interaction = 1_500_000_000_000_000_000n;
  const as = (member) => table.as(member, { interaction: String(++interaction) });
  expect(await table.entries()).toEqual(log);
  for (let number = 1; number <= BATTLES; number++) {
    expect((await as(MOD).run("verify", { code: String(number) })).data).toMatchObject({
      battle: number,
      verified: true,
    });
  }
  expect((await as(ANN).run("season show", { season: 1 })).words).toContain("Ash");

  const home = await as(ANN).run("turn show");
  expect(home.words).toContain("The turn is played 2026-02-06 19:00 UTC");
  expect(home.words).toContain("10,520 troops, 24 gold · 1 place");
  await as(ANN).press(await as(ANN).press(home, "Peace for France and Germany in war 2, France v Germany"), "Accept");

  const { words } = await as(MOD).press(await as(MOD).run("turn close"), "Roll all");
  expect(words).toMatch(/France gains Belgium.*Peace for France and Germany/s);
  expect(summaryOf(await table.entries()).battles).toBe(BATTLES);
});
