import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { openShell } from "./run.ts";

test("the practice campaign plays a turn on a map, with the enemy's orders sealed until the close", async () => {
  const folder = mkdtempSync(join(tmpdir(), "umpire-pictures-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const { umpire } = await openShell({});
  const typed = ["/move force:First Army to:baden wurttemberg", "/turn show", "/turn close", "1"];
  const { out, code } = await umpire(["practice", "--out", folder], typed.join("\n"));
  const [open, closed] = out.split("The plan for turn 1");
  expect(code).toBe(0);
  expect(open).not.toContain("Right Wing");
  expect(closed).toContain("Right Wing");
  expect(closed).toContain("Turn 1 is rolled");
  expect(readdirSync(folder)).toHaveLength(4);
}, 120_000);
