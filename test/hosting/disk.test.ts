import { join } from "node:path";
import { expect, test } from "vitest";
import { diskWarning } from "../../src/hosting/disk.ts";
import { openShell } from "../cli/run.ts";

const ON_FLY = { FLY_APP_NAME: "umpire" };

test("a container warns of a database on its own disk, and not of PostgreSQL", () => {
  const { folder } = openShell();
  expect(diskWarning(join(folder, "umpire.db"), ON_FLY, folder)).toMatch(/WILL BE LOST.*Mount a volume/);
  expect(diskWarning("postgres://host/umpire", ON_FLY, ".")).toBeUndefined();
});

test.runIf(process.platform === "linux")("nor of a database on another device than its own files", () => {
  expect(diskWarning(join(openShell().folder, "umpire.db"), ON_FLY, "/proc")).toBeUndefined();
});
