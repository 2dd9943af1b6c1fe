import fc from "fast-check";
import { expect, test } from "vitest";
import { fastest, portable } from "../../src/rng/sha256.ts";

test("the browser's hash and Node's agree, on broken text too", () => {
  expect(fastest).not.toBe(portable);
  fc.assert(
    fc.property(fc.string({ unit: "binary" }), fc.nat(), (text, counter) => {
      const seed = portable.hex(text);
      expect(seed).toBe(fastest.hex(text));
      expect(portable.hex(`${text}\ud800`)).toBe(fastest.hex(`${text}\ud800`));
      expect(portable.block(seed, counter)).toBe(fastest.block(seed, counter));
    }),
  );
});

test.each(["", "cd".repeat(31), "cd".repeat(33), `${"cd".repeat(32)}z`, `${"cd".repeat(31)}zz`])(
  "%j is no seed, and neither borrows bytes from the seed before nor leaves its own",
  (bad) => {
    const good = "ab".repeat(32);
    for (const sha256 of [portable, fastest]) {
      const before = sha256.block(good, 0);
      expect(() => sha256.block(bad, 0)).toThrow("64 hexadecimal digits");
      expect(sha256.block(good, 0)).toBe(before);
    }
  },
);
