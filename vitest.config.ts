import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import { COMPILED, SHORT_LIVED } from "./test/support/bundle.ts";

export default defineConfig({
  resolve: { alias: [{ find: /^.*\/src\/(.*)\.ts$/, replacement: `${COMPILED}/$1.js` }] },
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: ["test/support/bundle.ts"],
    setupFiles: ["test/support/setup.ts"],
    server: { deps: { external: [/\/\.compiled\//] } },
    // Loading the source costs more than most files' tests, so they share it.
    isolate: false,
    execArgv: SHORT_LIVED,
    // Many tests wait on a process or a clock, so a worker more than there are cores keeps them busy.
    maxWorkers: availableParallelism() + 1,
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
