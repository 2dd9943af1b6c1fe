import type { Report } from "../../engine/table.ts";
import { pick } from "../../reading/fields.ts";

const DURATIONS = {
  campaign: "1st of 5 in length and importance",
  engagement: "2nd of 5 in length and importance",
  scenario: "3rd of 5 in length and importance",
  battle: "4th of 5 in length and importance",
  duel: "5th of 5 in length and importance",
};

const SCALES = {
  "system-invasion": "Planets, fleets and invasion forces are units. Planets defend strongly but attack only in melee.",
  "system-wide": "Each side learns where the other's units were one round late.",
  "space-melee": "All units are always revealed.",
  "planetary-invasion": "This scale has no rules of its own.",
};

export const scaleOptions = {
  duration: pick("From campaign to duel", DURATIONS).optional(),
  scale: pick("Adds that scale's rules", SCALES).optional(),
};

interface Scene {
  duration?: keyof typeof DURATIONS;
  scale?: keyof typeof SCALES;
}

export function scaleSections({ duration, scale }: Scene): NonNullable<Report["sections"]> {
  return [
    ...(duration ? [{ title: `Duration: ${duration}`, lines: [`${DURATIONS[duration]}. It changes no roll.`] }] : []),
    ...(scale ? [{ title: `Scale: ${scale}`, lines: [SCALES[scale]] }] : []),
  ];
}
