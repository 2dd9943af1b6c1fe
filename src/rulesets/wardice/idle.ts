import type { Idle } from "../../engine/ruleset.ts";
import type { SettingReader } from "../../engine/settings.ts";
import { type Force, SIDES } from "../../engine/sides.ts";
import { corpsOf, drawUpSheet } from "./armed-force.ts";
import type { FightInput } from "./input.ts";

export function idleInFight(input: FightInput, setting: SettingReader): Idle {
  const { quick, decide } = input;
  const unheard = { setting, note: () => {} };
  const idle: Idle = quick && input["safe-retreat"] ? { "safe-retreat": "nobody retreats from a quick fight" } : {};
  for (const side of SIDES) {
    const [force, level, kind = "mortal"] = [input[side], input[`${side}-level`], input[`${side}-kind`]];
    const sheet = drawUpSheet(corpsOf({ option: side, force, level }, unheard), kind, unheard);
    // Besides HP, a kind only adds to a lone division's power.
    if (quick && kind !== "mortal" && (sheet.divisions > 1 || decide !== "damage")) {
      idle[`${side}-kind`] = "a quick fight has no HP";
    }
    if (input[`${side}-spends`] === "rate" && sheet.attackRate === 1) {
      idle[`${side}-spends`] = "Attack Rate is 1 below level 10";
    }
    Object.assign(idle, idleLevel(`${side}-level`, level, force));
  }
  return idle;
}

export function idleLevel(option: string, level: number | undefined, force: Force): Idle {
  const isOverruled = level !== undefined && force.every(({ notes = [] }) => notes.length > 0);
  return isOverruled ? { [option]: "each part has its own in brackets" } : {};
}
