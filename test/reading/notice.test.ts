import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { declareBattle } from "../../src/reading/input.ts";
import { kalranian } from "../../src/rulesets/kalranian/index.ts";
import { readCases } from "../support/rules.ts";
import { DOUBTFUL, LAID_OUT, PLAIN } from "./notice-samples.ts";

const { action, read } = kalranian.notices;
const cases = readCases("notices");
const forcesOf = (battle) => declareBattle(kalranian, action, battle).input;
const onOneLine = (text) => text.replace(/[\r\n]/g, " ");

test.each(cases)("notices case $line $about", (given) => {
  const { battles, doubt } = read(given.options.text);
  if ("refused" in given) expect(doubt).toMatch(/\w/);
  else expect({ doubt, forces: battles.map(forcesOf) }).toMatchObject({ doubt: undefined, forces: [given.expect] });
});

test.each([...PLAIN, ...LAID_OUT])("reads $rule", ({ text, battles }) => {
  expect(read(text)).toEqual({ battles, remarks: [] });
});

test.each(DOUBTFUL)("doubts %s, and keeps what is known", (_, text, why, attacker, defender) => {
  expect(read(text)).toMatchObject({ doubt: expect.stringContaining(why), battles: [{ attacker, defender }] });
});

test.each([
  "North front: Kest attacks with 4k, Yarrow defends with 3k\nSouth front: Pell attacks with 2k, Lys defends with 1k",
  "Attacker: Kest 4k\nDefender: Yarrow 3k\nAttacker: Pell 2k\nDefender: Lys 1k",
  "Battle 1\nKest (atk) 4k\nYarrow (def) 3k\nBattle 2\nLys (def) 1k\nPell (atk) 2k",
])("two battles are never merged: %j", (text) => {
  for (const spelling of [text, onOneLine(text)]) {
    expect(read(spelling)).toMatchObject({
      doubt: expect.stringContaining("2 battles"),
      battles: [
        { attacker: "Kest: 4,000", defender: "Yarrow: 3,000" },
        { attacker: "Pell: 2,000", defender: "Lys: 1,000" },
      ],
    });
  }
});

test("a count that was struck out is left out, and the reader is told", () => {
  expect(read("Attacker: Kest ~~40k~~ 50k\nDefender: Yarrow 35k")).toEqual({
    battles: [{ attacker: "Kest: 50,000", defender: "Yarrow: 35,000" }],
    remarks: [expect.stringContaining("struck out")],
  });
});

test("equipment and statistics are left out, and named", () => {
  expect(read("Attacker: Kest 50k, 300 tanks\nMorale: 80/100\nDefender: Yarrow 35k, jets 12")).toEqual({
    battles: [{ attacker: "Kest: 50,000", defender: "Yarrow: 35,000" }],
    remarks: ['Only troops are counted. Left out: "300 tanks", "Morale: 80/100" and "jets 12".'],
  });
});

describe("a claim about a lead of 42.857%", () => {
  const remarksOn = (claim) => read(`Attacker: Kest 50k ${claim}\nDefender: Yarrow 35k`).remarks;

  test.each(["(leads by 42%)", "(43% more)", "(outnumbers by 42,9%)", "(+40%)", "(40% bonus)", "(leads by over 40%)"])(
    "is right when cut or rounded: %s",
    (claim) => expect(remarksOn(claim)).toEqual([]),
  );

  test.each([
    ["(outnumbers by 30%)", "The notice claims a lead of 30%, but it is 42.8%."],
    ["\nKest outnumbers Yarrow by 42.84%", "The notice claims a lead of 42.84%, but it is 42.85%."],
    ["(leads by 43%, so a 60% bonus)", "The notice claims a 60% bonus, but the counts give a 40% bonus."],
    ["\nBonus: 20%", "The notice claims a 20% bonus, but the counts give a 40% bonus."],
    ["(no bonus)", "The notice claims no bonus, but the counts give a 40% bonus."],
  ])("is corrected when wrong: %j", (claim, remark) => expect(remarksOn(claim)).toEqual([remark]));
});

describe("when pasting loses line breaks", () => {
  test.each(PLAIN.map(({ text }) => text))("a plain notice reads the same: %j", (text) => {
    expect(read(onOneLine(text))).toEqual(read(text));
  });

  test("any notice gives the same forces or a doubt, whichever breaks are lost", () => {
    const texts = [
      ...cases.map(({ options }) => options.text),
      ...[...PLAIN, ...LAID_OUT].map(({ text }) => text),
      // Nothing can tell "Pell" above "Yarrow (def)" from "Pell Yarrow (def)".
      ...DOUBTFUL.filter(([rule]) => rule !== "a name with nothing").map(([, text]) => text),
    ];
    const lost = fc.oneof(fc.constant([]), fc.array(fc.boolean(), { minLength: 12 }));
    const property = fc.property(lost, (kept) => {
      for (const text of texts) {
        let index = 0;
        const pasted = text.replace(/\r?\n/g, () => (kept[index++] ? "\n" : " "));
        const reading = read(pasted);
        if (!reading.doubt) expect(reading, pasted).toEqual(read(text));
      }
    });
    fc.assert(property, { numRuns: 20 });
  });
});

test("whatever is read without a doubt is one battle that can be declared, with every count in it", () => {
  const counts = { "11k": 11_000, "2,200": 2200, "3.3m": 3_300_000, "44,000": 44_000 };
  const noise = [
    "Lys",
    "and",
    ",",
    "\n",
    ":",
    "-",
    "(",
    ")",
    "with",
    "vs",
    "pls",
    "<@1>",
    "Battle",
    "(def)",
    "attacks",
  ];
  const word = fc.constantFrom(...noise, "3.3m", "44,000");
  const insertions = fc.array(fc.tuple(fc.nat(6), word), { maxLength: 5 });
  const property = fc.property(insertions, (inserted) => {
    const words = ["Attackers:", "Kest", "11k", "\nDefenders:", "Yarrow", "2,200"];
    for (const [at, extra] of inserted) words.splice(at, 0, extra);
    const { battles, doubt } = read(words.join(" "));
    if (doubt) return;
    expect(battles).toHaveLength(1);
    const troops = Object.values(forcesOf(battles[0])).flatMap((force) => force.map((nation) => nation.troops));
    expect(new Set(troops)).toEqual(new Set(words.flatMap((typed) => counts[typed] ?? [])));
  });
  fc.assert(property, { numRuns: 500 });
});

test("a notice may have 20,000 characters and no more", () => {
  const notice = "Attacker: Kest 50k\nDefender: Yarrow 35k\n".padEnd(20_000, "thanks ");
  expect(read(notice).doubt).toBeUndefined();
  expect(() => read(`${notice}!`)).toThrow("20,000 characters");
});
