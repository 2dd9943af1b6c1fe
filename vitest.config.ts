import { readdirSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

const files = readdirSync("test", { recursive: true, encoding: "utf8" })
  .filter((path) => path.endsWith(".test.ts"))
  .map((path) => `test/${path.replaceAll("\\", "/")}`);
const mocking = files.filter((path) => readFileSync(path, "utf8").includes("vi.mock("));

const common = {
  setupFiles: ["test/support/setup.ts"],
  testTimeout: 60_000,
  hookTimeout: 60_000,
  experimental: { fsModuleCache: true, fsModuleCachePath: ".cache/modules" },
};

export default defineConfig({
  test: {
    globalSetup: ["test/support/bundle.ts"],
    // Many tests wait on a process or a clock, so a worker more than there are cores keeps them busy.
    maxWorkers: availableParallelism() + 1,
    experimental: common.experimental,
    // Loading the source costs more than most files' tests. So files share it, but for those that mock a module.
    projects: [
      { test: { ...common, name: "shared", include: ["test/**/*.test.ts"], exclude: mocking, isolate: false } },
      { test: { ...common, name: "isolated", include: mocking } },
    ],
  },
});
