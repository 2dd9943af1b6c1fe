import { setImmediate as pause, setTimeout as sleep } from "node:timers/promises";
import { CompiledQuery, type Kysely } from "kysely";
import { type Database, inTransaction } from "./database.ts";
import { noteWork, restLeft } from "./pace.ts";
import type { Schema } from "./schema.ts";

const JOBS_PER_COMMIT = 64;
const SAVE = CompiledQuery.raw("savepoint job");
const UNDO = CompiledQuery.raw("rollback to savepoint job");
const KEEP = CompiledQuery.raw("release savepoint job");

interface Job {
  server: string;
  /** Gives the function that tells the caller, to be called once the work is on disk. */
  run(db: Kysely<Schema>): Promise<() => void>;
  fail(error: unknown): void;
}

export interface Lanes {
  /** Runs `work` all or nothing, and settles only after the commit. */
  transact<T>(server: string, work: (db: Kysely<Schema>) => Promise<T>): Promise<T>;
  idle(): Promise<void>;
}

/** A sync to disk costs more than a battle does, so jobs that are waiting together share one, each in a savepoint. */
export function createLanes(database: Database): Lanes {
  const lanes = new Map<string, { waiting: Job[]; drained: Promise<void> }>();

  async function drain(lane: string, waiting: Job[]): Promise<void> {
    do {
      await (waiting.every(({ server }) => restLeft(server) > 0) ? sleep(1) : pause());
      const jobs = new Set(waiting.filter(({ server }) => restLeft(server) === 0).slice(0, JOBS_PER_COMMIT));
      if (jobs.size === 0) continue;
      try {
        for (const tell of await commitTogether(database, jobs)) tell();
      } catch (error) {
        for (const job of jobs) job.fail(error);
      }
      waiting.splice(0, waiting.length, ...waiting.filter((job) => !jobs.has(job)));
    } while (waiting.length > 0);
    lanes.delete(lane);
  }

  return {
    transact: (server, work) =>
      new Promise((resolve, fail) => {
        const run: Job["run"] = (db) => work(db).then((result) => () => resolve(result));
        const lane = database.laneOf(server);
        const waiting = lanes.get(lane)?.waiting ?? [];
        waiting.push({ server, run, fail });
        if (!lanes.has(lane)) lanes.set(lane, { waiting, drained: drain(lane, waiting) });
      }),
    async idle() {
      await Promise.all([...lanes.values()].map(({ drained }) => drained));
    },
  };
}

/** Takes out of `jobs` those of a server that has to rest, which keep their order and wait for a later commit. */
function commitTogether(database: Database, jobs: Set<Job>): Promise<(() => void)[]> {
  return inTransaction(database, async (db) => {
    const tells: (() => void)[] = [];
    for (const job of jobs) {
      const { server } = job;
      const began = performance.now();
      tells.push(await attempt(db, job));
      // A lane of its own holds nobody up, and its time is mostly the network's.
      if (database.laneOf(server) === server) continue;
      noteWork(server, began);
      if (restLeft(server) === 0) continue;
      for (const later of [...jobs].slice(tells.length)) if (later.server === server) jobs.delete(later);
    }
    return tells;
  });
}

async function attempt(db: Kysely<Schema>, job: Job): Promise<() => void> {
  await db.executeQuery(SAVE);
  const tell = await job.run(db).catch(async (error: unknown) => {
    await db.executeQuery(UNDO).catch(() => Promise.reject(error));
    return () => job.fail(error);
  });
  await db.executeQuery(KEEP);
  return tell;
}
