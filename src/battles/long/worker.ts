import { constants, getPriority, setPriority } from "node:os";
import { Ambiguity, Refusal } from "../../engine/refusal.ts";
import { Flaw, TooOld } from "../../log/check/flaw.ts";
import { builtIn } from "../../rulesets/index.ts";
import { type Job, perform, type ThreadAnswer } from "./tasks.ts";

// On a host with few cores the main thread goes first. Only Linux keeps a priority for each thread.
if (process.platform === "linux") setPriority(Math.min(getPriority() + 5, constants.priority.PRIORITY_LOW));

export default async function answer(job: Job): Promise<ThreadAnswer<unknown>> {
  try {
    return { result: await perform(job, builtIn) };
  } catch (error) {
    if (error instanceof Ambiguity) return { question: error.message, readings: error.readings };
    if (error instanceof Refusal) return { refusal: error.message, option: error.option };
    if (!(error instanceof Flaw)) throw error;
    return { flaw: error.message, plainly: error.plainly, seq: error.seq, tooOld: error instanceof TooOld };
  }
}
