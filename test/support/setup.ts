import fc from "fast-check";

// A property test that fails must fail the same way on every machine.
fc.configureGlobal({ seed: 1965, numRuns: 200 });
