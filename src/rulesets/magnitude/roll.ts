import { z } from "zod";
import { Refusal } from "../../engine/refusal.ts";
import { type Action, defineAction } from "../../engine/ruleset.ts";
import type { Choice, Table } from "../../engine/table.ts";
import { commits, muster } from "./campaign.ts";
import { degreesAbove, noteGap, opponents, rawOf, sides, standings } from "./magnitudes.ts";
import { scaleOptions, scaleSections } from "./scales.ts";

const input = z.object({ ...opponents, ...scaleOptions });

export const roll: Action = defineAction({
  id: "roll",
  description: "A d10 per degree; pick one",
  input,
  examples: [{ attacker: "Armada", defender: "Picket", "attacker-magnitude": 3, "defender-magnitude": 1 }],
  sides,

  resolve(input, table) {
    const ap = degreesAbove(input);
    if (ap.attacker === 0) {
      throw new Refusal("Only a higher attacker makes this roll. Use attack instead.", "attacker-magnitude");
    }
    noteGap(ap, table);
    const values = table
      .rollMany(ap.attacker, 10, (faces) => `on 0–9 that reads ${faces.map(rawOf).join(", ")}`)
      .map(rawOf);
    return { value: chosen(values, input, table), ap, suppressed: true };
  },

  report: (input, { value }) => ({
    verdict: `${input.attacker.name} applies ${value}: a hit suppresses ${input.defender.name}`,
    sides: standings(input),
    sections: scaleSections(input),
  }),
  result({ value }) {
    if (value <= 3) return "Value 0–3";
    return value <= 6 ? "Value 4–6" : "Value 7–9";
  },

  muster,
  commits,
});

type RollInput = z.output<typeof input>;

function chosen(values: number[], input: RollInput, table: Table): number {
  const highest = Math.max(...values);
  if (values.length === 1) return highest;
  const options = values.map(
    (value, index): Choice => ({ id: `die-${index + 1}`, label: `Die ${index + 1}: ${value}`, side: "attacker" }),
  );
  const answer = table.choose({
    prompt: "Which die applies to the attack?",
    options,
    default: `die-${values.indexOf(highest) + 1}`,
    report: () => ({
      verdict: `${input.attacker.name} picks a die`,
      sides: standings(input),
      sections: scaleSections(input),
    }),
  });
  return values[options.findIndex(({ id }) => id === answer)] ?? highest;
}
