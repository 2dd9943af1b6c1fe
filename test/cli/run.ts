import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { umpireArguments } from "../support/bundle.ts";

/** An empty folder, and `umpire` run in it with a bare environment, so that it has no token. */
export function openShell(env = {}) {
  const folder = mkdtempSync(join(tmpdir(), "umpire-cli-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));

  async function umpire(args, input: string | Uint8Array = "") {
    const child = spawn(process.execPath, [...umpireArguments(), ...args], {
      cwd: folder,
      env: { PATH: process.env.PATH, TMPDIR: process.env.TMPDIR, ...env },
    });
    child.stdin.end(input);
    const [out, error, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
    return { out, error, code };
  }
  return { folder, umpire };
}
