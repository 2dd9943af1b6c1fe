import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const SOURCE = fileURLToPath(new URL("../src", import.meta.url));
export const DIST = fileURLToPath(new URL("../dist", import.meta.url));
const STAMP = join(DIST, ".source-hash");

/** Leaves each import as it is, but for its extension, so that dist/ has the same files as src/. */
const fileByFile = {
  name: "file-by-file",
  setup: ({ onResolve }) =>
    onResolve({ filter: /./ }, ({ path, kind }) =>
      kind === "entry-point" ? undefined : { path: path.replace(/\.ts$/, ".js"), external: true },
    ),
};

/**
 * Compiles src/ to dist/ with esbuild, since a small host has too little memory for tsc. It goes by the files' text,
 * because an update that is unzipped over the old files keeps the dates that it was made with.
 */
export async function compileIfChanged() {
  const names = readdirSync(SOURCE, { recursive: true }).filter((name) => name.endsWith(".ts"));
  const hash = createHash("sha256");
  for (const name of names.sort()) hash.update(name).update(readFileSync(join(SOURCE, name)));
  const digest = hash.digest("hex");
  if (existsSync(STAMP) && readFileSync(STAMP, "utf8") === digest) return;

  const esbuild = await import("esbuild");
  await esbuild.build({
    entryPoints: names.map((name) => join(SOURCE, name)),
    outbase: SOURCE,
    outdir: DIST,
    bundle: true,
    treeShaking: false,
    format: "esm",
    platform: "node",
    target: "node20",
    plugins: [fileByFile],
  });
  await esbuild.stop();
  writeFileSync(STAMP, digest);
}
