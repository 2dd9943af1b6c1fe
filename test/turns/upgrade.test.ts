import { expect, test } from "vitest";
import { MOD } from "../support/table.ts";
import { earlierRelease } from "./earlier.ts";
import { ANN, AT_WAR, fixWeather, openGame, TWO_NATIONS } from "./support.ts";

const ASSAULT = {
  attacker: [{ name: "Germany", army: { id: 1, name: "First Army" }, troops: 90_000 }],
  defender: [{ name: "France", army: { id: 2, name: "Verdun Corps" }, troops: 300_000, all: true }],
  "attacker-modifiers": "+9",
  gas: "attacker",
};

test("an order that was sealed before the upgrade keeps its choices, and the plan names what it drops", async () => {
  const game = await openGame(TWO_NATIONS);
  await fixWeather(game);
  await earlierRelease(game.table).order(ANN, "wwi land", ASSAULT);
  expect((await game.as(ANN).must("turn show")).words).toContain(
    "First Army (Germany) [gas: attacker] → Verdun Corps (France)",
  );
  const plan = await game.mod.must("turn close");
  expect(plan.words).toContain("without attacker-modifiers and count");
  expect((await game.roll(plan)).battles[1].input).toMatchObject({
    attacker: [{ troops: 400_000 }],
    "attacker-modifiers": ["surprise"],
    gas: "attacker",
  });
});

test("a turn that was closed before the upgrade is planned again by its Roll all", async () => {
  const game = await openGame(TWO_NATIONS, AT_WAR);
  const earlier = earlierRelease(game.table);
  const close = await earlier.close(MOD, await earlier.order(ANN, "wwi land", ASSAULT));
  expect((await game.as(ANN).run("hold", { force: "First Army" })).words).toContain("Turn 1 is closed");
  const oldPlan = { buttons: [{ id: `roll-all:${close.seq}`, label: "Roll all" }] };
  const plan = await game.mod.press(oldPlan, "Roll all");
  expect(plan.words).toContain("The plan for turn 1");
  expect((await game.roll(plan)).report).toMatchObject({ battles: [{ state: "done" }], next: { turn: 2 } });
  expect((await game.mod.press(oldPlan, "Roll all")).refused).toBe(true);
});
