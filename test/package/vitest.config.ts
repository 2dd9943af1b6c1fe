import { defineConfig } from "vitest/config";

// Apart from `npm test`, because installing takes minutes and needs the registry.
export default defineConfig({
  test: { include: ["test/package/*.check.ts"], testTimeout: 300_000, hookTimeout: 600_000 },
});
