// Loaded into the bot. Reports each long stretch of CPU time in which its event loop did not turn, which other load on
// the machine does not lengthen.
import { readFileSync } from "node:fs";
import { isMainThread } from "node:worker_threads";

const cpu = () => Number.parseInt(readFileSync("/proc/thread-self/schedstat", "utf8"), 10) / 1e6;
let last = cpu();
if (isMainThread) {
  setInterval(() => {
    const now = cpu();
    if (now - last > 10) console.error(`held ${(now - last).toFixed(0)}`);
    last = now;
  }, 2).unref();
}
