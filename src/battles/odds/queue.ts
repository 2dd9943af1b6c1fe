import { hurried, LongRun } from "../../engine/meter.ts";
import { type Odds, oddsOf } from "../../engine/odds/index.ts";
import { isHeavy, type Work } from "../../engine/odds/trial.ts";
import { Refusal } from "../../engine/refusal.ts";
import type { Battle } from "../../engine/ruleset.ts";
import { setupOf } from "../../log/history.ts";
import { onThread, rulebooksFor } from "../long/thread.ts";

const SLICE_MS = 1;
const MOST_WAITING = 48;

interface Job {
  work: Work<Odds>;
  resolve(odds: Odds): void;
  reject(error: unknown): void;
}

// One queue for the process, because there is one event loop to share.
const waiting: Job[] = [];

/** Never holds up another command. One run of a rule cannot be sliced, so a battle with long runs gets a thread. */
export async function workOutOdds(battle: Battle): Promise<Odds> {
  try {
    if (!isHeavy(battle)) return await inSlices(hurried(battle));
  } catch (error) {
    // A rulebook may run long on only a few of its paths.
    if (!(error instanceof LongRun)) throw error;
  }
  return onThread({ task: "odds", given: setupOf(battle), rulebooks: rulebooksFor(battle) });
}

/** Takes turns with everyone else's odds. */
function inSlices(battle: Battle): Promise<Odds> {
  return new Promise((resolve, reject) => {
    if (waiting.length >= MOST_WAITING) {
      throw new Refusal("Too many odds are being worked out just now. Try again in a few seconds.");
    }
    if (waiting.length === 0) setImmediate(takeTurn);
    waiting.push({ work: oddsOf(battle), resolve, reject });
  });
}

function takeTurn(): void {
  const job = waiting.shift();
  if (!job) return;
  try {
    const until = performance.now() + SLICE_MS;
    let step = job.work.next();
    while (!step.done && performance.now() < until) step = job.work.next();
    if (step.done) job.resolve(step.value);
    else waiting.push(job);
  } catch (error) {
    job.reject(error);
  }
  if (waiting.length > 0) setImmediate(takeTurn);
}
