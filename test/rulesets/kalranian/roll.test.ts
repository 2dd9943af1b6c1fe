import { describe, expect, test } from "vitest";
import { kalranian } from "../../../src/rulesets/kalranian/index.ts";
import { resolve, testCases } from "../../support/rules.ts";

testCases(kalranian, "kalranian");

function roll(attacker, defender, dice, reading = "mirror") {
  const settings = { "kalranian.defender-bonus": reading };
  return resolve(kalranian, "roll", { attacker: `A: ${attacker}`, defender: `D: ${defender}` }, { dice, settings });
}

/** The winner's initial for each face of the d10, from 1 to 10. */
function winners(attacker, defender, reading) {
  const faces = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];
  return faces.map((face) => roll(attacker, defender, [face, 1, 1], reading).outcome.winner[0]).join("");
}

// biome-ignore format: laid out as a table
const BANDS = [
  { least: 1000, most: 1199, attacker: "dddddaaaaa", mirror: "dddddaaaaa", shifted: "dddddaaaaa", printed: "dddddaaaaa" },
  { least: 1200, most: 1399, attacker: "ddddaaaaaa", mirror: "ddddddaaaa", shifted: "dddddaaaaa", printed: "aaaaaddddd" },
  { least: 1400, most: 1599, attacker: "dddaaaaaaa", mirror: "dddddddaaa", shifted: "ddddddaaaa", printed: "aaaaaadddd" },
  { least: 1600, most: 1e12, attacker: "ddaaaaaaaa", mirror: "ddddddddaa", shifted: "dddddddaaa", printed: "aaaaaaaddd" },
];

describe.each(["mirror", "shifted", "printed"])("under %s", (reading) => {
  test.each(BANDS)("$least to $most against 1,000 win on the band's faces", (band) => {
    for (const larger of [band.least, band.most]) {
      expect(winners(larger, 1000, reading)).toBe(band.attacker);
      expect(winners(1000, larger, reading)).toBe(band[reading]);
    }
  });
});

test.each([
  [119_999, "A leads by 19.9%: no bonus below 20%"],
  [120_000, "A leads by 20%: 20% bonus"],
  [139_999, "A leads by 39.9%: 20% bonus"],
  [159_999, "A leads by 59.9%: 40% bonus"],
  [100_001, "A leads by under 0.1%: no bonus below 20%"],
  [100_000, "The sides are even: no bonus"],
])("the lead of %i over 100,000 is never shown in a band it did not reach", (attacker, text) => {
  expect(roll(attacker, 100_000, [1, 1, 1]).trail[0].text).toBe(text);
});

test("the card says so only when the victor loses the greater share", () => {
  const says = (dice) => roll(100, 100, dice).trail.some(({ text }) => text.includes("greater share"));
  expect([says([10, 31, 30]), says([10, 30, 30]), says([10, 29, 30])]).toEqual([true, false, false]);
});

test("the defender's bonus is a ruling only when a defender has one", () => {
  const rulings = (attacker, defender) => roll(attacker, defender, [1, 1, 1]).trail.filter(({ basis }) => basis);
  expect(rulings(100, 120)).toMatchObject([{ text: expect.stringContaining("(mirror)") }]);
  expect([...rulings(100, 119), ...rulings(120, 100)]).toEqual([]);
});
