import { play, reportOf } from "../../../src/engine/play.ts";
import { settingsOf } from "../../../src/engine/ruleset.ts";
import { declareBattle } from "../../../src/reading/input.ts";
import { wwi } from "../../../src/rulesets/wwi/index.ts";
import { resolve } from "../../support/rules.ts";

export const NAMES = { attacker: "Germany", defender: "Britain" };
export const FACES = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];

export const actionOf = (id) => wwi.actions.find((action) => action.id === id);
export const tableOf = (name) => settingsOf(wwi).find(({ key }) => key === `wwi.${name}`);

export function fight(id, options, dice?, settings?) {
  const played = resolve(wwi, id, { ...NAMES, ...options }, { dice, settings });
  const rulings = played.trail.filter(({ basis }) => basis).map(({ text }) => text);
  return { ...played, rulings, report: reportOf(played.battle, played) };
}

/** The outcomes of an action that rolls two d10s, for all hundred pairs in the same order. */
export function everyOutcome(id, options) {
  const battle = declareBattle(wwi, actionOf(id), { ...NAMES, ...options });
  return FACES.flatMap((first) =>
    FACES.map((second) => {
      const faces = [first, second];
      return play(battle, [{ dice: () => faces.shift() }]).outcome;
    }),
  );
}

export const percentWon = (outcomes, side) => outcomes.filter(({ winner }) => winner === side).length;
