import { parentPort, workerData } from "node:worker_threads";
import { Ambiguity, Refusal } from "../../engine/refusal.ts";
import { openSpreadsheet } from "../../reading/sheets/open.ts";
import type { Answer } from "./spreadsheet.ts";

// An error loses its class on the way between threads.
const answer: Answer = await openSpreadsheet(workerData.bytes, workerData.sheet).catch((error) => {
  if (!(error instanceof Refusal)) throw error;
  return { refusal: error.message, readings: error instanceof Ambiguity ? error.readings : undefined };
});
parentPort?.postMessage(answer);
