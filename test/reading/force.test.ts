import fc from "fast-check";
import { expect, test } from "vitest";
import { Refusal } from "../../src/engine/refusal.ts";
import { grouped } from "../../src/engine/words.ts";
import { MAX_TROOPS } from "../../src/reading/count.ts";
import { lastName, MAX_NATIONS, parseForce, parseParty, writeForce } from "../../src/reading/forces/force.ts";
import { kalranian } from "../../src/rulesets/kalranian/index.ts";
import { testCases } from "../support/rules.ts";

const parse = (text, notes = false) => parseForce(text, { unnamed: "Host", notes });

function attempt(text, notes = false) {
  try {
    return parse(text, notes);
  } catch (error) {
    if (error instanceof Refusal) return error.message;
    throw error;
  }
}

testCases(kalranian, "forces");

test.each([
  ["~80k men", "Host: 80,000"],
  ["Area 51", "Area: 51"],
  ["Korrath - 5", "Korrath: 5"],
  ["Korrath, 500", "Korrath: 500"],
  ["Korrath with about 2 lakh troops", "Korrath: 200,000"],
  ["Korrath 12\u00a0500", "Korrath: 12,500"],
  ["Korrath 50 000", "Korrath: 50,000"],
  ["Korrath [500]", "Korrath: 500"],
  ["2nd Republic 500", "2nd Republic: 500"],
  ["5,000 101st Airborne", "101st Airborne: 5,000"],
  ["District 9 300,000", "District 9: 300,000"],
  ["District 9 - 300", "District 9: 300"],
  ["Sector 7 Rebels (500)", "Sector 7 Rebels: 500"],
  ["Warhammer 40k: 500", "Warhammer 40k: 500"],
  ["R2D2 500", "R2D2: 500"],
  ["[ABC] Name 5", "[ABC] Name: 5"],
  ["中国5万人", "中国: 50,000"],
  ["Vietnam, North: 8,000", "Vietnam, North: 8,000"],
  ["Bosnia and Herzegovina 5k", "Bosnia and Herzegovina: 5,000"],
  ["5k Bosnia and Herzegovina, 3k from Pell", "Bosnia and Herzegovina: 5,000; Pell: 3,000"],
  ["A 5,B 6", "A: 5; B: 6"],
  ["A 5, and B 6;", "A: 5; B: 6"],
  ["A 5\r\nB 6", "A: 5; B: 6"],
  ["Kor\nr\u202eath\u0000 5", "Kor rath: 5"],
  ["@everyone **x** 🏴\\ 5", "@everyone **x** 🏴\\: 5"],
])("%j is %j", (text, written) => expect(writeForce(parse(text))).toBe(written));

test.each([
  ["", "empty"],
  ["Korrath 0", "at least 1"],
  ["Korrath -5", "below zero"],
  ["Korrath: −5", "below zero"],
  ["Korrath 5-6k", "range"],
  ["Korrath 5 - 6k", "range"],
  ["Korrath 50%", "percentage"],
  ["Korrath 1e6", "not one number"],
  ["Korrath .5m", "not a count"],
  ["Korrath 500 tanks", "not a count"],
  ["Korrath 63 412 41", "not one number"],
  ["Korrath 2 million 500 thousand", "not one number"],
  ["2 millon Aurelia", "not understand"],
  ["A 100,200 B", "could be"],
  ["A 100, 200", '"A: 100" or "A: 300"'],
  ["A 5k and B", '"B" has no troop count'],
  ["A 5 tanks, B: 6", "not a count"],
  ["Norvane 400k Eskar: 5k", '"Norvane: 400k; Eskar: 5k"'],
  ["Kest 5; KEST 6", "named twice"],
  ["Kest <@1> <@2> 5", "two players"],
  ["Kest 5 [tier 4]", "no notes"],
  [`${"a".repeat(81)} 5`, "80 characters"],
])("%j is refused: %s", (text, why) => expect(attempt(text)).toContain(why));

test.each([
  "District 9 300",
  "District\u00a09\u00a0300",
  "District 9 300k",
  "B-52 500",
  "A 5 B 6",
  "800 B",
  "3M Company 500",
  "Area 51 and Friends: 500",
  "Germany 1939 Army: 500",
])("%j is refused with two spellings that both read, and differ", (text) => {
  const [, one, other] = /Write "(.*)" or "(.*)"\.$/.exec(attempt(text));
  expect(parse(one)).not.toEqual(parse(other));
});

test("a mention is the player, and the name only if there is no other", () => {
  expect(parse("Kest (<@!1>) 5; <@2> 6; Pell 7 <@3>; District 9 <@4> 300; Lys 8")).toStrictEqual([
    { name: "Kest", player: "1", troops: 5 },
    { name: "<@2>", player: "2", troops: 6 },
    { name: "Pell", player: "3", troops: 7 },
    { name: "District 9", player: "4", troops: 300 },
    { name: "Lys", troops: 8 },
  ]);
});

test("separators inside notes do not split the force", () => {
  expect(parse("Iraq 8,000 [Tier 4, hit and run; ], Chad 5 []", true)).toStrictEqual([
    { name: "Iraq", troops: 8000, notes: ["tier 4", "hit and run;"] },
    { name: "Chad", troops: 5 },
  ]);
});

test("a side has at most 50 nations", () => {
  const side = (size) => Array.from({ length: size }, (_, index) => `N${index}x 5`).join(", ");
  expect(parse(side(MAX_NATIONS))).toHaveLength(50);
  expect(attempt(side(MAX_NATIONS + 1))).toContain("50 a side");
});

test("a party's digits are part of its name", () => {
  expect(parseParty("Task Force 58")).toStrictEqual({ name: "Task Force 58" });
  expect(parseParty("<@1> Armada")).toStrictEqual({ name: "Armada", player: "1" });
  expect(() => parseParty(" \u200b")).toThrow("needs a name");
});

test.each([
  ["", { before: "", partial: "" }],
  ["2nd Rep", { before: "", partial: "2nd Rep" }],
  ["Bosnia and H", { before: "", partial: "Bosnia and H" }],
  ["Kest 5k;", { before: "Kest 5k;", partial: "" }],
  ["Kest 5k + Vietnam, N", { before: "Kest 5k + ", partial: "Vietnam, N" }],
  ["Kest:", undefined],
  ["Kest 5,", undefined],
  ["Kest 5k; Pell 3", undefined],
  ["Iraq 5 [tier 4, pop", undefined],
])("the name being typed in %j", (typed, name) => expect(lastName(typed)).toEqual(name));

test("every count is read exactly, however the nations are joined", () => {
  const name = fc.constantFrom("Kest", "Côte d'Azurie", "2nd Republic", "Trinidad and Tobago", "Vietnam, North", "مصر");
  const nations = fc.uniqueArray(fc.record({ name, troops: fc.integer({ min: 1, max: MAX_TROOPS }) }), {
    minLength: 1,
    selector: (nation) => nation.name,
  });
  const marks = fc.constantFrom(" ", ": ", " - ", " = ");
  const joiners = fc.constantFrom("; ", ";", ", ", " + ", " and ", " & ", "\n");
  const property = fc.property(nations, marks, joiners, (force, mark, joiner) => {
    expect(parse(force.map(({ name, troops }) => name + mark + grouped(troops)).join(joiner))).toEqual(force);
  });
  fc.assert(property);
});

const scraps = [
  ..."AB59 ,.;:+-&()[]~\n\\",
  "Kest",
  " 500",
  " 2k",
  "000",
  " and ",
  " with ",
  "<@1>",
  "2nd",
  " men",
  "😀",
];
const anything = fc.array(fc.constantFrom(...scraps), { maxLength: 9 }).map((parts) => parts.join(""));

test("any text is refused, or gives a force that is written and read back unchanged", () => {
  const property = fc.property(anything, fc.constantFrom("", " 7k", ": 7"), fc.boolean(), (text, count, notes) => {
    const force = attempt(text + count, notes);
    if (typeof force !== "string") expect(attempt(writeForce(force), notes)).toEqual(force);
  });
  fc.assert(property, { numRuns: 2000 });
});
