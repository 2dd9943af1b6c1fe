import fc from "fast-check";
import { afterAll } from "vitest";
import { dropDatabases } from "./database.ts";

// A property test that fails must fail the same way on every machine.
fc.configureGlobal({ seed: 1965, numRuns: 200 });

afterAll(dropDatabases);
