import { z } from "zod";
import { count, decimal, force, integer, listOf, pick } from "../../reading/fields.ts";
import { FORTIFICATION, meaningsOf, TERRAIN } from "./factors.ts";
import { moraleField } from "./morale.ts";
import { suggestNations } from "./tiers.ts";

export const MAX_FATIGUE = 50;

const forces = {
  notes: true,
  nations: suggestNations,
  example: "Israel 10,000; Iraq 8,000 [tier 4, popular]",
} as const;

// Morale and fatigue have no default, so that the campaign can tell what was typed.
const morale = moraleField("Government and motive").optional();
const fatigue = integer("Earlier engagements", { min: 0, max: MAX_FATIGUE }).optional();
const factor = decimal("Any other multiplier", { min: 0.01, max: 100 }).optional();

export const engageInput = z.object({
  attacker: force("Nation and men; allies after ;", "Attackers", forces),
  defender: force("Nation and men; allies after ;", "Defenders", forces),
  terrain: listOf("All ground that applies", meaningsOf(TERRAIN), "jungle, river").optional(),
  fortification: pick("The defender's works", meaningsOf(FORTIFICATION)).optional(),
  "fort-capacity": count("Men the works can hold").optional(),
  "attacker-morale": morale,
  "defender-morale": morale,
  "attacker-fatigue": fatigue,
  "defender-fatigue": fatigue,
  "attacker-factor": factor,
  "defender-factor": factor,
});

export type EngageInput = z.output<typeof engageInput>;
