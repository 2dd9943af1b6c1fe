import type { Ruleset } from "../../engine/ruleset.ts";
import { readNotice } from "../../reading/notice/index.ts";
import { FULL_BONUS } from "./bonus.ts";
import { wrongClaims } from "./claims.ts";
import { replenish } from "./replenish.ts";
import { roll } from "./roll.ts";

export const kalranian: Ruleset = {
  id: "kalranian",
  version: 1,
  name: "Kalranian",
  description: "A d10 with a bonus for numbers",
  rulings: [
    "The lead is measured against the smaller side and rounds down to a band. Exactly 20% counts, and a claimed lead is never trusted.",
    "As printed, a larger defender's bonus is a penalty. By default it mirrors the attacker's instead.",
    "Allies add their troops and share their side's casualty die. Each loses that percent, rounded half up.",
    "The victor loses the greater share in about a quarter of battles. That is the rule.",
    "Moderators may roll their own battles, and the card says that they took part.",
  ],
  actions: [roll],
  notices: { action: roll, read: (notice, context) => readNotice(notice, roll, context, wrongClaims) },
  replenish,
  // Losses are a percent of what is devoted, so troops beyond the full bonus would only be more to lose.
  turn: { sequence: [roll.id], maxTroops: (enemies) => Math.ceil((enemies * (100 + FULL_BONUS)) / 100) },
};
