import type { Ruleset } from "../../engine/ruleset.ts";
import { armyTraits, describeArmy, traits } from "./campaign.ts";
import { fight, fightV1 } from "./fight.ts";
import { sheet } from "./sheet.ts";
import { turn } from "./turn.ts";

export const wardice: Ruleset = {
  id: "wardice",
  version: 2,
  name: "War Dice",
  description: "Dice pools, levels and HP",
  rulings: [
    "HP is (level × 10 + 200) × divisions for mortals. The source omits the brackets that its own examples need.",
    "A legion's d10 joins its ten d6s by default. If it replaced them, 1,000 arms would almost never beat 900.",
    "The source gives a battalion both 100 and 50 levels. It is 100 by default.",
    "The source names Hit Bonus, Attack Rate, leadership and initiative but never uses them. Their effects are house rules.",
    "A force that loses its last HP while retreating is crushed.",
    "The bot counts the survivors and the players say who they are. Allies share losses in proportion, as a house rule.",
    "A contingent with a level of its own brings its own power and HP. The force's level is then power ÷ divisions.",
    "Dice do not shrink during a fight. As a house rule, it is called off after 1,000 assaults or 3,000,000 dice.",
  ],
  actions: [fight, sheet],
  traits,
  armyTraits,
  describeArmy,
  turn,
};

export const wardiceV1: Ruleset = { ...wardice, version: 1, actions: [fightV1, sheet] };
