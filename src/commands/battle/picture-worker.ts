import { parentPort, workerData } from "node:worker_threads";
import { png } from "../../charts/svg.ts";

parentPort?.postMessage(await png(workerData.height, workerData.parts));
