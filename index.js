// Starts Umpire, in a checkout or an installed package. Bot panels look for a file of this name.
// It must run on a Node that is too old for the rest, so it loads nothing else until the version is checked.

import { existsSync } from "node:fs";

async function start() {
  // Panels run even JavaScript through ts-node, which holds 70 MB. From Node 22.15 a process can start again without it.
  if (process.execArgv.some((argument) => argument.endsWith("child-loader.mjs"))) {
    process.execve?.(process.execPath, [process.execPath, ...process.argv.slice(1)], process.env);
  }
  const isCheckout = existsSync(new URL("src/main.ts", import.meta.url));
  if (isCheckout) await (await import("./scripts/compile.js")).compileIfChanged();
  await import("./dist/main.js");
}

const [major, minor] = process.versions.node.split(".").map(Number);

if (major > 20 || (major === 20 && minor >= 19)) {
  start();
} else {
  console.error(`Umpire needs Node.js 20.19 or newer, and this is ${process.versions.node}.`);
  console.error("Install Node.js 24 from https://nodejs.org, or choose it in your host's settings.");
  process.exitCode = 1;
}
