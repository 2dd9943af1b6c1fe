import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import ts from "typescript";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { games } from "../src/rulesets/index.ts";

const ROOT = join(import.meta.dirname, "..");

describe("the import check", () => {
  const BREACHES = [
    ["imports-run-downwards", "engine/up.ts", 'import "../log/index.ts";'],
    ["imports-run-downwards", "cards/up.ts", 'import type { T } from "../commands/index.ts";'],
    ["imports-run-downwards", "charts/across.ts", 'import "../campaign/index.ts";'],
    ["imports-run-downwards", "campaign/stored.ts", 'import type { T } from "../store/index.ts";'],
    ["imports-run-downwards", "cli/across.ts", 'await import("../discord/index.ts");'],
    ["imports-run-downwards", "discord/across.ts", 'export type { T } from "../cli/index.ts";'],
    ["every-folder-has-a-layer", "util/new.ts", 'import "../log/index.ts";'],
    ["no-node-in-a-browser", "log/disk.ts", 'import "node:fs";'],
    ["no-host-code-in-a-browser", "cards/stored.ts", 'import type { T } from "../store/index.ts";'],
    ["no-host-code-in-a-browser", "page/main.ts", 'import "./build.ts";'],
    ["no-ruleset-imports-another", "rulesets/go/borrow.ts", 'import type { T } from "../chess/index.ts";'],
    ["rulesets-come-from-the-list", "commands/chess.ts", 'import "../rulesets/chess/index.ts";'],
    ["the-catalogue-is-passed-in", "battles/global.ts", 'import "../rulesets/index.ts";'],
    ["only-discord-imports-discord-js", "commands/embed.ts", 'import type { Client } from "discord.js";'],
    ["only-store-imports-sql", "campaign/query.ts", 'import { sql } from "kysely";'],
    ["no-cycles", "engine/egg.ts", 'import "./hen.ts";'],
    ["no-dev-dependencies", "cli/check.ts", 'import "fast-check";'],
    ["imports-resolve", "cli/lost.ts", 'import "./nowhere.ts";'],
  ];
  const folder = mkdtempSync(join(tmpdir(), "umpire-imports-"));
  let report = "";
  let status: number | null;

  beforeAll(() => {
    const targets = ["log", "commands", "rulesets", "rulesets/chess", "discord", "cli", "store", "campaign"];
    const files = [
      ...targets.map((name) => [`${name}/index.ts`, "export type T = 1;"]),
      ["page/build.ts", 'import "node:fs";'],
      ["engine/hen.ts", 'import "./egg.ts";'],
      ...BREACHES.map(([, ...file]) => file),
    ];
    for (const [path, text] of files) {
      mkdirSync(dirname(join(folder, "src", path)), { recursive: true });
      writeFileSync(join(folder, "src", path), text);
    }
    for (const name of ["node_modules", "package.json"]) symlinkSync(join(ROOT, name), join(folder, name));
    const options = ["--config", join(ROOT, ".dependency-cruiser.js"), "--preserve-symlinks"];
    const run = spawnSync(join(ROOT, "node_modules/.bin/depcruise"), ["src", ...options], { cwd: folder });
    report = `${run.stdout}${run.stderr}`;
    status = run.status;
  });
  afterAll(() => rmSync(folder, { recursive: true }));

  test.each(BREACHES)("%s: %s may not say %s", (rule, path) => {
    expect(report).toContain(`${rule}: src/${path}`);
    expect(status).toBeGreaterThan(0);
  });
});

const sources = readdirSync(join(ROOT, "src"), { recursive: true })
  .filter((path) => path.endsWith(".ts"))
  .map((path) => ts.createSourceFile(path, readFileSync(join(ROOT, "src", path), "utf8"), ts.ScriptTarget.Latest));

/** Each piece of syntax that `offends`, in the source files whose paths match. */
function offences(paths, offends) {
  const found = [];
  for (const source of sources.filter(({ fileName }) => paths.test(fileName))) {
    const visit = (node) => {
      if (offends(node)) found.push(`${source.fileName}: ${node.getText(source)}`);
      node.forEachChild(visit);
    };
    visit(source);
  }
  return found;
}

const IMPURE = /^(Date|Temporal|performance|process|crypto|globalThis|Intl|random|localeCompare|toLocale\w+)$/;
const isImpure = (node) => ts.isIdentifier(node) && IMPURE.test(node.text);
const namesAGame = (node) => ts.isStringLiteralLike(node) && games.some(({ id }) => id === node.text);

test("rules have no clock, locale or chance of their own", () => {
  expect(offences(/^(rulesets|engine|reading)\b/, isImpure)).toEqual([]);
  expect(offences(/^commands\b/, isImpure)).not.toEqual([]);
});

test("only the rulesets know a game by its id", () => {
  expect(offences(/^(?!rulesets\b)/, namesAGame)).toEqual([]);
  expect(offences(/^rulesets\b/, namesAGame).length).toBeGreaterThanOrEqual(games.length);
});
