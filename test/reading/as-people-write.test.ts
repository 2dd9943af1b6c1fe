import { describe, expect, test } from "vitest";
import { parseForce, writeForce } from "../../src/reading/forces/force.ts";
import { readNotice } from "../../src/reading/notice/index.ts";
import { gridsOf } from "../../src/reading/sheets/grid.ts";
import { readTroopList } from "../../src/reading/sheets/troop-list/index.ts";
import { kalranian } from "../../src/rulesets/kalranian/index.ts";

describe("a force", () => {
  const read = (text) => writeForce(parseForce(text, { unnamed: "Attackers", notes: false }));

  test.each([
    "Norvane rallies 50k",
    "Norvane will be sending 50k",
    "Norvane is going to send 50k",
    "Norvane currently at 50k",
    "Norvane's army of 50k",
    "Norvane a 50,000-strong garrison",
  ])("%j is Norvane with 50,000", (text) => expect(read(text)).toBe("Norvane: 50,000"));

  test.each([
    "Norvane rebels 500",
    "Free Lands 500",
    "Team A 500",
    "Bottoms Up 500",
    "Knights: 500; Mercenaries: 300",
    "Kest 900; Knights 500; Mercenaries 300",
    "Gold: 500; Silver: 400",
    "Navy 500; Army 400",
    "Kest 900; eskar 500",
  ])("%j keeps its names", (text) => expect(read(text).replaceAll(":", "")).toBe(text.replaceAll(":", "")));

  test.each([
    ["Norvane twice 25k", "twice"],
    ["Norvane all but 5k", "but"],
    ["Norvane withdraws 5k", "withdraws"],
    ["Norvane 50k; rations 80", '"Norvane: 50,000; rations: 80"'],
    ["Norvane 50k; Gold: 80", "not a nation"],
  ])("%j is refused", (text, cause) => expect(() => read(text)).toThrow(cause));

  test("a list's bullets are no part of its names", () => {
    expect(read("- Ash 500\n2. Elm 200")).toBe("Ash: 500; Elm: 200");
  });
});

describe("a notice", () => {
  const read = (text) => readNotice(text, kalranian.actions[0]);

  test.each([
    "Troops (k)\nAttacker: Ash 50\nDefender: Elm 30",
    "Ash attacks Elm\nAsh rallies 50k\nElm musters a 30,000-strong garrison",
  ])("%j is 50,000 against 30,000", (text) => {
    const { battles, doubt } = read(text);
    expect([battles, doubt]).toEqual([[{ attacker: "Ash: 50,000", defender: "Elm: 30,000" }], undefined]);
  });

  test.each(["Attacker: Gold 50k\nDefender: Elm 30k", "Gold attacks Elm\nGold: 50k\nElm: 30k"])(
    "in %j Gold is a nation",
    (text) => expect(read(text).battles).toEqual([{ attacker: "Gold: 50,000", defender: "Elm: 30,000" }]),
  );

  test("an unlisted statistic is no ally", () => {
    expect(read("Attackers:\nAsh 50k\nrations 80\nDefenders:\nElm 30k").doubt).toContain(
      '"rations" may not be a nation',
    );
  });
});

describe("a list of nations", () => {
  const read = (text) => readTroopList(gridsOf(text), {}, { headings: [], isRegistered: () => false });
  const troops = (text) => Object.fromEntries(read(text).lines.map(({ name, troops }) => [name.text, troops]));

  test.each([
    "Ash: 400,500\n\nElm: 300",
    "1. Ash - 400.5k\n2. Elm - 300",
    "Ash 400500\nElm 300",
    "Nation,Troops (hundreds)\nAsh,4005\nElm,3",
    "Nation,Troops\nAsh,400500\nElm,300\nAverage,200400",
  ])("%j is read whole", (text) => expect(troops(text)).toEqual({ Ash: 400_500, Elm: 300 }));

  test("a name that ends in a number keeps it", () => expect(troops("District 9,300")).toEqual({ "District 9": 300 }));

  test("each side's total is skipped", () => {
    const text = "Nation,Troops\nAsh,4\nElm,3\nTotal Allies,7\nOak,1\nYew,5\nAxis total,6\nTotal,13";
    expect(troops(text)).toEqual({ Ash: 4, Elm: 3, Oak: 1, Yew: 5 });
  });
});
