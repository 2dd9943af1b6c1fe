import { expect, test } from "vitest";
import { catalogueOf } from "../../src/engine/catalogue.ts";
import { createChecker } from "../../src/log/check/index.ts";
import { wardice } from "../../src/rulesets/wardice/index.ts";
import { openTable } from "../support/table.ts";
import { flawIn, forged } from "./forge.ts";

const STEPS = 12;

const table = await openTable({ closeWithTest: false });
let reply = await table.as().run("battle wardice fight", {
  attacker: "Host 100",
  "attacker-leadership": 20,
  defender: "Horde 1,000",
  "defender-level": 1000,
  "defender-leadership": -20,
  decide: "successes",
});
for (let step = 1; step < STEPS; step++) reply = await table.as().press(reply, "assault");
const log = await table.entries();
await table.store.close();

test("checking a fight runs its rule twice, however many steps it has", () => {
  const [fight] = wardice.actions;
  let runs = 0;
  const resolve = (...given) => {
    runs += 1;
    return fight.resolve(...given);
  };
  const checker = createChecker(catalogueOf([{ ...wardice, actions: [{ ...fight, resolve }] }]));
  for (const entry of log) checker.add(entry);
  expect([checker.summary().entries, runs]).toEqual([STEPS + 1, 2]);
});

test.each([2, 7, STEPS])("a false die in entry %d of an unfinished fight is blamed on that entry", (seq) => {
  const flaw = flawIn(forged(log, log[seq], ({ rolls }) => rolls[0].faces[0]++));
  expect(flaw).toEqual({ seq, why: "Its dice are not the ones that its seed gives." });
});
