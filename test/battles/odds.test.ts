import { expect, test } from "vitest";
import { workOutOdds } from "../../src/battles/long/runs.ts";
import { oddsOf } from "../../src/engine/odds/index.ts";
import { isHeavy } from "../../src/engine/odds/trial.ts";
import { wardice } from "../../src/rulesets/wardice/index.ts";
import { toy, won } from "../engine/odds/toy.ts";
import { resolve } from "../support/rules.ts";

const light = toy(() => won(true));

test("a battle with long runs gets the same odds from its thread as it would here", async () => {
  const sturdy = (side) => ({
    [side]: "1m",
    [`${side}-spends`]: "rate",
    [`${side}-level`]: 1000,
    [`${side}-kind`]: "immortal",
  });
  const forces = { ...sturdy("attacker"), ...sturdy("defender") };
  const { battle } = resolve(wardice, "fight", forces);
  expect([isHeavy(battle), isHeavy(light)]).toEqual([true, false]);
  const fromThread = workOutOdds(battle);
  // Lets the thread start, so that the two work side by side.
  await new Promise(setImmediate);
  const work = oddsOf(battle);
  let step = work.next();
  while (!step.done) step = work.next();
  expect(await fromThread).toEqual(step.value);
});
