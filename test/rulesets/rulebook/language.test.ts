import { describe, expect, test } from "vitest";
import { Refusal } from "../../../src/engine/refusal.ts";
import { writeOption } from "../../../src/reading/write.ts";
import { fight, review, trial } from "./support.ts";

const notes = ({ trail }) => trail.filter(({ type }) => type === "note").map(({ text }) => text);
const worked = (formula, dice = [], before = "", options = {}) =>
  notes(fight(`${before}\nx = ${formula}\nsay "{x}"`, { dice }, options)).at(-1);

test.each([
  ["round(-2.5)", "−2"],
  ["round(2.5) + round(1.25, 1)", "4.3"],
  ["-2^2", "−4"],
  ["2^3^2", "64"],
  ["2^-2", "0.25"],
  ["(0 - 1)^999999999999", "−1"],
  ["0.1 + 0.2 = 0.3", "yes"],
  ["1 / 3 * 3", "1"],
  ["sqrt(2) * 1000000", "1,414,213"],
  ["sqrt(0) + sqrt(6.25)", "2.5"],
  ["floor(-0.5) + ceil(-0.5) + abs(-3)", "2"],
  ["9007199254740991 + 2 - 9007199254740991", "2"],
  ["1,000 + min(5,100)", "1,005"],
  ["3:2 × 2 ÷ 3 − 1", "0"],
  ["2 ≥ 2 and 1 ≤ 2 and 1 ≠ 2", "yes"],
  ["not 1 = 2 and yes", "yes"],
  ["yes + yes + no", "2"],
  ["1 or 0 and 0", "yes"],
  ['"Hills" = "hILLS"', "yes"],
  ['3 = "three"', "no"],
  ["10% of 50 * 2", "10"],
  ["attacker.attacking - defender.attacking", "1"],
])("%s is %s", (formula, result) => expect(worked(formula)).toBe(result));

test.each([
  ["4d6kh3", [1, 4, 5, 6], "15"],
  ["2d20kl1", [17, 3], "3"],
  ["3d6 >= 4", [1, 1, 2], "yes"],
  ["count(3d6 >= 4)", [1, 4, 6], "2"],
  ["count(4 <= 3d6)", [1, 4, 6], "2"],
  ["count(4d6kh2 < 5)", [1, 2, 3, 6], "1"],
  ["count(2d6!)", [6, 2, 6, 1], "4"],
  ["dice(2, 4)!", [4, 1, 3], "8"],
  ["dice(0, 6) + count(dice(0, 6))", [], "0"],
  ["large(3d6, 2) * 10 + small(3d6, 1)", [2, 6, 4, 5, 3, 6], "43"],
  ["large(2d6, 3) + small(d6, 0)", [2, 6, 1], "0"],
  ["if(no, d6, 7) + (yes or d6) + (no and d6)", [], "8"],
  ["d4 - d20", [1, 20], "−19"],
])("%s with the dice %j is %s", (formula, dice, result) => expect(worked(formula, dice)).toBe(result));

describe("a table", () => {
  const ODDS = 'table t\n\t1:2\t1:1\t4:1+\n0-25%\t1\t2\t3\n26-50%\t-4\t1,000\t1d10+1d5\n\nspare\t"D1"\t3:2\t12%';
  test.each([
    ["lookup(t, 0.3)", [], "−4"],
    ["lookup(t, -5, 0.1)", [], "1"],
    ["lookup(t, 1, 3.9)", [], "1,000"],
    ["lookup(t, 1, 4) + lookup(t, 1, 4)", [10, 5, 1, 1], "17"],
    ["lookup(t, 0, 1, 9) * 10 + lookup(t, 0, 1, -9)", [], "31"],
    ['lookup(t, "SPARE")', [], "D1"],
    ['lookup(t, "spare", "1:1") + lookup(t, "spare", 5)', [], "1.62"],
  ])("gives %s with %j as %s", (formula, dice, result) => expect(worked(formula, dice, ODDS)).toBe(result));

  test("needs no outer bars, and may stand below the step that reads it", () => {
    expect(notes(fight('say "a | {lookup(t, 2)}"\ntable t\n | v\n--- | ---\n1 | 5\n2 | 6\nsay "b | c"'))).toEqual([
      "a | 6",
      "b | c",
    ]);
  });

  test("sums to 0 and multiplies to 1 over an empty list", () => {
    const list = "input f: any of t\ntable t\n| k | a | b |\n| Deep Snow | 2 | 3 |\n| mud | 5 | 7 |";
    const formula = 'sum(f) * 100 + product(f, "b")';
    expect([worked(formula, [], list), worked(formula, [], list, { f: "deep-snow, MUD" })]).toEqual(["1", "721"]);
  });
});

describe("a step", () => {
  test("shows each named value with its working", () => {
    expect(notes(fight("bonus = 2\nscore = d20 + bonus", { dice: [14] }))).toEqual([
      "bonus = 2",
      "score = d20 14 + bonus 2 = 16",
    ]);
  });

  test("rolls a named handful once", () => {
    expect(worked("hand + hand + count(hand)", [3, 4], "hand = 2d6")).toBe("16");
  });

  test("in an each line takes the side's own name where it has one", () => {
    expect(notes(fight('b = 1\nattacker.b = 5\neach c = b * 2\nsay "{attacker.c} {defender.c}"')).at(-1)).toBe("10 2");
  });

  test("reads N once, counts the innermost round, and tests until before the coming round", () => {
    const steps = 'n = 2\nrepeat n times\nn = 9\nrepeat until round = 3\nsay "in {round}"\nend\nsay "out {round}"\nend';
    const said = notes(fight(steps)).filter((note) => /^(in|out)/.test(note));
    expect(said).toEqual(["in 1", "in 2", "out 1", "in 1", "in 2", "out 2"]);
  });

  test("goes on after a win, which a later draw undoes", () => {
    const { outcome } = fight('attacker wins "At first"\nloser loses 5\nif winner = attacker\ndraw\nend');
    expect(outcome).toEqual({ winner: null, losses: { attacker: [0], defender: [5] } });
  });

  test("asks one side, with each answer's word as its id and the first as the default", () => {
    const { question } = fight('c = ask defender "Hold with {defender.troops}?": Hold, fall_back');
    expect(question).toMatchObject({ prompt: "Hold with 800?", default: "hold" });
    expect(question.options.map(({ id, side }) => [id, side])).toEqual([
      ["hold", "defender"],
      ["fall_back", "defender"],
    ]);
  });

  test("takes a decimal option exactly, and an input of any name or script", () => {
    const inputs = "input constructor: decimal 0 to 1, default 0.1\ninput сила_духа: number -5 to 5";
    expect(worked("constructor * 3 = 0.3 and СИЛА_ДУХА = -5", [], inputs, { "сила-духа": -5 })).toBe("yes");
  });
});

describe("kinds of unit", () => {
  const ARMY =
    "units army\ntable army\n| kind | hit chance |\n| Infantry | d4 |\n| Heavy Tanks | 3 |\n| spearmen | d6 |\n";
  const allies = {
    attacker: "Kest: 6 infantry, 3 heavy tanks; Osk 1 heavy tank and 2 infantry",
    defender: "1,000 spearman",
  };
  const lost = (step) => {
    const { losses, unitsLost } = fight(ARMY + step, {}, allies).outcome;
    return [losses.attacker, unitsLost.attacker];
  };

  test.each([
    ["attacker loses 6", [5, 1], { Infantry: 4, "Heavy Tanks": 2 }],
    ["attacker loses 9 in order", [7, 2], { Infantry: 8, "Heavy Tanks": 1 }],
    ["attacker loses 9 heavy tank", [3, 1], { "Heavy Tanks": 4 }],
    ["attacker loses attacker.heavy_tanks / 2 infantry", [2, 0], { Infantry: 2 }],
  ])("share the losses of: %s", (step, ...expected) => expect(lost(step)).toEqual(expected));

  test("that a side lacks roll nothing, and headings outrank other names", () => {
    const steps = `${ARMY}hit_chance = 99\neach p = units(number * hit_chance)\nsay "{attacker.p} {defender.p}"`;
    expect(notes(fight(steps, { dice: [2, 5] }, allies)).at(-1)).toBe("28 5,000");
  });

  test("are written back as they could be typed", () => {
    const { input } = fight(ARMY, {}, allies).battle;
    expect(fight(ARMY, {}, { ...allies, attacker: writeOption(input.attacker) }).battle.input).toEqual(input);
  });

  test.each([
    ["Kest: 5 tnaks", "not a kind"],
    ["Kest: 500", "a number and a kind"],
    ["Kest: 1 infantry, 2 infantry", "twice"],
    ["Kest: 1 infantry 2 spearmen", "comma"],
  ])("refuse %s", (attacker, why) => expect(() => fight(ARMY, {}, { ...allies, attacker })).toThrow(why));
});

describe("a fault", () => {
  test.each([
    ["x = winner.troops", "no winner"],
    ["if no\ny = 1\nend\nx = y", "no value yet"],
    ["x = dice(2.5, 6)", "whole"],
    ["x = dice(1, 1000001)", "1,000,000"],
    ["x = dice(100001, 6)", "100,000 dice"],
    ["x = 2 ^ 0.5", "whole"],
    ["x = 10 ^ 100", "100 digits"],
    ["repeat 1001 times\nend", "1,000 rounds"],
    ["repeat 101 times\nrepeat 1000 times\nx = 1\nend\nend", "100,000 steps"],
  ])("in %j refuses before the first die, and after it is recorded", (steps, why) => {
    expect(() => fight(steps)).toThrow(Refusal);
    expect(() => fight(steps)).toThrow(why);
    const played = fight(`attacker loses d6\n${steps}`);
    expect(played.outcome).toEqual({
      winner: null,
      losses: { attacker: [0], defender: [0] },
      fault: expect.stringMatching(/^line \d/),
    });
    expect(notes(played).at(-1)).toContain(why);
  });

  test("is not met just inside the limits", () => {
    const steps = "x = 10 ^ 99 + dice(100000, 6)\nrepeat 99 times\nrepeat 1000 times\nx = 1\nend\nend\nattacker wins";
    expect(fight(steps).outcome.winner).toBe("attacker");
  });
});

test("after 1,000 handfuls, dice are recorded as one list for each size", () => {
  const { rolls } = fight("repeat 1000 times\nx = d4 + d6 + d8\nend");
  expect([rolls.length, rolls.flatMap(({ faces }) => faces).length]).toEqual([1003, 3000]);
});

test.each([
  ['if no\nx = d6\nstop\nend\nrefuse "a"', true],
  ['if no\nx = d6\notherwise\nrefuse "a"\nend', true],
  ['repeat 2 times\nif no\nrefuse "a"\nend\nx = d6\nbreak\nend', true],
  ['table t\n| k | a | b |\n| 1 | 2 | d6 |\nx = lookup(t, attacker.troops)\nrefuse "a"', true],
  ['table t\n| k | a | b |\n| 1 | 2 | d6 |\nx = lookup(t, attacker.troops, "b")\nrefuse "a"', false],
  ['repeat 2 times\nx = d6\nbreak\nend\nrefuse "a"', false],
  ['if d6 = 1\nstop\notherwise\nrefuse "a"\nend', false],
  ['repeat 2 times\nrepeat 2 times\nif no\nrefuse "a"\nend\nend\nx = d6\nend', false],
  ['refuse "{d6}"', false],
])("a refuse in %j is allowed: %s", (steps, allowed) => {
  if (allowed) expect(review(trial(steps)).examples).toBe(0);
  else expect(() => review(trial(steps))).toThrow("before any die");
});

test.each([
  ["attacker wins", "The defender can never win"],
  ["input fog: yes or no", 'Line 2: The input "fog" is never used'],
  ["table t\n| r | x |\n| 1 | AE |\n| 2 | D1 |", "Line 5: D1 is read as a die"],
  ["table t\n| r | 1-2 | 2-1 |\n| 1 | 1 | 2 |", "write 1:2"],
  ["table t\n| r | x |\n| 1 | 2,5 |", "2.5"],
  ["attacker wins\nloser loses 20%", "of loser.troops"],
  ['input plan: one of hold, charge\nx = plan = "chrage"', 'did you mean "charge"'],
])("%j is pointed out", (steps, remark) => expect(review(trial(steps)).remarks.join("\n")).toContain(remark));
