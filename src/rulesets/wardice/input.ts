import { z } from "zod";
import { SIDES } from "../../engine/sides.ts";
import { flag, force, integer, oneOf } from "../../reading/fields.ts";
import { KINDS, levelField } from "./armed-force.ts";
import { DECIDERS } from "./assault.ts";

// No default, so that the campaign can tell a typed kind from a missing one.
const kind = oneOf("Mortal unless you say", KINDS).optional();
const level = levelField("Instead of level by size").optional();
const spends = oneOf("Hit Bonus or Attack Rate", ["hit", "rate"]).default("hit");
const leadership = integer("Added to every roll", { min: -20, max: 20 }).default(0);

export const fightInput = z.object({
  attacker: force("Name and arms; allies after ;", "Attackers", { notes: true, example: "Iron Host 2,500; Pell 300" }),
  defender: force("Name and arms; allies after ;", "Defenders", {
    notes: true,
    example: "Guard 200 [level 30]; Levy 600",
  }),
  "attacker-kind": kind,
  "defender-kind": kind,
  "attacker-level": level,
  "defender-level": level,
  "attacker-spends": spends,
  "defender-spends": spends,
  "attacker-leadership": leadership,
  "defender-leadership": leadership,
  decide: oneOf("What wins an assault", DECIDERS).default("damage"),
  initiative: oneOf("Who wins ties", SIDES).optional(),
  "safe-retreat": oneOf("Who retreats unharmed", [...SIDES, "both"]).optional(),
  quick: flag("One assault, no losses").default(false),
});

export type FightInput = z.output<typeof fightInput>;
