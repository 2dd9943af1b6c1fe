import fc from "fast-check";
import { expect, test } from "vitest";
import * as inBrowser from "../../src/page/hash.ts";
import { seededDice } from "../../src/rng/dice.ts";
import { blockOf, hash } from "../../src/rng/hash.ts";

test("the browser's hash and Node's agree, on broken text too", () => {
  fc.assert(
    fc.property(fc.string({ unit: "binary" }), fc.nat(2 ** 32 - 1), (text, index) => {
      expect(inBrowser.hash(text)).toBe(hash(text));
      expect(inBrowser.hash(`${text}\ud800`)).toBe(hash(`${text}\ud800`));
      expect(inBrowser.blockOf(hash(text), index)).toBe(blockOf(hash(text), index));
    }),
  );
});

const faces = (seed) => Array(20).fill(1000).map(seededDice(seed));

test.each(["", "cd".repeat(31), "cd".repeat(33), `${"cd".repeat(32)}z`, `${"cd".repeat(31)}zz`])(
  "%j is no seed, and neither borrows bytes from the seed before nor leaves its own",
  (bad) => {
    const before = faces("ab".repeat(32));
    expect(() => faces(bad)).toThrow("hex");
    expect(faces("ab".repeat(32))).toEqual(before);
  },
);

test("two seeds' dice can be drawn by turns", () => {
  const seeds = ["ab".repeat(32), "cd".repeat(32)];
  const [first, second] = seeds.map(seededDice);
  const pairs = Array.from({ length: 20 }, () => [first(1000), second(1000)]);
  expect([pairs.map(([face]) => face), pairs.map(([, face]) => face)]).toEqual(seeds.map(faces));
});
