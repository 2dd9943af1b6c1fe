import type { Idle } from "../../engine/ruleset.ts";
import type { SettingReader } from "../../engine/settings.ts";
import { SIDES } from "../../engine/sides.ts";
import { fatigueSetting, sortNotes } from "./army.ts";
import type { EngageInput } from "./input.ts";

export function idleOptions(input: EngageInput, setting: SettingReader): Idle {
  const idle: Idle = {};
  for (const side of SIDES) {
    if (input[`${side}-morale`] && input[side].every((nation) => sortNotes(nation).morale.length > 0)) {
      idle[`${side}-morale`] = "each nation has its own in brackets";
    }
    if (input[`${side}-fatigue`] && setting(fatigueSetting).equals(1)) {
      idle[`${side}-fatigue`] = "this server has fatigue turned off";
    }
  }
  return idle;
}
