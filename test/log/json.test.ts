import fc from "fast-check";
import { expect, test } from "vitest";
import { fingerprint, sameJson } from "../../src/log/check/json.ts";

// Few keys and leaves, so that equal and nearly equal pairs are common.
const { json } = fc.letrec((tie) => ({
  json: fc.oneof(
    { maxDepth: 2 },
    fc.constantFrom(null, 0, "0", false, "", "a,"),
    fc.array(tie("json"), { maxLength: 2 }),
    fc.dictionary(fc.constantFrom("0", "a", "b", "constructor", "__proto__"), tie("json"), { maxKeys: 2 }),
  ),
}));

test("two values have one fingerprint exactly when they are the same JSON", () => {
  const agree = (a, b) => sameJson(a, b) === (fingerprint(a) === fingerprint(b));
  fc.assert(fc.property(json, json, agree), { numRuns: 2000 });
});

test("the order of keys and an undefined member do not count, but an extra member and the order of items do", () => {
  expect(sameJson({ a: 1, b: [2, 3], c: undefined }, { b: [2, 3], a: 1 })).toBe(true);
  expect(sameJson({ a: 1 }, { a: 1, b: null })).toBe(false);
  expect(sameJson([2, 3], [3, 2])).toBe(false);
});
