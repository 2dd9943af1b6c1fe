import { expect, test } from "vitest";
import { fairQueue } from "../../src/battles/long/queue.ts";

/** Each job is named for its server and a number, and takes one turn of the event loop. */
async function started(shares, jobs: string[]) {
  const queue = fairQueue({ waiting: 3, jobs: "jobs", ...shares });
  const order = [];
  const run = (name) => async () => {
    order.push(name);
    await new Promise(setImmediate);
    if (name.endsWith("x")) throw new Error("failed");
  };
  const settled = await Promise.allSettled(jobs.map((name) => queue(name[0], run(name), name.endsWith("!"))));
  return { order: order.join(" "), errors: settled.flatMap(({ reason }) => reason?.message ?? []) };
}

test("servers take turns, however many jobs one has sent first", async () => {
  const { order } = await started({ inAll: 1, each: 1 }, ["a1", "a2", "a3", "b1", "b2", "c1"]);
  expect(order).toBe("a1 b1 c1 a2 b2 a3");
});

test("one server cannot take every place", async () => {
  expect((await started({ inAll: 2, each: 1 }, ["a1", "a2", "a3", "b1"])).order).toBe("a1 b1 a2 a3");
});

test("a full line refuses its own server alone, and never a job that is owed", async () => {
  expect(await started({ inAll: 1, each: 1 }, ["a1", "a2", "a3", "a4", "a5", "a6!", "b1"])).toEqual({
    order: "a1 b1 a6! a2 a3 a4",
    errors: ["The limit is 3 jobs waiting for one server. Try again in a minute."],
  });
});

test("a job that fails gives its place back", async () => {
  expect(await started({ inAll: 1, each: 1 }, ["ax", "a2"])).toEqual({ order: "ax a2", errors: ["failed"] });
});
