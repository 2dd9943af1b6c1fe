import { parentPort, workerData } from "node:worker_threads";
import { Refusal } from "../../engine/refusal.ts";
import { Flaw, TooOld } from "../../log/check/index.ts";
import { builtIn } from "../../rulesets/index.ts";
import { type Answer, perform } from "./tasks.ts";

function answer(): Answer<unknown> {
  try {
    return { result: perform(workerData, builtIn) };
  } catch (error) {
    if (error instanceof Refusal) return { refusal: error.message, option: error.option };
    if (error instanceof Flaw) return { flaw: error.message, seq: error.seq, tooOld: error instanceof TooOld };
    throw error;
  }
}

parentPort?.postMessage(answer());
