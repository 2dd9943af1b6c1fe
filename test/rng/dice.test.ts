import { createHash } from "node:crypto";
import fc from "fast-check";
import { expect, test } from "vitest";
import { recordOf } from "../../src/commands/log/fairness.ts";
import { fairDice, seededDice, simulationDice } from "../../src/rng/dice.ts";
import { hash } from "../../src/rng/hash.ts";
import { deriveSeed } from "../../src/rng/seed.ts";

const seeds = fc.uint8Array({ minLength: 32, maxLength: 32 }).map((bytes) => Buffer.from(bytes).toString("hex"));

/** Format 1 from its description, sharing no code with the product. */
function referenceFaces(seed, dice) {
  const words = (function* () {
    for (let index = 0; ; index++) {
      const block = createHash("sha256")
        .update(`${seed}${index.toString(16).padStart(8, "0")}`, "hex")
        .digest();
      for (let offset = 0; offset < 32; offset += 4) yield block.readUInt32BE(offset);
    }
  })();
  return dice.map((sides) => {
    for (;;) {
      const word = words.next().value;
      if (word < 2 ** 32 - (2 ** 32 % sides)) return (word % sides) + 1;
    }
  });
}

test("seeded dice follow format 1, even where half the words are skipped", () => {
  const sides = fc.oneof(fc.integer({ min: 1, max: 1_000_000 }), fc.constant(2 ** 31 + 1));
  fc.assert(
    fc.property(seeds, fc.array(sides, { minLength: 20, maxLength: 60 }), (seed, dice) => {
      expect(dice.map(seededDice(seed))).toEqual(referenceFaces(seed, dice));
    }),
  );
});

test("words from the last whole multiple of the sides upward are skipped", () => {
  const words = [4_294_967_295, 4_294_967_290, 4_294_967_289, 0, 4_294_967_295];
  expect([10, 10, 8].map(fairDice(() => words.shift()))).toEqual([10, 1, 8]);
});

test("a step's seed is the hash of the format, the secret and the interaction", () => {
  fc.assert(
    fc.property(seeds, fc.string({ unit: "grapheme" }), (secret, interaction) => {
      const text = ["umpire/1", "commit", secret, interaction].join("\n");
      expect(deriveSeed(secret, interaction)).toBe(createHash("sha256").update(text).digest("hex"));
    }),
  );
});

test.each([
  ["seeded", seededDice],
  ["simulation", simulationDice],
])("%s dice are even, singly and in pairs", (_, diceFrom) => {
  const dice = diceFrom(hash("even"));
  const draws = [
    [6, () => dice(6)],
    [100, () => dice(100)],
    [100, () => (dice(10) - 1) * 10 + dice(10)],
  ];
  for (const [sides, draw] of draws) {
    const counts = new Array(sides).fill(0);
    for (let roll = 0; roll < 60_000; roll++) counts[draw() - 1] += 1;
    expect(recordOf(counts)).toMatchObject({ sides, rolls: 60_000, chance: expect.toSatisfy((p) => p > 0.001) });
  }
});
