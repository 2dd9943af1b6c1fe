import { expect, test } from "vitest";
import { bodyOf, summaryOf } from "../../log/forge.ts";
import { MOD } from "../../support/table.ts";
import { FORCES, tableWith } from "./support.ts";

const LONG =
  "rulebook 1: Slog\nx = d6\nrepeat 20 times\nrepeat 1000 times\nx = x + 1\nend\nend\nattacker loses x - 20000";

test("a long battle holds up its own server's rolls and no other's, so that nothing can change its dice", async () => {
  const { table, mod } = await tableWith();
  await mod.submit({ form: { id: "rulebook:add" } }, { text: LONG });
  await mod.run("rulebook list");
  const order = [];
  const noting = (name, reply) => reply.then((done) => order.push(name) && done);

  const long = noting("long", mod.run("battle slog roll", FORCES));
  // Once another server's write is through, the long battle has had its turn at the lock.
  await noting("elsewhere", table.as(MOD, { server: "901" }).run("roll", { dice: "d6" }));
  await table.store.write(table.server, async () => {});
  await Promise.all([long, noting("here", mod.run("roll", { dice: "d6" }))]);
  expect(order).toEqual(["elsewhere", "long", "here"]);

  const log = await table.entries();
  const { rolls, outcome } = bodyOf(log.find(({ battle }) => battle === 1));
  expect(outcome.losses.attacker).toEqual(rolls[0].faces);
  expect(summaryOf(log).battles).toBe(2);
}, 30_000);
