import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];

// Playwright adds --headless, --no-sandbox and an empty profile itself.
export const QUIET_FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

export function programOnPath(names: string[]): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return folders.flatMap((folder) => names.map((name) => join(folder, name))).find((path) => existsSync(path));
}

/** `CHROMIUM_PATH`, or the first Chromium on the PATH, or undefined if there is none. */
export const chromiumPath = process.env.CHROMIUM_PATH || programOnPath(NAMES);

export async function launchChromium(): Promise<Browser> {
  if (!chromiumPath) throw new Error("Chromium was not found. Install it, or set CHROMIUM_PATH to its program.");
  return chromium.launch({ executablePath: chromiumPath, args: QUIET_FLAGS });
}
