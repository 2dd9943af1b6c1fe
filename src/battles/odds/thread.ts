import { once } from "node:events";
import { Worker } from "node:worker_threads";
import type { Odds } from "../../engine/odds/index.ts";
import { Refusal } from "../../engine/refusal.ts";
import type { Battle } from "../../engine/ruleset.ts";
import { setupOf } from "../../log/history.ts";

const MOST_WAITING = 8;

let last: Promise<unknown> = Promise.resolve();
let waiting = 0;

/** One thread at a time, which ends with its job: heavy odds are rare, and a host's memory is small. */
export function oddsOnThread(battle: Battle): Promise<Odds> {
  if (waiting >= MOST_WAITING) throw new Refusal("Too many odds are being worked out just now. Try again in a minute.");
  waiting += 1;
  const odds = last
    .then(async () => (await once(startWorker(battle), "message"))[0])
    .finally(() => {
      waiting -= 1;
    });
  last = odds.catch(() => {});
  return odds;
}

function startWorker(battle: Battle): Worker {
  const options = { workerData: setupOf(battle), execArgv: [] };
  if (import.meta.url.endsWith(".js")) return new Worker(new URL("worker.js", import.meta.url), options);
  // In a checkout the source runs through tsx, which a thread must set up for itself.
  const tsx = JSON.stringify(import.meta.resolve("tsx/esm/api"));
  const source = JSON.stringify(new URL("worker.ts", import.meta.url));
  return new Worker(`import(${tsx}).then(({ register }) => register() && import(${source}))`, {
    ...options,
    eval: true,
  });
}
