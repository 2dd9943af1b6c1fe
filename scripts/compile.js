import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const SOURCE = fileURLToPath(new URL("../src", import.meta.url));
export const DIST = fileURLToPath(new URL("../dist", import.meta.url));
const STAMP = join(DIST, ".source-hash");

const RELATIVE_IMPORT = /((?:from |import[ (])"\.[^"]*)\.ts"/g;

/**
 * Compiles src/ to dist/. Changes are found by the files' text, because an update that is unzipped over the old files
 * can have older dates than they had.
 */
export async function compileIfChanged() {
  const names = readdirSync(SOURCE, { recursive: true }).filter((name) => name.endsWith(".ts"));
  const files = names.sort().map((name) => ({ name, text: readFileSync(join(SOURCE, name), "utf8") }));
  const digest = createHash("sha256").update(JSON.stringify(files)).digest("hex");
  if (existsSync(STAMP) && readFileSync(STAMP, "utf8") === digest) return;

  // With esbuild, and one file at a time, so that a small host has memory enough.
  const esbuild = await import("esbuild");
  for (const { name, text } of files) {
    const { code } = await esbuild.transform(text, { loader: "ts", target: "node20", sourcefile: name });
    const path = join(DIST, name.replace(/\.ts$/, ".js"));
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, code.replace(RELATIVE_IMPORT, '$1.js"'));
  }
  await esbuild.stop();
  writeFileSync(STAMP, digest);
}
