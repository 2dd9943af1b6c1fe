import { readFileSync, rmSync } from "node:fs";
import { join, relative } from "node:path";
import { pathToFileURL } from "node:url";
import { build, type Plugin } from "esbuild";

const ROOT = join(import.meta.dirname, "../..");
export const SOURCE = join(ROOT, "src");
/** Beside `src/`, so that fonts and packages are found from it in the same way. */
export const COMPILED = join(ROOT, ".compiled");

/** Node's arguments for running a TypeScript file, from any folder. */
export const throughTsx = (main = join(SOURCE, "main.ts")) => [
  "--import",
  pathToFileURL(join(ROOT, "node_modules/tsx/dist/loader.mjs")).href,
  main,
];

/** A test's process is over too soon to repay V8 for its finest work, which took a third of the time. */
export const SHORT_LIVED = ["--no-turbo-inlining", "--no-regexp-tier-up"];

/** Node's arguments for running `umpire`. */
export const umpireArguments = () => (process.env.VITEST ? [...SHORT_LIVED, join(COMPILED, "main.js")] : throughTsx());

const eachAlone: Plugin = {
  name: "each-alone",
  setup: ({ onResolve }) =>
    onResolve({ filter: /./ }, ({ path, kind }) =>
      kind === "entry-point" ? undefined : { path: path.replace(/\.ts$/, ".js"), external: true },
    ),
};

/** Fonts, threads and the verifier page are found beside the file that asks for them. */
const keepPlaces: Plugin = {
  name: "keep-places",
  setup: ({ onLoad }) =>
    onLoad({ filter: /\.ts$/ }, ({ path }) => {
      const place = pathToFileURL(join(COMPILED, relative(SOURCE, path).replace(/\.ts$/, ".js")));
      return { loader: "ts", contents: readFileSync(path, "utf8").replaceAll("import.meta.url", `"${place}"`) };
    }),
};

/** Vitest's global setup. The source is compiled once, so that no worker transforms it again. */
export async function setup() {
  rmSync(COMPILED, { recursive: true, force: true });
  const common = { outbase: SOURCE, outdir: COMPILED, bundle: true, format: "esm", platform: "node" } as const;
  await build({ ...common, entryPoints: [join(SOURCE, "**/*.ts")], plugins: [eachAlone], sourcemap: "inline" });
  // A process and a thread start several times sooner from a bundle.
  await build({
    ...common,
    entryPoints: [join(SOURCE, "main.ts"), join(SOURCE, "battles/long/worker.ts")],
    splitting: true,
    minifyWhitespace: true,
    // These load a binary or a file of their own.
    external: ["@photostructure/sqlite", "@resvg/resvg-js", "esbuild", "tinypool"],
    banner: { js: 'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);' },
    plugins: [keepPlaces],
    logLevel: "error",
  });
}
