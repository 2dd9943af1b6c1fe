import { createHash } from "node:crypto";
import { extname } from "node:path";
import { fileURLToPath } from "node:url";
import type * as Esbuild from "esbuild";
import { BODY } from "./markup.ts";
import { STYLE } from "./style.ts";

let page: Promise<string> | undefined;

/** The verifier as one HTML file, bundled from the very code that is running. */
export function buildVerifierPage(): Promise<string> {
  page ??= script().then(pageAround, (error) => {
    page = undefined;
    throw error;
  });
  return page;
}

async function script(): Promise<string> {
  const esbuild = await import("esbuild");
  try {
    return await bundle(esbuild, "main", { WORKER_SOURCE: JSON.stringify(await bundle(esbuild, "worker")) });
  } finally {
    // Its process would stay for as long as the bot does, and hold 75 MB.
    await esbuild.stop();
  }
}

async function bundle(esbuild: typeof Esbuild, name: string, define: Record<string, string> = {}): Promise<string> {
  // The source is .ts when a script runs it through tsx.
  const extension = extname(import.meta.url);
  const hash = { path: fileURLToPath(new URL(`hash${extension}`, import.meta.url)) };
  const { outputFiles } = await esbuild.build({
    entryPoints: [`./${name}${extension}`],
    absWorkingDir: fileURLToPath(new URL(".", import.meta.url)),
    alias: {
      "csv-parse/sync": "csv-parse/browser/esm/sync",
      "csv-stringify/sync": "csv-stringify/browser/esm/sync",
    },
    plugins: [{ name: "hash", setup: ({ onResolve }) => onResolve({ filter: /^\..*\/hash\.[jt]s$/ }, () => hash) }],
    define,
    bundle: true,
    minify: true,
    target: "es2022",
    write: false,
    logLevel: "silent",
  });
  return outputFiles.map(({ text }) => text).join("");
}

function pageAround(script: string): string {
  const only = (text: string): string => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
  const policy = `default-src 'none'; script-src ${only(script)}; worker-src blob:; style-src ${only(STYLE)}; base-uri 'none'; form-action 'none'`;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Umpire verifier</title>
<style>${STYLE}</style>
</head>
<body>${BODY}<script>${script}</script>
</body>
</html>
`;
}
