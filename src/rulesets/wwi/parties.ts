import type { BySide, Party, Side } from "../../engine/sides.ts";
import { capitalised } from "../../engine/words.ts";
import { party } from "../../reading/fields.ts";

/** The options with which every action but `land` names its sides. */
export const parties = {
  attacker: party("The attacker's name", "Germany"),
  defender: party("The defender's name", "Britain"),
};

export function sides({ attacker, defender }: BySide<Party>): BySide<Party> {
  return { attacker, defender };
}

export function whoWins(winner: Side | null): string {
  return winner ? `${capitalised(winner)} wins` : "Draw";
}
