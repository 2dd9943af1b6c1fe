import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const SOURCE = fileURLToPath(new URL("../src", import.meta.url));
export const DIST = fileURLToPath(new URL("../dist", import.meta.url));

const RELATIVE_IMPORT = /((?:from |import[ (])"\.[^"]*)\.ts"/g;

/**
 * Compiles to dist/ the files of src/ that have changed. Each compiled file ends with a hash of its source: dates would
 * not do, since an update that is unzipped over the old files can have older dates than they had.
 */
export async function compileIfChanged() {
  let esbuild;
  for (const name of readdirSync(SOURCE, { recursive: true }).filter((name) => name.endsWith(".ts"))) {
    const text = readFileSync(join(SOURCE, name), "utf8");
    const stamp = `// Compiled from ${createHash("sha256").update(text).digest("hex")}\n`;
    const path = join(DIST, name.replace(/\.ts$/, ".js"));
    if (existsSync(path) && readFileSync(path, "utf8").endsWith(stamp)) continue;

    // With esbuild, and one file at a time, so that a small host has memory enough.
    esbuild ??= await import("esbuild");
    const { code } = await esbuild.transform(text, { loader: "ts", target: "node20", sourcefile: name });
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, code.replace(RELATIVE_IMPORT, '$1.js"') + stamp);
  }
  await esbuild?.stop();
}
