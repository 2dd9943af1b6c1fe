import { Refusal } from "../../engine/refusal.ts";
import type { Ruleset } from "../../engine/ruleset.ts";
import type { Setting } from "../../engine/settings.ts";
import { quoted } from "../../engine/words.ts";

const HOUR = 3_600_000;

const peaceHours: Setting<number> = {
  key: "kalranian.peace-hours",
  description: "Real hours of unbroken peace before losses may be replenished",
  default: "48",
  read(text) {
    if (/^\d{1,4}$/.test(text.trim())) return Number(text);
    throw new Refusal(`${peaceHours.key} cannot be ${quoted(text)}. It is whole hours from 0 to 9999, such as 48.`);
  },
  tidy: (text) => String(peaceHours.read(text)),
};

export const replenish: Ruleset["replenish"] = {
  settings: [peaceHours],
  from({ atWar, since }, setting) {
    if (atWar) return Number.POSITIVE_INFINITY;
    return since === null ? 0 : since + setting(peaceHours) * HOUR;
  },
};
