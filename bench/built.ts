import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));

/** The address of a module as the package holds it. The first call of a run builds them all. */
export function built(module: string): URL {
  if (!process.env.BENCH_BUILT) execFileSync(process.execPath, ["scripts/build.js"], { cwd: ROOT, stdio: "inherit" });
  // In the environment, so that a part which runs in a process of its own does not build again.
  process.env.BENCH_BUILT = "yes";
  return new URL(`../dist/${module}.js`, import.meta.url);
}
