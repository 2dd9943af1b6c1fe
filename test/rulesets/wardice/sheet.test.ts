import { expect, test } from "vitest";
import { wardice } from "../../../src/rulesets/wardice/index.ts";
import { resolve } from "../../support/rules.ts";

const sheet = (options, settings?) => resolve(wardice, "sheet", options, { settings });
const rulings = (options) => sheet(options).trail.flatMap(({ basis, text }) => (basis ? [text] : []));

test("a battalion gives 100 levels, or 50 where the server says so", () => {
  expect(sheet({ force: "12,500" }).outcome.level).toBe(126);
  expect(sheet({ force: "12,500" }, { "wardice.battalion-levels": "50" }).outcome.level).toBe(76);
});

test("a grouped pool trades ten of each die for one larger", () => {
  expect(sheet({ force: "12,500" }, { "wardice.pool": "grouped" }).outcome.pool).toEqual({ d6: 5, d10: 2, d100: 1 });
});

test("the card says that level stopped at 200 only when it did", () => {
  const stop = expect.stringContaining("stops at 200");
  expect(rulings({ force: "20,000" })).toContainEqual(stop);
  expect(rulings({ force: "19,900" })).not.toContainEqual(stop);
  expect(rulings({ force: "20,000", level: 201 })).not.toContainEqual(stop);
});

test("a given level is from 2 to 1,000", () => {
  expect(sheet({ force: "100", level: 1000 }).outcome).toMatchObject({ level: 1000, hitBonus: 8, hp: 10_200 });
  for (const level of [1, 1001]) expect(() => sheet({ force: "100", level })).toThrow("from 2 to 1,000");
});

test("allies merge before divisions are counted and limits apply", () => {
  expect(sheet({ force: "A: 60; B: 40" }).outcome.divisions).toBe(1);
  expect(sheet({ force: "A: 999,999; B: 1" }).outcome.divisions).toBe(10_000);
  expect(() => sheet({ force: "A: 1,000,000; B: 1" })).toThrow("1,000,000 arms, not 1,000,001");
});

test("the working shows how power and HP come about", () => {
  expect(sheet({ force: "100", kind: "immortal" }).trail.map(({ text }) => text)).toEqual([
    "100 immortal arms: 1 division\nLevel 2\nPower 2 × 1 + 2 = 4\nHP (2 × 30 + 100) × 1 = 160",
  ]);
});

test.each([
  ["Guard 200 [level 30]; Levy 600 [level 4]", { divisions: 8, power: 84, hp: 2440, level: 10, hitBonus: 1 }],
  ["Guard 200 [Lvl 30]; Levy 600", { power: 60 + 6 * 9, hp: 1000 + 6 * 290, level: 14 }],
  ["Guard 150 [level 30]; Levy 150", { divisions: 2, power: 30 + 4, level: 17 }],
])("each contingent of %s brings the power and HP of its own level", (force, expected) => {
  expect(resolve(wardice, "sheet", { force }).outcome).toMatchObject(expected);
});

test.each([
  ["Guard 200 [level 30]; Scouts 60", "Scouts has 60"],
  ["Guard 200 [level 1]", "from 2 to 1,000"],
  ["Guard 200 [elite]", "as in [level 30]"],
])("%s is refused", (force, why) => {
  expect(() => resolve(wardice, "sheet", { force })).toThrow(why);
});
