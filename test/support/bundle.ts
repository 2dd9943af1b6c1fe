import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build, type Plugin } from "esbuild";

const ROOT = join(import.meta.dirname, "../..");
const MAIN = join(ROOT, "src/main.ts");

/** Node's arguments for running a TypeScript file as `npm start` does, from any folder. */
export const throughTsx = (main = MAIN) => [
  "--import",
  pathToFileURL(join(ROOT, "node_modules/tsx/dist/loader.mjs")).href,
  main,
];

/** Fonts, threads and the verifier page are found beside the source file that asks for them. */
const keepPlaces: Plugin = {
  name: "keep-places",
  setup: ({ onLoad }) =>
    onLoad({ filter: /\.ts$/ }, ({ path }) => ({
      loader: "ts",
      contents: readFileSync(path, "utf8").replaceAll("import.meta.url", JSON.stringify(pathToFileURL(path))),
    })),
};

/** Vitest's global setup: one folder for the run's bundles, inside the checkout so that packages resolve. */
export function setup() {
  mkdirSync(join(ROOT, ".cache"), { recursive: true });
  const folder = mkdtempSync(join(ROOT, ".cache/run-"));
  process.env.TEST_BUNDLES = folder;
  return () => rmSync(folder, { recursive: true, force: true });
}

let building: Promise<unknown> | undefined;

/** Node's arguments for running `umpire`. A bundle starts several times sooner, and is built when first asked for. */
export async function umpireArguments(): Promise<string[]> {
  const { TEST_BUNDLES, VITEST_POOL_ID = "1" } = process.env;
  if (!TEST_BUNDLES) return throughTsx();
  const outdir = join(TEST_BUNDLES, VITEST_POOL_ID);
  if (!existsSync(outdir)) building ??= bundle(outdir);
  await building;
  return [join(outdir, "main.js")];
}

function bundle(outdir: string) {
  return build({
    entryPoints: [MAIN],
    outdir,
    bundle: true,
    splitting: true,
    format: "esm",
    minifyWhitespace: true,
    platform: "node",
    // These load a binary or a file of their own.
    external: ["@photostructure/sqlite", "@resvg/resvg-js", "esbuild", "tinypool"],
    banner: { js: 'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);' },
    plugins: [keepPlaces],
    logLevel: "error",
  });
}
