import type { Ruleset } from "../../engine/ruleset.ts";
import { air, airV1 } from "./air.ts";
import { bomb } from "./bomb.ts";
import { describeArmy, stances } from "./campaign.ts";
import { blockade, search } from "./encounter.ts";
import { gas } from "./gas.ts";
import { land } from "./land.ts";
import { naval } from "./naval.ts";
import { turn } from "./turn.ts";
import { UNIT_KINDS } from "./units.ts";
import { weather } from "./weather.ts";

export const wwi: Ruleset = {
  id: "wwi",
  version: 2,
  name: "WWI",
  description: "Great War land, sea and air tables",
  rulings: [
    "Every table that the source refers to is lost. House tables stand in for them, and a server can replace each.",
    "Modifiers shift the column. A gassed side has a modifier of −1, however often it was hit.",
    "A side's table gives a percent of its own troops that the enemy loses, rounded half up. Allies share losses in proportion.",
    "Equal losses leave the defender holding, and a meeting without a winner. A rout takes more than five times the other's losses.",
    "In a campaign, a side has surprise when any of its nations declared war on an enemy in that battle this turn.",
    "The source compares search rolls but gives none. Each side rolls a d100, both again on a tie.",
    "The text under the source's naval heading is its air combat, so the naval battle is a house rule.",
    "The source names no winner in the air. It is the side that keeps the greater share of its fighters.",
    "Each enemy fighter left after the fighters' combat intercepts one surviving observer. Any others earn the modifier.",
    "The source gives bombers no bombing roll. They roll as Zeppelins do.",
  ],
  actions: [land, gas, search, blockade, naval, air, bomb, weather],
  turn,
  armyTraits: { stances },
  units: UNIT_KINDS,
  describeArmy,
  deadStayDead: true,
};

export const wwiV1: Ruleset = {
  ...wwi,
  version: 1,
  actions: wwi.actions.map((action) => (action === air ? airV1 : action)),
};
