import { readFileSync, writeFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { rulesets } from "../../src/rulesets/index.ts";
import { freshSqlite } from "../support/database.ts";
import { MOD, openTable } from "../support/table.ts";
import { summaryOf } from "./forge.ts";

// These files stand for what users have stored. They are never regenerated: if a test here fails, mend the code.
const fixture = (name) => readFileSync(new URL(`../fixtures/format-1/${name}`, import.meta.url));
const HEAD = "55fed1ccd0c0cc6ba7b2ce45cbb1edf681adef751b38e6f2673fb6928f915d22";
const BATTLES = 25;

const log = String(fixture("log.jsonl"))
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

test("a log recorded in format 1 verifies", () => {
  expect(summaryOf(log)).toMatchObject({ entries: 57, battles: BATTLES, head: HEAD });
});

test("that log holds every action of the rulesets that it was recorded with", () => {
  const starts = log.flatMap(({ body }) => JSON.parse(body).start ?? []);
  const recorded = rulesets.filter(({ id, version }) =>
    starts.some((it) => it.ruleset === id && it.version === version),
  );
  expect(recorded).toHaveLength(6);
  expect(new Set(starts.map(({ ruleset, action }) => `${ruleset} ${action}`)).size).toBe(16);
});

test("a database stored with the first schema opens whole, verifies and goes on", async () => {
  const database = await freshSqlite();
  writeFileSync(database, gunzipSync(fixture("umpire.db.gz")));
  const table = await openTable({ database });
  const mod = table.as(MOD, { interaction: "1500000000000000000" });
  expect(await table.entries()).toEqual(log);
  for (let number = 1; number <= BATTLES; number++) {
    expect((await mod.run("verify", { code: String(number) })).data).toMatchObject({ battle: number, verified: true });
  }
  expect((await mod.run("nation show", { name: "Aurelia" })).data.nation.troops).toBe(858_250);

  const { belligerents } = (await mod.run("war show", { war: "1" })).data.war;
  expect(belligerents.find(({ name }) => name === "Aurelia").nation).toBe(1);

  const next = await mod.run("battle kalranian roll", { attacker: "Aurelia 1,000", defender: "Brenmark 1,000" });
  expect(next.data.battle).toBe(BATTLES + 1);
  expect(summaryOf(await table.entries()).battles).toBe(BATTLES + 1);
});

test("its ledger, migrated, is the one that its log rebuilds", async () => {
  const database = await freshSqlite();
  writeFileSync(database, gunzipSync(fixture("umpire.db.gz")));
  const [migrated, rebuilt] = [await openTable({ database }), await openTable()];
  await rebuilt.restore(log);
  const { seq, hash, ...game } = await migrated.game();
  expect(game.nations.size).toBe(2);
  expect(await rebuilt.game()).toEqual({ ...game, seq: seq + 1, hash: expect.not.stringMatching(hash) });
});
