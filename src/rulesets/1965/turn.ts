import type { TurnRules } from "../../engine/turn.ts";
import { armyOf, scoreOf } from "./army.ts";
import { engage } from "./engage.ts";
import { engageInput } from "./input.ts";
import { listingOf, tiersSetting } from "./tiers.ts";

const MIDDLE_TIER = "3";

export const turn: TurnRules = {
  sequence: [engage.id],
  steps: 3,
  startingTraits: (name, setting): Record<string, string> =>
    listingOf(name, setting(tiersSetting)) ? {} : { tier: MIDDLE_TIER },
  reserved: ["attacker-fatigue", "defender-fatigue"],
  terms(_, typed, { landing }) {
    const { terrain = [], fortification, ...input } = engageInput.parse(typed);
    const ground = landing && !terrain.includes("landing") ? [...terrain, "landing"] : terrain;
    return {
      ...input,
      terrain: ground.length > 0 ? ground : undefined,
      fortification,
      // An army that has left its works may still have their capacity on file.
      "fort-capacity": fortification && input["fort-capacity"],
    };
  },
  strength: (input, side, setting) =>
    scoreOf(armyOf(engageInput.parse(input), side, { setting, note: () => {} })).valueOf(),
  takesLand: ({ verdict }) => verdict !== "attacker-marginal",
};
