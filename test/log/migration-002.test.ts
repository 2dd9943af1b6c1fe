import { readFileSync, writeFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { freshSqlite } from "../support/database.ts";
import { ANN, MOD, openTable } from "../support/table.ts";
import { summaryOf } from "./forge.ts";

// These files stand for what users have stored. They are never regenerated: if a test here fails, mend the code.
const fixture = (name) => readFileSync(new URL(`../fixtures/migration-002/${name}`, import.meta.url));
const HEAD = "4fe94b5661ad4728e9266951af39fcb5a2f1c528355c68486cf2a17c22cf91a8";
const BATTLES = 33;

const log = String(fixture("log.jsonl"))
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

test("a log with rulebooks, armies and turns verifies", () => {
  expect(summaryOf(log)).toMatchObject({ entries: 91, battles: BATTLES, head: HEAD });
  expect(new Set(log.map(({ kind }) => kind)).size).toBe(21);
});

test("a database stored with the second schema opens whole, and its sealed order is played", async () => {
  const database = await freshSqlite();
  writeFileSync(database, gunzipSync(fixture("umpire.db.gz")));
  const table = await openTable({ database });
  let interaction = 1_500_000_000_000_000_000n;
  const as = (member) => table.as(member, { interaction: String(++interaction) });
  expect(await table.entries()).toEqual(log);
  for (let number = 1; number <= BATTLES; number++) {
    expect((await as(MOD).run("verify", { code: String(number) })).data).toMatchObject({
      battle: number,
      verified: true,
    });
  }
  expect((await as(ANN).run("army show", { name: "Field Army" })).data.army).toMatchObject({
    nation: "Corvia",
    troops: 120_000,
  });
  expect((await as(ANN).run("turn show")).data.orders).toHaveLength(1);

  const { report } = (await as(MOD).press(await as(MOD).run("turn close"), "Roll all")).data;
  expect(report.battles.at(-1)).toMatchObject({ number: BATTLES + 1, sides: "Field Army (Corvia) v Dunmar" });
  expect(summaryOf(await table.entries()).battles).toBe(BATTLES + 1);
});
