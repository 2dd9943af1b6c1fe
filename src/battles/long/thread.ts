import PQueue from "p-queue";
import type { Tinypool } from "tinypool";
import { Ambiguity, Refusal } from "../../engine/refusal.ts";
import type { RulebookChange } from "../../engine/rulebook.ts";
import type { Battle } from "../../engine/ruleset.ts";
import { Flaw, TooOld } from "../../log/check/index.ts";
import type { Job, Tasks, ThreadAnswer } from "./tasks.ts";

const THREADS = 2;
const MEGABYTES = 256;
/** Long work is rare and a host's memory is small, so a thread does not stay. */
const IDLE_MS = 10_000;
const MAX_WAITING = 20;

/** A server's jobs run one at a time, so that it never has both threads. */
const waiting = new Map<string, PQueue>();
let pool: Promise<Tinypool> | undefined;

interface ThreadOptions {
  /** The dice are known already. Never refuse such a job: that would be a free reroll. */
  rolled?: boolean;
  /** For work whose cost cannot be told beforehand. */
  timeLimit?: { seconds: number; refusal: string };
}

/** The one way off the main thread. A job that takes much memory is given as a function, and loaded in its turn. */
export async function onThread<Task extends keyof Tasks>(
  server: string,
  job: Job<Task> | (() => Promise<Job<Task>>),
  { rolled = false, timeLimit }: ThreadOptions = {},
): Promise<Tasks[Task]["gives"]> {
  const queue = waiting.get(server) ?? new PQueue({ concurrency: 1 }).on("idle", () => waiting.delete(server));
  waiting.set(server, queue);
  if (queue.size >= MAX_WAITING && !rolled)
    throw new Refusal(`The limit is ${MAX_WAITING} long jobs waiting for one server. Try again in a minute.`);

  const send = async (): Promise<ThreadAnswer<never>> => run(typeof job === "function" ? await job() : job, timeLimit);
  const answer = await queue.add(send, { priority: Number(rolled) });
  if ("result" in answer) return answer.result;
  if ("readings" in answer) throw new Ambiguity(answer.question, answer.readings);
  if ("refusal" in answer) throw new Refusal(answer.refusal, answer.option);
  throw new (answer.tooOld ? TooOld : Flaw)(answer.seq, answer.flaw, answer.plainly);
}

async function run(job: Job, timeLimit: ThreadOptions["timeLimit"]): Promise<ThreadAnswer<never>> {
  pool ??= openPool();
  const signal = timeLimit && AbortSignal.timeout(timeLimit.seconds * 1000);
  try {
    return await (await pool).run(job, { signal });
  } catch (error) {
    if (timeLimit && signal?.aborted) throw new Refusal(timeLimit.refusal);
    if (!String(error).includes("ERR_WORKER_OUT_OF_MEMORY")) throw error;
    throw new Refusal(`That needs more than the limit of ${MEGABYTES} MB of memory.`);
  }
}

async function openPool(): Promise<Tinypool> {
  const { Tinypool } = await import("tinypool");
  return new Tinypool({
    filename: workerModule(),
    minThreads: 0,
    maxThreads: THREADS,
    idleTimeout: IDLE_MS,
    resourceLimits: { maxOldGenerationSizeMb: MEGABYTES },
    execArgv: [],
  });
}

function workerModule(): string {
  if (import.meta.url.endsWith(".js")) return new URL("worker.js", import.meta.url).href;
  // In a checkout the source runs through tsx, which a thread must set up for itself.
  const [tsx, source] = [import.meta.resolve("tsx/esm/api"), new URL("worker.ts", import.meta.url).href];
  const loader = `(await import(${JSON.stringify(tsx)})).register();
    export default (await import(${JSON.stringify(source)})).default;`;
  return `data:text/javascript,${encodeURIComponent(loader)}`;
}

/** What a thread needs, besides the built-in games, to play this battle. */
export function rulebooksFor({ ruleset: { id, version, rulebook } }: Battle): RulebookChange[] {
  return rulebook ? [{ ruleset: id, version, ...rulebook }] : [];
}
