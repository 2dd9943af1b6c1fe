import type { Ruleset } from "../../engine/ruleset.ts";
import { describeArmy, traits, works } from "./campaign.ts";
import { engage } from "./engage.ts";
import { usualSpelling } from "./names.ts";
import { shortName } from "./official-names.ts";
import { turn } from "./turn.ts";

export const nineteen65: Ruleset = {
  id: "1965",
  version: 1,
  name: "1965",
  description: "Tiers, terrain and morale",
  rulings: [
    "The ratio is attacker ÷ defender. The source divides the other way, which would make every bunker help the attacker.",
    "The source puts Bulgaria in tiers 2 and 3. It is 2.",
    "An unlisted nation is asked for its tier, and Korea, Germany, Vietnam and Congo are asked which.",
    "All morale factors that apply are multiplied. Those that contradict each other are refused.",
    "The source promises a penalty for constant fighting and gives none. It is 0.9 an engagement, as a house rule.",
    "The source gives casualties only in words. The figures come from a house table that a server can replace or turn off.",
    "In a campaign, an engagement tires a side only if the enemy had a tenth of its men, and a homes motive on file counts only in defence.",
    "Strikes and limits on movement are left to the moderators.",
  ],
  actions: [engage],
  traits,
  armyTraits: { works },
  describeArmy,
  turn,
  identity: (name) => usualSpelling(shortName(name)),
};
