import { spawnSync } from "node:child_process";
import { existsSync, rmSync } from "node:fs";

const COMPILER = "node_modules/typescript/bin/tsc";

// A checkout without dev dependencies needs no dist/, since `npm start` runs the source. A package does.
const { npm_command, npm_config_global } = process.env;
const optional = process.argv.includes("--if-possible") && npm_command !== "pack" && npm_config_global !== "true";

if (existsSync(COMPILER)) {
  rmSync("dist", { recursive: true, force: true });
  // This runs on every install, so types are left to `npm run check`.
  process.exitCode = spawnSync(process.execPath, [COMPILER, "--noCheck"], { stdio: "inherit" }).status ?? 1;
} else if (!optional) {
  console.error("Building needs TypeScript, a dev dependency. In a checkout, run npm ci first.");
  console.error("To install globally from git, run npm pack <git URL> and install the file that it makes.");
  process.exitCode = 1;
}
