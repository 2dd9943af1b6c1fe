import { z } from "zod";
import { type Action, defineAction, type Idle } from "../../engine/ruleset.ts";
import { enemyOf, type Side } from "../../engine/sides.ts";
import type { Table } from "../../engine/table.ts";
import { allow, weatherLookup, weatherOption } from "./conditions.ts";
import { credit } from "./credit.ts";
import { parties, sides } from "./parties.ts";

type Affected = "enemy" | "both" | "user";

const WIND: Record<Affected, { faces: string; hits: string }> = {
  enemy: { faces: "1–3", hits: "the enemy" },
  both: { faces: "4–5", hits: "both sides" },
  user: { faces: "6", hits: "its own side" },
};

export function releaseGas(user: Side, table: Table): Affected {
  const victims = { enemy: enemyOf(user), both: "both sides", user };
  const reads = (affected: Affected): string => `${victims[affected]} gassed on ${WIND[affected].faces}`;
  return affectedOn(table.roll(6, (face) => reads(affectedOn(face))));
}

function affectedOn(face: number): Affected {
  if (face <= 3) return "enemy";
  return face <= 5 ? "both" : "user";
}

export const gas: Action = defineAction({
  id: "gas",
  noun: "Gas attack",
  description: "See whom a gas attack hits",
  input: z.object({ ...parties, weather: weatherOption }),
  settings: [weatherLookup],
  examples: [{ attacker: "Germany", defender: "France" }],
  sides,

  resolve({ weather }, table) {
    allow("gas", weather, table);
    credit(table, [weather !== undefined && weatherLookup]);
    return { affected: releaseGas("attacker", table) };
  },

  report: ({ attacker, defender }, { affected }) => ({
    verdict: {
      enemy: `The gas hits ${defender.name}`,
      both: "The gas hits both sides",
      user: `The gas blows back on ${attacker.name}`,
    }[affected],
  }),
  idle: ({ weather }): Idle => (weather ? { weather: "it allows gas, and does not steer it" } : {}),
  result: ({ affected }) => `Gas hits ${WIND[affected].hits}`,
});
