import { expect, test } from "vitest";
import { catalogueOf } from "../../src/engine/catalogue.ts";
import { checkExport } from "../../src/log/check/export.ts";
import { Flaw, TooOld } from "../../src/log/check/index.ts";
import { flawCard } from "../../src/page/verdicts.ts";
import { builtIn } from "../../src/rulesets/index.ts";
import { kalranian } from "../../src/rulesets/kalranian/index.ts";
import { openTable } from "../support/table.ts";
import { edited, jsonLines, rechain } from "./forge.ts";

const FORCES = { attacker: "Ash 500", defender: "Elm 400" };

const table = await openTable({ closeWithTest: false });
for (let battles = 0; battles < 3; battles++) await table.as().run("battle kalranian roll", FORCES);
const log = await table.entries();
await table.store.close();

const verdictOn = (entries) =>
  checkExport([new File([jsonLines(entries)], "log")], builtIn, () => {}).catch((error) => error);
const naming = (fields) => edited(log[2], ({ start }) => Object.assign(start, fields));

const NEWER = [
  ["kind", { ...log[2], kind: "treaty" }],
  ["format", { ...log[2], format: 2 }],
  ["ruleset", naming({ ruleset: "chess" })],
  ["version", naming({ version: 99 })],
];

test.each(NEWER)("an unknown %s is no forgery", async (_, entry) => {
  const verdict = await verdictOn(rechain(log.with(2, entry)));
  expect(verdict).toBeInstanceOf(TooOld);
  expect(flawCard(verdict).lead[0]).toEqual([{ strong: "The hashes hold, but this checker is too old for entry 2." }]);
});

test.each(NEWER)("an unknown %s does not excuse a broken hash, in it or after it", async (_, entry) => {
  const newer = rechain(log.with(2, entry));
  for (const seq of [2, 3]) {
    const verdict = await verdictOn(newer.with(seq, { ...newer[seq], body: "{}" }));
    expect([verdict.constructor, verdict.seq]).toEqual([Flaw, seq]);
  }
});

test("/verify says that the bot is too old for a battle that a newer one rolled", async () => {
  const newer = await openTable({ catalogue: catalogueOf([{ ...kalranian, version: 2 }]) });
  await newer.as().run("battle kalranian roll", FORCES);
  const older = await openTable({ database: newer.database });
  expect(await older.as().run("verify", { code: "1" })).toMatchObject({
    text: "The hashes hold, but this checker is too old for entry 1.",
    data: { tooOld: true, seq: 1 },
  });
});
