import type { Ruleset } from "../../engine/ruleset.ts";
import { roll, rollV2 } from "./roll.ts";
import { rollV1 } from "./roll-v1.ts";

export const plainDice: Ruleset = {
  id: "dice",
  version: 3,
  name: "Dice",
  description: "Ordinary dice, with the same proof",
  noun: "Roll",
  plain: true,
  rulings: [],
  actions: [roll],
};

export const plainDiceV2: Ruleset = { ...plainDice, version: 2, actions: [rollV2] };
export const plainDiceV1: Ruleset = { ...plainDice, version: 1, actions: [rollV1] };
