import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { Refusal } from "../engine/refusal.ts";

const MOST_WAITING = 8;

/**
 * Runs the module `script`, beside the module `from`, on each job, and gives what it posts. There is one thread at a
 * time, which ends with its job: heavy work is rare, and a host's memory is small. A full queue refuses all but
 * a job that is `owed`.
 */
export function threadQueue<Job, Result>(
  script: string,
  from: string,
  busy: string,
): (job: Job, owed?: boolean) => Promise<Result> {
  let last: Promise<unknown> = Promise.resolve();
  let waiting = 0;
  return (job, owed = false) => {
    if (waiting >= MOST_WAITING && !owed) throw new Refusal(`${busy} Try again in a minute.`);
    waiting += 1;
    const result = last
      .then(async () => (await once(startWorker(script, from, job), "message"))[0])
      .finally(() => {
        waiting -= 1;
      });
    last = result.catch(() => {});
    return result;
  };
}

function startWorker(script: string, from: string, workerData: unknown): Worker {
  const options = { workerData, execArgv: [] };
  if (from.endsWith(".js")) return new Worker(new URL(`${script}.js`, from), options);
  // In a checkout the source runs through tsx, which a thread must set up for itself.
  const tsx = JSON.stringify(import.meta.resolve("tsx/esm/api"));
  const source = JSON.stringify(new URL(`${script}.ts`, from));
  return new Worker(`import(${tsx}).then(({ register }) => register() && import(${source}))`, {
    ...options,
    eval: true,
  });
}
