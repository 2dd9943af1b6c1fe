import { z } from "zod";
import { type Action, defineAction } from "../../engine/ruleset.ts";
import { ahead, type BySide, bySide, enemyOf, type Party, type Side } from "../../engine/sides.ts";
import type { Report, Table } from "../../engine/table.ts";
import { capitalised, counted } from "../../engine/words.ts";
import { integer } from "../../reading/fields.ts";
import { allow, weatherLookup, weatherOption, weatherShift } from "./conditions.ts";
import { credit } from "./credit.ts";
import { parties, sides } from "./parties.ts";

const SEARCH_CHANCE = 25;
const BLOCKADE_CHANCE = 80;

type Contact =
  | { encounter: true; advantage: Side | null; light: "day" | "night" }
  | { encounter: false; advantage: null; light: null };

type Fleets = BySide<Party> & { weather?: string };

const NO_CONTACT: Contact = { encounter: false, advantage: null, light: null };

export const search: Action = defineAction({
  id: "search",
  noun: "Search",
  description: "See whether two fleets meet",
  input: z.object({
    ...parties,
    weeks: integer("Weeks in the same sea", { min: 1, max: 52 }).default(1),
    weather: weatherOption,
  }),
  settings: [weatherLookup],
  examples: [{ attacker: "Germany", defender: "Britain", weeks: 4 }],
  sides,

  resolve({ weeks, weather }, table): Contact & { week: number | null } {
    const chance = chanceIn(weather, SEARCH_CHANCE, table);
    for (let week = 1; week <= weeks; week++) {
      if (meets(chance, table, week)) return { ...contact(table), week };
    }
    return { ...NO_CONTACT, week: null };
  },

  report: (fleets, outcome) =>
    outcome.encounter
      ? battleFollows(`The fleets meet in week ${outcome.week}`, fleets, outcome)
      : { verdict: `No contact in ${counted(fleets.weeks, "week")}` },
  result: (outcome) => result(outcome),
});

export const blockade: Action = defineAction({
  id: "blockade",
  noun: "Blockade",
  description: "The attacker runs a blockade",
  input: z.object({ ...parties, weather: weatherOption }),
  settings: [weatherLookup],
  examples: [{ attacker: "Germany", defender: "Britain" }],
  sides,

  resolve: ({ weather }, table) =>
    meets(chanceIn(weather, BLOCKADE_CHANCE, table), table) ? contact(table) : NO_CONTACT,

  report: (fleets, outcome) =>
    outcome.encounter
      ? battleFollows("Battle at the blockade", fleets, outcome)
      : { verdict: `${fleets.attacker.name} slips through the blockade` },
  result,
});

function chanceIn(weather: string | undefined, usual: number, table: Table): number {
  // Contact leads on to a battle, so the weather must allow that too.
  allow("naval", weather, table);
  credit(table, [weather !== undefined && weatherLookup]);
  return Math.min(Math.max(usual + weatherShift("search", weather, table), 0), 100);
}

function meets(chance: number, table: Table, week?: number): boolean {
  const reads = (face: number): string =>
    `${week ? `week ${week}: ` : ""}${face <= chance ? "contact on" : "needed"} ${chance} or less`;
  return table.roll(100, reads) <= chance;
}

function contact(table: Table): Contact {
  const higher = higherSearch(table);
  table.note("Each side searches with a d100, again on a tie.", "ruling");
  const holderOn = (face: number): { advantage: Side | null; reads: string } => {
    if (face <= 3) return { advantage: higher, reads: "1–3 favours the higher search" };
    if (face <= 5) return { advantage: enemyOf(higher), reads: "4–5 favours the lower search" };
    return { advantage: null, reads: "6 favours neither" };
  };
  const { advantage } = holderOn(table.roll(6, (face) => holderOn(face).reads));
  const night = table.roll(6, (face) => (face === 6 ? "night on 6" : "day on 1–5")) === 6;
  return { encounter: true, advantage, light: night ? "night" : "day" };
}

function higherSearch(table: Table): Side {
  const searches = bySide((side) => table.roll(100, () => `the ${side}'s search`));
  return ahead(searches.attacker - searches.defender) ?? higherSearch(table);
}

function battleFollows(meeting: string, fleets: Fleets, { advantage, light }: Contact): Report {
  const { attacker, defender, weather } = fleets;
  return {
    verdict: `${meeting}, by ${light}: ${advantage ? `${fleets[advantage].name} has the advantage` : "a grand melee"}`,
    next: {
      action: "naval",
      label: "Fight the naval battle",
      options: { attacker, defender, light, ...(advantage && { advantage }), ...(weather && { weather }) },
    },
  };
}

function result({ encounter, advantage }: Contact): string {
  if (!encounter) return "No contact";
  return advantage ? `${capitalised(advantage)} has the advantage` : "Grand melee";
}
