import fc from "fast-check";
import { expect, test } from "vitest";
import { Refusal } from "../../src/engine/refusal.ts";
import { grouped } from "../../src/engine/words.ts";
import { MAX_TROOPS, parseCount } from "../../src/reading/count.ts";

test.each([
  ["0", 0],
  [" 800 ", 800],
  ["1.250", 1250],
  ["12,34,567", 1_234_567],
  ["１２，５００", 12_500],
  ["١٫٢٥٠k", 1250],
  ["0.5k", 500],
  ["0.125m", 125_000],
  ["4.35M", 4_350_000],
  ["1,250.5k", 1_250_500],
  ["1,5 Mio.  Mann", 1_500_000],
  ["2 mil", 2_000_000],
  ["1.1bn", 1_100_000_000],
  ["2 Mrd", 2_000_000_000],
  ["3b", 3_000_000_000],
  ["12 thousand", 12_000],
  ["2.5 lakh", 250_000],
  ["3 crore", 30_000_000],
  ["5万", 50_000],
  ["~80k men", 80_000],
  ["about 500 arms", 500],
  ["1000 billion", MAX_TROOPS],
])("%j is %i", (text, count) => expect(parseCount(text)).toBe(count));

test.each([
  ["1.250m", "1,250,000 or 1,250,000,000"],
  ["1,250k", "1,250 or 1,250,000"],
  ["1.5", "not a whole number"],
  ["1.2345k", "not a whole number"],
  ["0.500", "not a whole number"],
  ["9,87,3130", "oddly grouped"],
  ["1,000.000,000", "oddly grouped"],
  ["007", "oddly grouped"],
  ["5-6k", "range"],
  ["-5", "below zero"],
  ["50%", "percentage"],
  ["1e6", "not one number"],
  ["2 million 500 thousand", "not one number"],
  ["5²", "not a count"],
  ["", "not a count"],
  ["1000000000001", "1,000,000,000,000"],
  ["9".repeat(6000), "1,000,000,000,000"],
])("refusal %# says why: %.30s", (text, why) => {
  expect(() => parseCount(text)).toThrow(Refusal);
  expect(() => parseCount(text)).toThrow(why);
});

test("a count reads the same in any grouping and any script's digits", () => {
  const marks = fc.constantFrom("", ",", ".", " ", "\u00a0", "\u2009", "\u202f", "'", "’", "_", "٬");
  const zeros = fc.constantFrom(0x30, 0x660, 0x6f0, 0x966, 0x9e6, 0xe50, 0xff10, 0x1d7ce, 0x1d7d8);
  const property = fc.property(fc.integer({ min: 0, max: MAX_TROOPS }), marks, zeros, (count, mark, zero) => {
    const typed = grouped(count).replace(/./g, (c) => (c === "," ? mark : String.fromCodePoint(zero + Number(c))));
    expect(parseCount(typed)).toBe(count);
  });
  fc.assert(property);
});

test("decimals are scaled exactly", () => {
  const property = fc.property(fc.nat(999), fc.nat(99), fc.constantFrom(".", ","), (whole, hundredths, point) => {
    const typed = `${whole}${point}${String(hundredths).padStart(2, "0")}m`;
    expect(parseCount(typed)).toBe(whole * 1_000_000 + hundredths * 10_000);
  });
  fc.assert(property);
});
