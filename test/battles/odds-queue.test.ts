import { expect, test } from "vitest";
import { workOutOdds } from "../../src/battles/odds/queue.ts";
import { oddsOf } from "../../src/engine/odds/index.ts";
import { isHeavy } from "../../src/engine/odds/trial.ts";
import { Refusal } from "../../src/engine/refusal.ts";
import { wardice } from "../../src/rulesets/wardice/index.ts";
import { toy, won } from "../engine/odds/toy.ts";
import { resolve } from "../support/rules.ts";

const light = toy(() => won(true));

test("a short job does not wait for a long one, and nor does the event loop", async () => {
  const order = [];
  const heavy = toy((table) => won(table.rollMany(1000, 6)[0] > 3));
  await Promise.all([
    workOutOdds(heavy).then(() => order.push("heavy")),
    new Promise(setImmediate).then(() => order.push("other work")),
    workOutOdds(light).then(() => order.push("light")),
  ]);
  expect(order).toEqual(["other work", "light", "heavy"]);
});

test("one job's failure is its own", async () => {
  const broken = toy(() => {
    throw new Refusal("No.");
  });
  const [first, second] = await Promise.allSettled([workOutOdds(broken), workOutOdds(light)]);
  expect(first.reason).toBeInstanceOf(Refusal);
  expect(second.value.attacker).toBe(1);
});

test("a server that fills its queue is refused, and another is answered before it", async () => {
  const order = [];
  const ask = (server) => workOutOdds(light, server).then(() => order.push(server));
  const settled = await Promise.allSettled([...Array.from({ length: 50 }, () => ask("greedy")), ask("other")]);
  expect(settled.flatMap(({ reason }) => reason?.message ?? [])).toEqual(
    Array(2).fill(expect.stringContaining("The limit is 48")),
  );
  expect(order.indexOf("other")).toBe(1);
  expect((await workOutOdds(light, "greedy")).attacker).toBe(1);
});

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
