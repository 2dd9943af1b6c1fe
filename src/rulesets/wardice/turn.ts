import { SIDES, type Side } from "../../engine/sides.ts";
import type { TurnRules } from "../../engine/turn.ts";
import { integer } from "../../reading/fields.ts";
import { corpsOf, DIVISION, drawUpSheet, MAX_ARMS } from "./armed-force.ts";
import { fight } from "./fight.ts";
import { fightInput } from "./input.ts";

const retreatAt = integer("Retreat at this percent of losses", { min: 1, max: 100 }).default(50);

export const turn: TurnRules = {
  sequence: [fight.id],
  choices: { spends: fightInput.shape["attacker-spends"], "retreat-at": retreatAt },
  minTroops: DIVISION,
  maxTroops: () => MAX_ARMS,
  strength(typed, side, setting) {
    const input = fightInput.parse(typed);
    const desk = { setting, note: () => {} };
    const corps = corpsOf({ option: side, force: input[side], level: input[`${side}-level`] }, desk);
    return drawUpSheet(corps, input[`${side}-kind`] ?? "mortal", desk).power;
  },
  answer(question, choices) {
    const { gauges } = question.report();
    const hasHadEnough = (side: Side): boolean => {
      const { had = 1, left = 1 } = gauges?.[side] ?? {};
      return 100 * (had - left) >= had * retreatAt.parse(choices[side]["retreat-at"]);
    };
    const side = SIDES.find(hasHadEnough);
    return side ? `${side}-retreats` : "assault";
  },
};
