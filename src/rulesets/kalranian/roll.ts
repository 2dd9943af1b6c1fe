import { z } from "zod";
import { percentOf } from "../../engine/arithmetic.ts";
import { type Action, defineAction } from "../../engine/ruleset.ts";
import { type BySide, bySide, does, type Force, type Side, troopsOf } from "../../engine/sides.ts";
import { capitalised, cutDecimal } from "../../engine/words.ts";
import { force } from "../../reading/fields.ts";
import { defenderBonus, type Faces, type Lead, leadOf, winningFaces } from "./bonus.ts";

export const roll: Action = defineAction({
  id: "roll",
  description: "A d10 battle, with casualties",
  input: z.object({
    attacker: force("Nation and troops; allies after ;", "Attackers"),
    defender: force("Nation and troops; allies after ;", "Defenders"),
  }),
  settings: [defenderBonus],
  examples: [
    { attacker: "Terra Voltera 63,412,416", defender: "Candensia 41,087,313" },
    { attacker: "Halcyon 500k", defender: "Norvane 400k; Eskar 250,000; Pell 75k" },
  ],
  sides: (forces) => forces,

  resolve(forces, table) {
    const lead = leadOf(bySide((side) => troopsOf(forces[side])));
    table.note(() => describeLead(forces, lead));
    const reading = table.setting(defenderBonus);
    if (lead.larger === "defender" && lead.bonus > 0) {
      table.note(() => `${capitalised(defenderBonus.choices?.[reading] ?? "")} (${reading}).`, "ruling");
    }

    const winsOn = winningFaces(lead, reading);
    const victorOn = (face: number): Side => (within(face, winsOn.attacker) ? "attacker" : "defender");
    const winner = victorOn(table.roll(10, (face) => `${victorOn(face)} wins on ${winsOn[victorOn(face)].join("–")}`));
    const victorLoses = table.roll(50, (face) => `the victor loses ${face}%`);
    const loserLoses = table.roll(100, (face) => `the loser loses ${face}%`);
    if (victorLoses > loserLoses) {
      table.note("The victor lost the greater share, as it does in about one battle in four.", "ruling");
    }

    const losses = bySide((side) =>
      forces[side].map(({ troops }) => percentOf(troops, side === winner ? victorLoses : loserLoses)),
    );
    return { winner, bonus: lead.bonus, losses };
  },

  report: (forces, { winner }) => ({
    verdict: `${does(forces[winner], "wins", "win")}: the ${winner === "attacker" ? "attack succeeds" : "defence holds"}`,
  }),
  result: ({ winner }) => (winner === "attacker" ? "Attacker wins" : "Defender wins"),
});

function within(face: number, [lowest, highest]: Faces): boolean {
  return face >= lowest && face <= highest;
}

function describeLead(forces: BySide<Force>, { larger, bonus, percent }: Lead): string {
  if (percent().equals(0)) return "The sides are even: no bonus";
  const shown = percent().lt("0.1") ? "under 0.1" : cutDecimal(percent(), 1);
  return `${does(forces[larger], "leads", "lead")} by ${shown}%: ${bonus > 0 ? `${bonus}% bonus` : "no bonus below 20%"}`;
}
