import { mkdtemp, rm } from "node:fs/promises";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { benchDice } from "./dice.ts";
import { benchGrowth } from "./growth.ts";
import { benchLatency } from "./latency.ts";
import { benchOdds } from "./odds.ts";
import { TABLE_HEAD, tableRow } from "./report.ts";
import { benchRulebooks } from "./rulebooks.ts";
import { benchScale } from "./scale.ts";
import { benchStalls } from "./stalls/index.ts";
import { benchCheckout, benchPostgres, benchThroughput } from "./throughput.ts";
import { benchTurn } from "./turn.ts";
import { benchVerify } from "./verify.ts";

const BENCHMARKS = {
  dice: benchDice,
  odds: benchOdds,
  rulebooks: benchRulebooks,
  throughput: benchThroughput,
  checkout: benchCheckout,
  postgres: benchPostgres,
  turn: benchTurn,
  latency: benchLatency,
  stalls: benchStalls,
  growth: benchGrowth,
  scale: benchScale,
  verify: benchVerify,
};

const named = process.argv.slice(2);
if (named.some((name) => !Object.hasOwn(BENCHMARKS, name))) {
  console.error(`Choose from: ${Object.keys(BENCHMARKS).join(", ")}`);
  process.exit(1);
}

console.log(`${cpus().length} × ${cpus()[0]?.model}, Node ${process.version}\n`);
console.log(TABLE_HEAD);
const folder = await mkdtemp(join(tmpdir(), "umpire-bench-"));
try {
  for (const [name, benchmark] of Object.entries(BENCHMARKS)) {
    if (named.length > 0 && !named.includes(name)) continue;
    for (const figure of await benchmark(folder)) console.log(tableRow(figure));
  }
} finally {
  await rm(folder, { recursive: true, force: true });
}
