import type { Ruleset } from "../../engine/ruleset.ts";
import { roll } from "./roll.ts";

export const plainDice: Ruleset = {
  id: "dice",
  version: 1,
  name: "Dice",
  description: "Ordinary dice, with the same proof",
  noun: "Roll",
  plain: true,
  rulings: [],
  actions: [roll],
};
