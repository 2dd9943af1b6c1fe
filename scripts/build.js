// npm runs this after every install in a checkout, and when it makes a package of one.

import { spawnSync } from "node:child_process";
import { existsSync, rmSync } from "node:fs";
import { compileIfChanged, DIST } from "./compile.js";

const TSC = "node_modules/typescript/bin/tsc";

// A bot panel installs at every start, so an install must stay cheap. Only a package needs type declarations.
const { npm_command, npm_config_local_prefix, npm_config_global } = process.env;
const isOwnInstall =
  npm_config_local_prefix === process.cwd() && npm_config_global !== "true" && !/^(pack|publish|run)/.test(npm_command);

if (isOwnInstall) {
  await compileIfChanged();
} else if (existsSync(TSC)) {
  rmSync(DIST, { recursive: true, force: true });
  await compileIfChanged();
  const tsc = spawnSync(process.execPath, [TSC, "--noCheck", "--emitDeclarationOnly"], { stdio: "inherit" });
  process.exitCode = tsc.status ?? 1;
} else {
  console.error("Making a package needs TypeScript, a dev dependency. In a checkout, run npm ci first.");
  console.error("To install globally from git, run npm pack <git URL> and install the file that it makes.");
  process.exitCode = 1;
}
