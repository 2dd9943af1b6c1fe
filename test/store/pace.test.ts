import { expect, onTestFinished, test, vi } from "vitest";
import { allNations } from "../../src/store/ledger/nations.ts";
import { giveWay, paced } from "../../src/store/pace.ts";
import { openStore } from "../../src/store/store.ts";
import { fileOf, openTable } from "../support/table.ts";

/** Three slow jobs for one server, then a quick one for another. The clock stands still until that has run. */
async function orderOf(run) {
  let now = performance.now();
  const clock = vi.spyOn(performance, "now").mockImplementation(() => now);
  onTestFinished(() => clock.mockRestore());
  const order = [];
  const slow = (number) =>
    run("slow", () => {
      now += 20;
      order.push(`slow ${number}`);
    });
  const quick = () =>
    run("quick", () => {
      clock.mockRestore();
      order.push("quick");
    });
  await Promise.all([slow(1), slow(2), slow(3), quick()]);
  return order;
}

test("a server that has held the main thread lets another's command go first", async () => {
  const order = await orderOf((server, work) => paced(`${server} at the door`).then(work));
  expect(order.slice(0, 2)).toEqual(["slow 1", "quick"]);
});

test("so it does after many short pieces of long work", async () => {
  let now = performance.now();
  const clock = vi.spyOn(performance, "now").mockImplementation(() => now);
  onTestFinished(() => clock.mockRestore());
  const piece = () => giveWay("busy").then(() => (now += 2));
  const pieces = Array.from({ length: 10 }, piece);
  const began = now;
  const waited = await paced("another").then(() => now - began);
  clock.mockRestore();
  await Promise.all(pieces);
  expect(waited).toBe(12);
});

test("so it does in SQLite's one lane, where its own writes keep their order", async () => {
  const store = await openStore(":memory:");
  onTestFinished(() => store.close());
  const order = await orderOf((server, work) => store.transact(`${server} in the lane`, async () => work()));
  expect(order).toEqual(["slow 1", "quick", "slow 2", "slow 3"]);
});

test.each([
  [499, 0],
  [500, 2],
  [1001, 3],
])("a ledger of %i nations is read whole, and gives way %i times", async (size, times) => {
  const table = await openTable();
  const names = Array.from({ length: size }, (_, index) => `N${1000 + index}`);
  await table.as().run("nation import", { file: fileOf(`name,troops\n${names.join(",5\n")},5`) });
  const spy = vi.fn(table.records.giveWay);
  expect((await allNations({ ...table.records, giveWay: spy })).map(({ name }) => name)).toEqual(names);
  expect(spy).toHaveBeenCalledTimes(times);
  expect(await table.store.write(table.server, async (chain) => chain.giveWay)).toBeUndefined();
});
