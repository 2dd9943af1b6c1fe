import { mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import ts from "typescript";
import { afterAll, beforeAll, expect, test } from "vitest";
import { oddsOf } from "../../src/engine/odds/index.ts";
import type { Ruleset } from "../../src/engine/ruleset.ts";
import { resolve } from "../support/rules.ts";

const ROOT = join(import.meta.dirname, "../..");
const FORCES = { attacker: "4000", defender: "2500" };

const folder = mkdtempSync(join(tmpdir(), "umpire-guide-"));
let skirmish: Ruleset;

beforeAll(async () => {
  const [, source] = /```ts\n(.*?)```/s.exec(readFileSync(join(ROOT, "docs/adding-a-ruleset.md"), "utf8"));
  writeFileSync(join(folder, "index.mts"), source.replaceAll('"../../', `"${ROOT}/src/`));
  symlinkSync(join(ROOT, "node_modules"), join(folder, "node_modules"));
  ({ skirmish } = await import(join(folder, "index.mts")));
});
afterAll(() => rmSync(folder, { recursive: true }));

test("the guide's ruleset type-checks under the project's settings", () => {
  const { config } = ts.readConfigFile(join(ROOT, "tsconfig.json"), ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, ROOT);
  const path = join(folder, "index.mts");
  const outside = {
    noEmit: true,
    rootDir: "/",
    rewriteRelativeImportExtensions: false,
    allowImportingTsExtensions: true,
  };
  const program = ts.createProgram([path], { ...options, ...outside, types: [] });
  // Of this file alone: `npm run check` sees to what it imports.
  const faults = ts.getPreEmitDiagnostics(program, program.getSourceFile(path));
  expect(faults.map(({ messageText }) => messageText)).toEqual([]);
});

test("a loser who withdraws loses a tenth", () => {
  const { outcome } = resolve(skirmish, "clash", FORCES, { dice: [5, 2], answers: ["withdraw"] });
  expect(outcome).toEqual({ winner: "attacker", losses: { attacker: [0], defender: [250] } });
});

test("standing rolls again for double, and a tie holds for the defender", () => {
  const { outcome } = resolve(skirmish, "clash", { ...FORCES, cover: 1 }, { dice: [5, 2, 4, 3], answers: ["stand"] });
  expect(outcome).toEqual({ winner: "defender", losses: { attacker: [800], defender: [0] } });
});

test("its odds need no more code", () => {
  const work = oddsOf(resolve(skirmish, "clash", skirmish.actions[0].examples[0]).battle);
  let step = work.next();
  while (!step.done) step = work.next();
  expect(step.value).toMatchObject({ exact: true, attacker: 10 / 36 });
});
