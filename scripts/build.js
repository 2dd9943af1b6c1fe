import { spawnSync } from "node:child_process";
import { existsSync, rmSync } from "node:fs";

const COMPILER = "node_modules/typescript/bin/tsc";

if (existsSync(COMPILER)) {
  rmSync("dist", { recursive: true, force: true });
  // This runs on every install, so types are left to `npm run check`.
  process.exitCode = spawnSync(process.execPath, [COMPILER, "--noCheck"], { stdio: "inherit" }).status ?? 1;
} else if (!process.argv.includes("--if-possible") || process.env.npm_command === "pack") {
  // An install without dev dependencies needs no dist/, since `npm start` runs the source. A package does.
  console.error("Building needs TypeScript, a dev dependency. Run npm ci first.");
  process.exitCode = 1;
}
