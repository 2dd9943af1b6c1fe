import { execFile } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { openUmpire } from "../src/cli/local.ts";
import { backUp } from "../src/hosting/backup.ts";
import { builtIn } from "../src/rulesets/index.ts";
import { inFlight, run } from "./games.ts";
import { benchPage } from "./page.ts";
import type { Figure } from "./report.ts";

const MAIN = fileURLToPath(new URL("../src/main.ts", import.meta.url));
// Not `resourceUsage().maxRSS`, in which a child starts from the size of the process that forked it.
const REPORT_PEAK = `data:text/javascript,import { readFileSync } from "node:fs";
  process.on("exit", () => console.error(readFileSync("/proc/self/status", "utf8")));`;
const BATTLES = 20_000;

/** The log is played through the real commands; the time is the whole `umpire verify` process's. */
export async function benchVerify(folder: string): Promise<Figure[]> {
  let now = Date.now();
  // About fifty battles a day, as on a busy server.
  const clock = (): number => {
    now += 30 * 60_000;
    return now;
  };
  const umpire = { ...(await openUmpire(join(folder, "verify.db"), builtIn)), clock };
  await inFlight(64, BATTLES, (index) =>
    run(umpire, "battle kalranian roll", {
      attacker: `North${index % 50}: ${1000 + index}`,
      defender: `South${index % 7}: 60k`,
    }),
  );
  const file = join(folder, "log.jsonl");
  await backUp(umpire.store, file);
  await umpire.store.close();

  const began = performance.now();
  const args = ["--import", "tsx", "--import", REPORT_PEAK, MAIN, "verify", "--file", file];
  const { stderr } = await promisify(execFile)(process.execPath, args);
  const seconds = (performance.now() - began) / 1000;
  const megabytes = Number(/VmHWM:\s+(\d+)/.exec(stderr)?.[1]) / 1024;
  return [
    {
      name: "Verifying an export of 20,000 battles",
      measured: `${seconds.toFixed(1)} s, ${megabytes.toFixed(0)} MB at peak`,
    },
    ...(await benchPage(file)),
  ];
}
