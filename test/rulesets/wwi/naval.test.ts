import { expect, test } from "vitest";
import { optionsOf } from "../../../src/reading/input.ts";
import { actionOf, fight } from "./support.ts";

const FLEET = "4 battleships, 10 cruisers, 30 destroyers";
const EVEN = { "attacker-ships": FLEET, "defender-ships": FLEET };
const sunk = (battleships, cruisers, destroyers) => ({ battleships, cruisers, destroyers });

test("each class loses the share of the fleet's hull that the damage comes to", () => {
  // Firepower and hull are both 100, so the table's 20% and 52% are the shares.
  expect(fight("naval", EVEN, [5, 10]).outcome).toEqual({
    winner: "attacker",
    sunk: { attacker: sunk(1, 2, 6), defender: sunk(2, 5, 16) },
  });
});

test("the advantage shifts one fleet two columns right and the other two left", () => {
  expect(fight("naval", { ...EVEN, advantage: "defender" }, [5, 5]).outcome).toEqual({
    winner: "defender",
    sunk: { attacker: sunk(1, 2, 7), defender: sunk(1, 2, 5) },
  });
});

test("night favours destroyers", () => {
  const fleets = { "attacker-ships": "20 destroyers", "defender-ships": "2 battleships" };
  expect(fight("naval", fleets, [5, 5]).outcome.winner).toBeNull();
  expect(fight("naval", { ...fleets, light: "night" }, [5, 5]).outcome).toEqual({
    winner: "attacker",
    sunk: { attacker: sunk(0, 0, 2), defender: sunk(1, 0, 0) },
  });
});

test("a fleet with nothing afloat never wins", () => {
  const fleets = { "attacker-ships": "1 cruiser", "defender-ships": "3 destroyers", advantage: "attacker" };
  const settings = {
    "wwi.naval": `roll,1:1\n${[5, 5, 5, 5, 5, 5, 5, 5, 50, 60].map((cell, index) => `${index + 1},${cell}`).join("\n")}`,
  };
  expect(fight("naval", fleets, [9, 10], settings).outcome).toEqual({
    winner: "defender",
    sunk: { attacker: sunk(0, 1, 0), defender: sunk(0, 0, 2) },
  });
});

test.each([
  "4 battleships, 1 cruiser, 1,200 destroyers",
  "4 Battleships 1 cruiser and 1200 destroyers.",
  "battleships: 4; cruisers: 1; destroyers: 1200",
  "1200DD + 4x BB + 1 CA",
  "４ dreadnoughts / 1 cruisers / 1200 destroyer",
])("%j is read as a fleet", (typed) => {
  expect(fight("naval", { ...EVEN, "attacker-ships": typed }).battle.input["attacker-ships"]).toEqual(sunk(4, 1, 1200));
});

test.each([
  ["4 batleships", 'Did you mean "battleships"'],
  ["4 submarines", "Choose from battleships, cruisers or destroyers"],
  ["battleships", "one number for each kind"],
  ["12", "one number for each kind"],
  ["1 000 cruisers", "one number for each kind"],
  ["battleships 4,100 destroyers", "limit is 2,000"],
  ["2 cruisers, 3 cruisers", "listed twice"],
  ["1.5 cruisers", "whole numbers"],
  ["-2 cruisers", "whole numbers"],
  ["2001 destroyers", "limit is 2,000"],
  ["0 cruisers", "at least one ship"],
  ["", "names no units"],
])("%j is refused as a fleet", (typed, cause) => {
  expect(() => fight("naval", { ...EVEN, "defender-ships": typed })).toThrow(cause);
});

test("autocomplete finishes the kind after the last number", () => {
  const { suggest } = optionsOf(actionOf("naval").input).find(({ name }) => name === "attacker-ships");
  expect(suggest("4 battleships, 6").map(({ value }) => value)).toEqual([
    "4 battleships, 6 cruisers",
    "4 battleships, 6 destroyers",
  ]);
  expect(suggest("4 ba")).toEqual([{ value: "4 battleships" }]);
});

test.each([
  ["search", [20, 60, 10, 4, 6]],
  ["blockade", [75, 60, 10, 4, 6]],
])("a %s that makes contact leads on to a battle that lacks only the ships", (id, dice) => {
  const { next } = fight(id, { attacker: "Germany <@123456789012345678>", weather: "rain" }, dice).report;
  expect(fight(next.action, { ...next.options, ...EVEN }).battle.input).toMatchObject({
    attacker: { name: "Germany", player: "123456789012345678" },
    defender: { name: "Britain" },
    advantage: "defender",
    light: "night",
    weather: "rain",
  });
});

test("weather changes the chance of contact, and no contact leads nowhere", () => {
  expect(fight("search", { weather: "fog" }, [10, 2, 1, 6, 1]).outcome.encounter).toBe(true);
  const { outcome, report } = fight("search", { weather: "fog" }, [11]);
  expect([outcome.encounter, report.next]).toEqual([false, undefined]);
});
