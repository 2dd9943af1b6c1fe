import { expect, onTestFinished, test, vi } from "vitest";
import { paced } from "../../src/store/pace.ts";
import { openStore } from "../../src/store/store.ts";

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

test("so it does in SQLite's one lane, where its own writes keep their order", async () => {
  const store = await openStore(":memory:");
  onTestFinished(() => store.close());
  const order = await orderOf((server, work) => store.transact(`${server} in the lane`, async () => work()));
  expect(order).toEqual(["slow 1", "quick", "slow 2", "slow 3"]);
});
