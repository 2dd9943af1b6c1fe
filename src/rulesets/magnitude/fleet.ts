import { z } from "zod";
import { type Action, defineAction } from "../../engine/ruleset.ts";
import { drawn, given, integer, party } from "../../reading/fields.ts";
import { scaleOptions, scaleSections } from "./scales.ts";

export const fleet: Action = defineAction({
  id: "fleet",
  noun: "Fleet",
  description: "Divide a fleet that was hit",
  input: z.object({
    fleet: party("The fleet's name", "Armada"),
    hp: drawn(integer("Its HP before the hit", { min: 1, max: 3 })),
    ...scaleOptions,
  }),
  examples: [{ fleet: "Armada", hp: 3, scale: "system-invasion" }],
  sides: ({ fleet }) => ({ defender: fleet }),

  resolve(input, table) {
    const hp = given(input, "hp");
    table.note(hp === 1 ? "A fleet with 1 HP dies when hit" : "A hit splits 1 HP off as a fleet of its own");
    return { pieces: hp === 1 ? [] : [hp - 1, 1] };
  },

  report: (input, { pieces }) => ({
    verdict: `${input.fleet.name} ${pieces.length > 0 ? `divides into ${pieces.join(" HP and ")} HP` : "is destroyed"}`,
    sides: {
      defender: [`${input.hp} HP before the hit`, ...(pieces.length > 0 ? ["Cannot rejoin in this scenario"] : [])],
    },
    sections: scaleSections(input),
  }),
  result: ({ pieces }) => (pieces.length > 0 ? "Fleet divides" : "Fleet is destroyed"),

  muster: (typed, { defender: [fleet] }) => ({
    input: { ...typed, hp: typed.hp ?? ((fleet?.isArmy && fleet.free.units.hp) || undefined) },
    notes: [],
  }),
  commits: ({ hp = 0 }, outcome) => ({
    defender: [
      {
        brings: { hp },
        loses: { hp: outcome?.pieces.length === 0 ? 1 : 0 },
        splits: outcome?.pieces.slice(1).map((piece) => ({ hp: piece })) ?? [],
      },
    ],
  }),
});
