import { expect, test } from "vitest";
import { reportOf } from "../../../src/engine/play.ts";
import { magnitude } from "../../../src/rulesets/magnitude/index.ts";
import { resolve, testCases } from "../../support/rules.ts";

testCases(magnitude, "magnitude");

function fight(id, [higher, lower], options, practice) {
  const opponents = {
    attacker: "Armada",
    defender: "Picket",
    "attacker-magnitude": higher,
    "defender-magnitude": lower,
  };
  const played = resolve(magnitude, id, { ...opponents, ...options }, practice);
  return { ...played, report: reportOf(played.battle, played) };
}

test("the attacker picks among dice labelled with their values, and odds assume the highest", () => {
  const { question } = fight("roll", [4, 1], {}, { dice: [4, 10, 7] });
  expect(question.options.map(({ label, side }) => [label, side])).toEqual([
    ["Die 1: 4", "attacker"],
    ["Die 2: 0", "attacker"],
    ["Die 3: 7", "attacker"],
  ]);
  expect(question.default).toBe("die-3");
});

test.each([1, 2])("an attacker of magnitude %i has no roll against 2", (attacker) => {
  expect(() => fight("roll", [attacker, 2], {}, { dice: [] })).toThrow("Only a higher attacker");
});

test("the defender places its defence before any die is rolled", () => {
  const { question, rolls } = fight("attack", [3, 1], { degree: 5, defence: 2 }, { dice: [] });
  expect(rolls).toEqual([]);
  expect(question.options.map(({ id, side }) => `${side} ${id}`)).toEqual([
    "defender attack-1",
    "defender attack-2",
    "defender attack-3",
  ]);
});

test("between equals a weapon hits on as many faces as its degree", () => {
  const faces = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];
  const hits = (degree) =>
    faces.filter((face) => fight("attack", [1, 1], { degree }, { dice: [face] }).outcome.attacks[0].hit);
  expect(faces.map((degree) => hits(degree).length)).toEqual(faces);
});

test("a raw 1 for penetration is rolled again, once", () => {
  const { outcome } = fight("attack", [2, 1], { degree: 10, penetration: true }, { dice: [5, 5, 1, 1, 1, 8] });
  expect(outcome.attacks.map(({ penetration }) => penetration)).toEqual([1, 8]);
});

test.each([
  ["attack", "Armada hits Picket at 2"],
  ["recon", "Armada spots Picket at 2"],
  ["evasion", "Armada evades Picket at 2"],
])("%s rolls the same dice under its own words", (kind, verdict) => {
  expect(fight("attack", [1, 2], { degree: 6, kind }, { dice: [5, 3] }).report.verdict).toBe(verdict);
});

test("a duration and a scale put their rules on the card", () => {
  const { report } = fight("roll", [2, 1], { duration: "Duel", scale: "space melee" }, { dice: [3] });
  expect(report.sections).toEqual([
    { title: "Duration: duel", lines: ["5th of 5 in length and importance. It changes no roll."] },
    { title: "Scale: space-melee", lines: ["All units are always revealed."] },
  ]);
});
