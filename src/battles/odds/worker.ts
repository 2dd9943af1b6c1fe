import { parentPort, workerData } from "node:worker_threads";
import { oddsOf } from "../../engine/odds/index.ts";
import { restoreBattle } from "../../log/history.ts";
import { builtIn } from "../../rulesets/index.ts";

const work = oddsOf(restoreBattle(workerData, builtIn));
let step = work.next();
while (!step.done) step = work.next();
parentPort?.postMessage(step.value);
