import { hurried, LongRun } from "../../engine/meter.ts";
import { type Odds, oddsOf } from "../../engine/odds/index.ts";
import { isHeavy, type Work } from "../../engine/odds/trial.ts";
import { Refusal } from "../../engine/refusal.ts";
import type { Battle } from "../../engine/ruleset.ts";
import { LOCAL_SERVER } from "../../log/entry.ts";
import { setupOf } from "../../log/history.ts";
import { onThread, rulebooksFor } from "../long/thread.ts";

const SLICE_MS = 1;
const MOST_WAITING = 48;

interface Job {
  work: Work<Odds>;
  resolve(odds: Odds): void;
  reject(error: unknown): void;
}

/** By server, in the order of their turns. There is one event loop to share. */
const waiting = new Map<string, Job[]>();

/** Never holds up another command. One run of a rule cannot be sliced, so a battle with long runs gets a thread. */
export async function workOutOdds(battle: Battle, server: string = LOCAL_SERVER): Promise<Odds> {
  try {
    if (!isHeavy(battle)) return await inSlices(server, hurried(battle));
  } catch (error) {
    // A rulebook may run long on only a few of its paths.
    if (!(error instanceof LongRun)) throw error;
  }
  return onThread(server, { task: "odds", given: setupOf(battle), rulebooks: rulebooksFor(battle) });
}

/** The servers take turns, and each one's odds take turns with each other. */
function inSlices(server: string, battle: Battle): Promise<Odds> {
  return new Promise((resolve, reject) => {
    const jobs = waiting.get(server) ?? [];
    if (jobs.length >= MOST_WAITING) {
      throw new Refusal(
        `The limit is ${MOST_WAITING} sets of odds at once for one server. Try again in a few seconds.`,
      );
    }
    if (waiting.size === 0) setImmediate(takeTurn);
    waiting.set(server, [...jobs, { work: oddsOf(battle), resolve, reject }]);
  });
}

function takeTurn(): void {
  const [[server, [job, ...jobs]] = ["", []]] = waiting;
  if (!job) return;
  try {
    const until = performance.now() + SLICE_MS;
    let step = job.work.next();
    while (!step.done && performance.now() < until) step = job.work.next();
    if (step.done) job.resolve(step.value);
    else jobs.push(job);
  } catch (error) {
    job.reject(error);
  }
  waiting.delete(server);
  if (jobs.length > 0) waiting.set(server, jobs);
  if (waiting.size > 0) setImmediate(takeTurn);
}
