import Fraction from "fraction.js";
import type { Setting } from "../../engine/settings.ts";
import { type BySide, enemyOf, type Side } from "../../engine/sides.ts";
import { choiceSetting } from "../../reading/choice-setting.ts";

export const FULL_BONUS = 60;
const BONUSES = [FULL_BONUS, 40, 20] as const;

export type Bonus = 0 | (typeof BONUSES)[number];
export type BonusRuling = "mirror" | "shifted" | "printed";

export const defenderBonus: Setting<BonusRuling> = choiceSetting({
  key: "kalranian.defender-bonus",
  description: "How a larger defender's bonus works",
  default: "mirror",
  choices: {
    mirror: "a larger defender wins on 1–6, 1–7 or 1–8, mirroring the attacker",
    shifted: "against a larger defender the attacker needs 6, 7 or 8",
    printed: "a larger defender wins on 6–10, 7–10 or 8–10, as the source prints it",
  },
});

/** The lowest and highest winning face of the d10. */
export type Faces = readonly [number, number];

// biome-ignore format: laid out as the rulebook's table
const ATTACKER_WINS_ON: Record<"attacker" | BonusRuling, Record<Bonus, Faces>> = {
  // The attacker is larger.
  attacker: { 0: [6, 10], 20: [5, 10], 40: [4, 10], 60: [3, 10] },
  // The defender is larger.
  mirror:   { 0: [6, 10], 20: [7, 10], 40: [8, 10], 60: [9, 10] },
  shifted:  { 0: [6, 10], 20: [6, 10], 40: [7, 10], 60: [8, 10] },
  printed:  { 0: [6, 10], 20: [1, 5],  40: [1, 6],  60: [1, 7] },
};

export interface Lead {
  larger: Side;
  bonus: Bonus;
  /** Exact, and measured against the smaller side. */
  percent(): Fraction;
}

export function leadOf(troops: BySide<number>): Lead {
  const larger = troops.attacker >= troops.defender ? "attacker" : "defender";
  const smaller = troops[enemyOf(larger)];
  const surplus = troops[larger] - smaller;
  return {
    larger,
    bonus: BONUSES.find((bonus) => surplus * 100 >= smaller * bonus) ?? 0,
    percent: () => new Fraction(surplus * 100, smaller),
  };
}

export function winningFaces({ larger, bonus }: Lead, reading: BonusRuling): BySide<Faces> {
  const attacker = ATTACKER_WINS_ON[larger === "attacker" ? "attacker" : reading][bonus];
  return { attacker, defender: attacker[0] === 1 ? [attacker[1] + 1, 10] : [1, attacker[0] - 1] };
}
