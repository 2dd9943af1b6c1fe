import type { Ruleset } from "../../engine/ruleset.ts";
import { attack, choices } from "./attack.ts";
import { armyTraits, units } from "./campaign.ts";
import { fleet } from "./fleet.ts";
import { roll } from "./roll.ts";

export const magnitude: Ruleset = {
  id: "magnitude",
  version: 1,
  name: "Magnitudes",
  description: "Fights between unequal forces",
  rulings: [
    "The source defines neither damage nor AP, OP, armor or suppression. The bot states the effects, and the moderator applies them.",
    "The source gives two rival mechanics for a higher attacker, so each is its own action: roll and attack.",
    "A d10 reads 0–9: a face of 10 is 0.",
    "The defender may put its defence on the normal attack, so it is asked before any die is rolled.",
    "The normal attack hits on a raw roll under the weapon's degree. That house reading explains why a 10° attack always hits.",
    "Attacking upward costs a d10 for each degree, or one d10 in all with the setting magnitude.penalty.",
  ],
  actions: [roll, attack, fleet],
  armyTraits,
  units,
  turn: { sequence: [roll.id, attack.id, fleet.id], ground: null, choices },
};
