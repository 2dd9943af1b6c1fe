import fc from "fast-check";
import { expect, test } from "vitest";
import { fastest, portable } from "../../src/rng/sha256.ts";

test("the browser's hash and Node's agree, on broken text too", () => {
  expect(fastest).not.toBe(portable);
  fc.assert(
    fc.property(fc.string({ unit: "binary" }), fc.uint8Array(), (text, bytes) => {
      expect(portable.hex(text)).toBe(fastest.hex(text));
      expect(portable.hex(`${text}\ud800`)).toBe(fastest.hex(`${text}\ud800`));
      expect(portable.binary(bytes)).toBe(fastest.binary(bytes));
      expect([...portable.bytes(portable.hex(text))]).toEqual([...fastest.bytes(fastest.hex(text))]);
    }),
  );
});
