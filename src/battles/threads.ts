import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { Refusal } from "../engine/refusal.ts";

const MOST_WAITING = 8;

/** For work whose cost cannot be told beforehand. */
interface TimeLimit {
  seconds: number;
  refusal: string;
}

/**
 * Runs the module `script`, beside the module `from`, on each job, and gives what it posts. There is one thread at a
 * time, which ends with its job: heavy work is rare, and a host's memory is small. A full queue refuses all but
 * a job that is `owed`.
 */
export function threadQueue<Job, Result>(
  script: string,
  from: string,
  busy: string,
  limit?: TimeLimit,
): (job: Job, owed?: boolean) => Promise<Result> {
  let last: Promise<unknown> = Promise.resolve();
  let waiting = 0;
  return (job, owed = false) => {
    if (waiting >= MOST_WAITING && !owed) throw new Refusal(`${busy} Try again in a minute.`);
    waiting += 1;
    const result = last
      .then(() => answerOf<Result>(startWorker(script, from, job), limit))
      .finally(() => {
        waiting -= 1;
      });
    last = result.catch(() => {});
    return result;
  };
}

async function answerOf<Result>(worker: Worker, limit: TimeLimit | undefined): Promise<Result> {
  const signal = limit && AbortSignal.timeout(limit.seconds * 1000);
  try {
    return (await once(worker, "message", { signal }))[0];
  } catch (error) {
    await worker.terminate();
    throw limit && signal?.aborted ? new Refusal(limit.refusal) : error;
  }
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
