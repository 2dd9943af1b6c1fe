import { describe, expect, test } from "vitest";
import { settingReader } from "../../../src/engine/settings.ts";
import { suggestNations, tiersSetting } from "../../../src/rulesets/1965/tiers.ts";
import { engage } from "./support.ts";

const tierOf = (name, settings?) =>
  Number(/\(tier (\d)\)/.exec(engage({ attacker: `${name}: 9`, defender: "Foe: 9 [tier 5]" }, settings).working)[1]);

test("the five tiers hold 123 nations", () => {
  const listings = [...tiersSetting.read(tiersSetting.default).values()];
  const sizes = [1, 2, 3, 4, 5].map((wanted) => listings.filter(({ tier }) => tier === wanted).length);
  expect(sizes).toEqual([11, 28, 31, 19, 34]);
});

test("every suggested name can be typed, and has the tier shown beside it", () => {
  const suggestions = suggestNations(settingReader({ "1965.tiers": tiersSetting.default }));
  expect(suggestions).toContainEqual({ value: "Egypt", meaning: "UAR, tier 4, ×1.5" });
  for (const { value, meaning } of suggestions) expect(meaning).toContain(`tier ${tierOf(value)},`);
});

// biome-ignore format: one tier to a line
test.each([
  [1, ["USA", "the U.S.A.", "uk", "Soviet Union"]],
  [2, ["N Korea", "S. Korea", "Vietnam, North", "Vietnam, South"]],
  [3, ["Hati", "Uraguay", "Sri Lanka"]],
  [4, ["Dominican- republic", "Ethopia", "Egypt", "Trinidad & Tobago"]],
  [5, ["Cen Afri Rep", "Dem Rep Congo", "Rep Congo", "Eq Guinea", "Gaboon", "Malag Republic", "Cote d’Ivoire"]],
])("tier %i is known by printed spellings and usual names", (tier, names) => {
  expect(names.map((name) => tierOf(name))).toEqual(names.map(() => tier));
});

test.each([
  ["Korea", 'Which Korea? Write "North Korea" or "South Korea".'],
  ["germany", '"West Germany" or "East Germany"'],
  ["Vietnam", '"North Vietnam" or "South Vietnam"'],
  ["Congo", '"Democratic Republic of the Congo" or "Republic of the Congo"'],
  ["Frnace", 'Did you mean "France"?'],
  ["Egpyt", 'Did you mean "Egypt"?'],
  ["Syria", "Syria 9 [tier 4]"],
])("%s is never given a tier silently", (name, help) => {
  expect(() => tierOf(name)).toThrow(help);
});

test("a tier in brackets replaces the listed one, and must be a single tier from 1 to 5", () => {
  expect(engage({ attacker: "France: 100 [Tier 4]" }).working).toContain("(tier 4) = 150");
  expect(() => engage({ attacker: "France: 100 [tier 6]" })).toThrow("not a tier");
  expect(() => engage({ attacker: "France: 100 [tier 1, t2]" })).toThrow("both give a tier");
});

test("Bulgaria's ruling is shown only when it decides the tier", () => {
  const ruling = expect.stringContaining("Bulgaria");
  expect(engage({ attacker: "Bulgaria: 9" }).rulings).toContainEqual(ruling);
  expect(engage({ attacker: "Bulgaria: 9 [tier 3]" }).rulings).not.toContainEqual(ruling);
});

test("one nation cannot fight under two names", () => {
  expect(() => engage({ attacker: "USA: 9", defender: "United States: 9" })).toThrow("on both sides");
  expect(() => engage({ attacker: "USA: 9; America: 9 [tier 2]" })).toThrow("named twice");
});

describe("a server's own table", () => {
  const own = { "1965.tiers": "Nation,Tier,Notes\nUSA,2,\nKorea,3,united\nUAR,4,\nEgypt,5,\nSoviet Union,3,\n" };

  test("is reached by a nation's other names", () => {
    expect(["United States", "America", "USSR"].map((name) => tierOf(name, own))).toEqual([2, 2, 3]);
  });

  test("wins over other names and over asking which", () => {
    expect(["Korea", "Egypt", "UAR"].map((name) => tierOf(name, own))).toEqual([3, 5, 4]);
    expect(engage({ attacker: "UAR: 150", defender: "Egypt: 100" }, own).outcome.verdict).toBe("attacker-decisive");
  });

  test("replaces the shipped one whole", () => {
    for (const name of ["France", "Germany"]) expect(() => tierOf(name, own)).toThrow("no listed tier");
  });

  test.each([
    ["nation,tier\nPell,6", "from 1 to 5"],
    ["nation,tier\nPell,1\npell,2", "already in row 2"],
    ["nation,tier\n,1", "Name the nation"],
  ])("is refused as %j", (text, reason) => {
    expect(() => tiersSetting.tidy(text)).toThrow(reason);
  });
});
