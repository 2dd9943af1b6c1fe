import { expect, test } from "vitest";
import { nineteen65 } from "../../../src/rulesets/1965/index.ts";
import { resolve } from "../../support/rules.ts";

const engage = (attacker, defender = "Chad: 3,000") => resolve(nineteen65, "engage", { attacker, defender }).outcome;

test.each([
  ["French Republic", "France"],
  ["the Federal People's Republic of Yugoslavia", "Yugoslavia"],
  ["Kingdom of the Netherlands", "Netherlands"],
  ["People's Democratic Republic of Algeria", "Algeria"],
  ["Republic of China", "Taiwan"],
  ["Democratic People's Republic of Korea", "North Korea"],
])("%s is %s", (official, usual) => {
  expect(engage(`${official}: 1,000`)).toEqual(engage(`${usual}: 1,000`));
  expect(() => engage(`${official}: 1,000`, `${usual}: 5`)).toThrow("one nation");
});

test("with a tier of its own, an official name may fight the listed nation", () => {
  expect(engage("Kingdom of Greece 1,000 [tier 1]", "Greece 1,000").winner).toBe("attacker");
});

test("a form of state does not choose a half", () => {
  expect(() => engage("Republic of Germany: 5")).toThrow("Which Germany?");
});
