/** From the top down. A folder may import from the rows below its own, but not from its own row. */
const LAYERS = [
  ["discord", "cli"],
  ["hosting"],
  ["commands"],
  ["battles"],
  ["store"],
  ["turns"],
  ["maps"],
  ["campaign", "charts", "page"],
  ["cards"],
  ["rulesets"],
  ["log"],
  ["reading"],
  ["engine"],
  ["rng"],
];

/** All that the verifier page reaches. */
const BROWSER = ["page", "cards", "rulesets", "log", "reading", "engine", "rng"];
/** The files among them that run in Node alone, and that the others may therefore not import. */
const NODE_ONLY = "^src/(page/build|reading/decode|reading/sheets/open)\\.ts$";
const HASH = "^src/rng/hash\\.ts$";

/** Where a process, a thread, a page or another program comes in. */
const ENTRY_POINTS = ["^src/(main|index)\\.ts$", "^src/page/worker\\.ts$", "^src/battles/long/worker\\.ts$"];

const folders = (...names) => `^src/(${names.join("|")})/`;
const packages = (...names) => `(^|/)node_modules/(${names.join("|")})/`;
const forbid = (name, from, to) => ({ name, severity: "error", from, to });

const directions = LAYERS.flatMap((row, index) => {
  const below = LAYERS.slice(index + 1).flat();
  return row.map((folder) =>
    forbid(
      "imports-run-downwards",
      { path: folders(folder) },
      { path: "^src/", pathNot: [folders(folder, ...below), ...(index === 0 ? ["^src/environment\\.ts$"] : [])] },
    ),
  );
});

const browser = { path: folders(...BROWSER), pathNot: NODE_ONLY };

export default {
  forbidden: [
    ...directions,
    forbid("every-folder-has-a-layer", { path: "^src/[^/]+/", pathNot: folders(...LAYERS.flat()) }, {}),
    // The page's builder swaps rng/hash.ts for page/hash.ts.
    forbid("no-node-in-a-browser", { ...browser, pathNot: [NODE_ONLY, HASH] }, { dependencyTypes: ["core"] }),
    forbid("no-host-code-in-a-browser", browser, { path: [folders("store"), NODE_ONLY] }),
    forbid(
      "no-ruleset-imports-another",
      { path: "^src/rulesets/([^/]+)/" },
      { path: folders("rulesets"), pathNot: "^src/rulesets/$1/" },
    ),
    forbid(
      "rulesets-come-from-the-list",
      { path: "^src/", pathNot: [folders("rulesets"), "^src/index\\.ts$"] },
      { path: "^src/rulesets/[^/]+/" },
    ),
    forbid(
      "the-catalogue-is-passed-in",
      { path: "^src/", pathNot: ENTRY_POINTS },
      { path: "^src/rulesets/index\\.ts$" },
    ),
    forbid(
      "only-discord-imports-discord-js",
      { path: "^src/", pathNot: folders("discord") },
      { path: packages("discord\\.js", "@discordjs", "discord-api-types") },
    ),
    forbid(
      "only-store-imports-sql",
      { path: "^src/", pathNot: folders("store") },
      { path: packages("kysely", "@photostructure/sqlite", "pg") },
    ),
    forbid("no-cycles", {}, { circular: true }),
    forbid("no-dev-dependencies", {}, { dependencyTypes: ["npm-dev", "npm-no-pkg"] }),
    forbid("imports-resolve", {}, { couldNotResolve: true }),
  ],
  options: {
    doNotFollow: { path: "node_modules" },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "node", "default"] },
  },
};
