import { mkdtemp, rm } from "node:fs/promises";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { benchBattle } from "./battle.ts";
import { benchEconomy } from "./economy.ts";
import { benchGrowth } from "./growth.ts";
import { benchMaps } from "./maps.ts";
import { benchOdds } from "./odds.ts";
import { benchOrder } from "./order.ts";
import { TABLE_HEAD, tableRow } from "./report.ts";
import { benchRestart } from "./restart.ts";
import { benchStalls } from "./stalls/index.ts";
import { benchTurn } from "./turn.ts";
import { benchVerify } from "./verify.ts";

const BENCHMARKS = {
  battle: benchBattle,
  restart: benchRestart,
  odds: benchOdds,
  order: benchOrder,
  turn: benchTurn,
  maps: benchMaps,
  economy: benchEconomy,
  stalls: benchStalls,
  growth: benchGrowth,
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
