import { z } from "zod";
import { type Action, defineAction } from "../../engine/ruleset.ts";
import { capitalised } from "../../engine/words.ts";
import { ACTIVITIES, ACTIVITY_NAMES, bans, type Effects, showShift, weatherLookup } from "./conditions.ts";
import { credit } from "./credit.ts";
import { parties } from "./parties.ts";

export const weather: Action = defineAction({
  id: "weather",
  noun: "Weather",
  description: "Roll the weather",
  input: z.object(parties).partial(),
  settings: [weatherLookup],
  examples: [{ attacker: "Germany", defender: "France" }, {}],
  sides: ({ attacker, defender }) => ({ attacker, defender }),

  resolve(_, table) {
    credit(table, [weatherLookup]);
    let covered = 0;
    const bands = [...table.setting(weatherLookup)].map(([name, { chance, effects }]) => {
      covered += chance;
      return { name, effects, from: covered - chance + 1, to: covered };
    });
    const bandOf = (face: number): (typeof bands)[number] => {
      const band = bands.find(({ to }) => face <= to);
      if (!band) throw new Error("The weather's chances add up to 100");
      return band;
    };
    const { name, effects } = bandOf(
      table.roll(100, (face) => `${bandOf(face).name} on ${bandOf(face).from}–${bandOf(face).to}`),
    );
    return { weather: name, effects: { ...effects } };
  },

  report: (_, { weather, effects }) => ({
    verdict: `${capitalised(weather)}: ${bans(effects)}`,
    sections: [{ title: "What it allows", lines: allowances(effects) }],
  }),
  result: ({ weather }) => capitalised(weather),
});

function allowances(effects: Effects): string[] {
  return ACTIVITIES.map((activity) => {
    const shift = effects[activity];
    const name = capitalised(ACTIVITY_NAMES[activity]);
    if (shift === null) return `${name}: forbidden`;
    return `${name}: ${shift === 0 ? "allowed" : showShift(activity, shift)}`;
  });
}
