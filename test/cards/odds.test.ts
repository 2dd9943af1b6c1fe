import { expect, test } from "vitest";
import { oddsHeadline, oddsSections } from "../../src/cards/odds.ts";
import { goOn, oddsOfToy, toy, won } from "../engine/odds/toy.ts";

test.each([
  ["names each side's chance", (table) => won(table.roll(10) > 3), "Kest 70% · Pell 30%"],
  ["shows certainty as it is", () => won(true), "Kest 100% · Pell 0%"],
  ["never rounds to certainty", (table) => won(table.roll(10_000) > 1), "Kest >99.9% · Pell <0.1%"],
  ["claims no certainty from a simulation", (table) => won(table.roll(10 ** 6) > 0), "Kest >99% · Pell <1% (±1%)"],
  [
    "gives the likeliest result where nobody wins",
    (table) => ({ verdict: table.roll(4) > 1 ? "Rain" : "Sun" }),
    "Likeliest: Rain, 75%",
  ],
])("the headline %s", (_, rule, headline) => {
  expect(oddsHeadline(toy(rule), oddsOfToy(rule))).toBe(headline);
});

test("the sections give chances, losses with their range, and the choices assumed", () => {
  const rule = (table) => {
    table.choose(goOn);
    const face = table.roll(10);
    return { ...won(face > 7), losses: { attacker: [face * 500, face * 500], defender: [5] } };
  };
  const [chances, losses, method] = oddsSections(toy(rule), oddsOfToy(rule));
  expect(chances.lines).toEqual([
    [{ strong: "30%" }, " attacker"],
    [{ strong: "70%" }, " defender"],
  ]);
  expect(losses.lines).toEqual([
    ["Kest: ", { strong: "5,000" }, " (1,000 to 9,000)"],
    ["Pell: ", { strong: "5" }],
  ]);
  expect(method.lines[0]).toMatch(/^Exact: all 10 ways.*"Fight on"/);
});

test("results that do not fit share the last line", () => {
  const rule = (table) => ({ verdict: String(table.roll(20)) });
  const [chances] = oddsSections(toy(rule), oddsOfToy(rule));
  expect(chances.lines.at(-1)).toEqual([{ strong: "55%" }, " 11 other results"]);
});
