import { execFile } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll } from "vitest";

export const ROOT = join(import.meta.dirname, "../..");

/** A folder that goes when the file's tests are done. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "umpire-package-"));
  afterAll(() => rmSync(folder, { recursive: true }));
  return folder;
}

export async function run(cwd, program, args, env = process.env) {
  const { stdout } = await promisify(execFile)(program, args, { cwd, env }).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`, { cause: error });
  });
  return stdout;
}

export const npm = (cwd, ...args) => run(cwd, "npm", [...args, "--prefer-offline", "--no-audit", "--no-fund"]);
