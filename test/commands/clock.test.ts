import { expect, test } from "vitest";
import { ANN, BOB, openTable } from "../support/table.ts";

const DAY = 86_400_000;
const KALRANIAN = "battle kalranian roll";
const SIDES = { attacker: "Norvane 120k", defender: "Eskar 100k" };

test("a fight, and one side's agreement, outlive a week's pause", async () => {
  const table = await openTable();
  const hosts = { attacker: `Iron Host <@${ANN}> 2,500`, defender: `Night Court <@${BOB}> 2,400` };
  const card = await table.as().run("battle wardice fight", hosts);
  await table.as(ANN).press(card, "Assault");
  table.clock += 7 * DAY;
  expect((await table.as(BOB).press(card, "Assault")).words).toContain("after 2 assaults");
});

test("a request can be rolled a month later", async () => {
  const table = await openTable();
  const request = await table.as(ANN).run("request kalranian roll", SIDES);
  table.clock += 30 * DAY;
  expect((await table.as().press(request, "Roll")).words).toContain("Battle #1");
});

test("a meeting counts as a reroll for exactly a day", async () => {
  const table = await openTable();
  const mod = table.as();
  await mod.run(KALRANIAN, SIDES);
  table.clock += DAY;
  expect((await mod.run(KALRANIAN, SIDES)).words).toContain("day before: #1\n");
  table.clock += 1;
  expect((await mod.run(KALRANIAN, SIDES)).words).toContain("day before: #2\n");
  expect((await mod.run("verify", { code: "1" })).words).toContain("day after: #2\n");
});

test("an offer to send a request is its caller's alone, and lapses after a day", async () => {
  const table = await openTable();
  const offer = await table.as(ANN).run(KALRANIAN, SIDES);
  expect((await table.as(BOB).press(offer, "Send as a request")).words).toContain("whose command it was");
  table.clock += DAY + 1;
  expect((await table.as(ANN).press(offer, "Send as a request")).words).toContain("more than a day old");
});

test("the rate limit says how long to wait, and lifts then", async () => {
  const table = await openTable({ perMinute: 1 });
  const roll = () => table.as(ANN).run("roll", { dice: "d6" });
  await roll();
  table.clock += 45_000;
  expect((await roll()).words).toContain("Try again in 15 seconds");
  table.clock += 15_000;
  expect((await roll()).words).toContain("Roll #2");
});
