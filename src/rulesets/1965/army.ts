import Fraction from "fraction.js";
import { Refusal } from "../../engine/refusal.ts";
import type { Setting } from "../../engine/settings.ts";
import { type Contingent, type Party, SIDES, type Side, troopsOf } from "../../engine/sides.ts";
import type { Table } from "../../engine/table.ts";
import { grouped, quoted } from "../../engine/words.ts";
import { isServersOwn } from "../../reading/sheets/lookup.ts";
import { type Factor, FORTIFICATION, factorOf, MORALE, product, TERRAIN } from "./factors.ts";
import type { EngageInput } from "./input.ts";
import { type Morale, parseMorale } from "./morale.ts";
import {
  identityOf,
  listedName,
  listingOf,
  TIER_RANGE,
  type Tiers,
  tierFactor,
  tiersSetting,
  unlisted,
} from "./tiers.ts";

export const fatigueSetting: Setting<Fraction> = {
  key: "1965.fatigue",
  description: "The multiplier for each earlier engagement; 1 turns fatigue off",
  default: "0.9",
  read(text) {
    const plain = text.trim().replace(",", ".");
    const times = /^([01]|[01]?\.\d{1,3})$/.test(plain) ? new Fraction(plain) : undefined;
    if (times?.gt(0) && times.lte(1)) return times;
    throw new Refusal(
      `${fatigueSetting.key} cannot be ${quoted(text)}. It is above 0 and at most 1, to three decimal places, such as 0.9.`,
    );
  },
  tidy: (text) => fatigueSetting.read(text).toString(),
};

/** One nation's men with their tier and morale. */
export interface Unit {
  name: string;
  troops: number;
  factors: Factor[];
}

/** `fortification` is set when it is among the `factors`, which multiply the sum of the units. */
export interface Army {
  units: Unit[];
  factors: Factor[];
  fortification?: Factor;
}

/** A score is worked out with no dice. */
type Desk = Pick<Table, "note" | "setting">;

export function armyOf(input: EngageInput, side: Side, table: Desk): Army {
  const units = input[side].map((contingent) => {
    try {
      return unitOf(contingent, input[`${side}-morale`] ?? [], table);
    } catch (error) {
      throw error instanceof Refusal ? new Refusal(error.message, side) : error;
    }
  });
  if (side === "attacker") return { units, factors: ownFactors(input, side, table) };
  const terrain = (input.terrain ?? []).map((word) => factorOf(TERRAIN, word));
  const fortification = fortificationOf(input, table);
  const factors = [...terrain, ...(fortification ? [fortification] : []), ...ownFactors(input, side, table)];
  return { units, factors, fortification };
}

export function scoreOfUnit({ troops, factors }: Unit): Fraction {
  return product(factors).mul(troops);
}

export function scoreOfUnits(units: readonly Unit[]): Fraction {
  return units.reduce((score, unit) => score.add(scoreOfUnit(unit)), new Fraction(0));
}

export function scoreOf({ units, factors }: Army): Fraction {
  return scoreOfUnits(units).mul(product(factors));
}

/** The engine refuses a repeated name, but only this game knows that "USA" is "United States". */
export function refuseDoubles(input: EngageInput, tiers: Tiers): void {
  const seen = new Map<string, Party & { side: Side }>();
  for (const side of SIDES) {
    for (const contingent of input[side]) {
      const { name, army } = contingent;
      // With a tier of its own, a "Kingdom of Greece" may be Greece's enemy.
      const identity = identityOf(sortNotes(contingent).tiers.length > 0 ? name : listedName(name, tiers), tiers);
      const earlier = seen.get(identity);
      // Several armies of one nation may fight side by side.
      if (earlier && !(earlier.side === side && (army || earlier.army))) {
        const fault = earlier.side === side ? "named twice. Give it one count" : "on both sides";
        throw new Refusal(`${quoted(earlier.name)} and ${quoted(name)} are one nation, and it is ${fault}.`, side);
      }
      seen.set(identity, { name, army, side });
    }
  }
}

/** Bracket notes, parted into those that give a tier and the rest, which give morale. */
export function sortNotes({ notes = [] }: Contingent): { tiers: string[]; morale: string[] } {
  const isTier = (note: string): boolean => /^(tier|t? ?\d)/i.test(note);
  return { tiers: notes.filter(isTier), morale: notes.filter((note) => !isTier(note)) };
}

function unitOf(contingent: Contingent, sideMorale: readonly Morale[], table: Desk): Unit {
  const notes = sortNotes(contingent);
  const tier = notes.tiers.length > 0 ? parseTier(notes.tiers) : listedTier(contingent, table);
  const morale = notes.morale.length > 0 ? parseMorale(notes.morale) : sideMorale;
  const factors = [tierFactor(tier), ...morale.map((word) => factorOf(MORALE, word))];
  return { name: contingent.army?.name ?? contingent.name, troops: contingent.troops, factors };
}

function parseTier([note = "", second]: readonly string[]): number {
  if (second) throw new Refusal(`${quoted(note)} and ${quoted(second)} both give a tier. Keep one of them.`);
  const tier = Number(/^t(?:ier)?[ :=-]*(\d)$/i.exec(note)?.[1]);
  if (tier >= TIER_RANGE.min && tier <= TIER_RANGE.max) return tier;
  throw new Refusal(`${quoted(note)} is not a tier. Write one from [tier 1], the best, to [tier 5].`);
}

function listedTier(contingent: Contingent, table: Desk): number {
  const tiers = table.setting(tiersSetting);
  const listing = listingOf(listedName(contingent.name, tiers), tiers);
  if (!listing) throw unlisted(contingent, tiers);
  if (isServersOwn(table, tiersSetting)) table.note("Tiers are from this server's own table.", "house");
  else if (listing.nation === "Bulgaria") table.note("The source puts Bulgaria in tiers 2 and 3. It is 2.", "ruling");
  return listing.tier;
}

function fortificationOf(input: EngageInput, table: Desk): Factor | undefined {
  const { fortification, "fort-capacity": capacity, defender } = input;
  if (!fortification) {
    if (capacity === undefined) return undefined;
    throw new Refusal("A capacity needs a fortification. Choose one, or leave the capacity out.", "fort-capacity");
  }
  const men = troopsOf(defender);
  if (capacity === undefined || men <= capacity) return factorOf(FORTIFICATION, fortification);
  table.note(() => `No fortification: it holds ${grouped(capacity)} of the ${grouped(men)} defenders`);
  return undefined;
}

function ownFactors(input: EngageInput, side: Side, table: Desk): Factor[] {
  const factor = input[`${side}-factor`] ?? 1;
  const engagements = input[`${side}-fatigue`] ?? 0;
  const factors = factor === 1 ? [] : [{ name: "moderator's factor", times: new Fraction(String(factor)) }];
  if (engagements === 0) return factors;
  const each = table.setting(fatigueSetting);
  table.note(() => `Each earlier engagement multiplies by ${each}. The source gives no figure.`, "house");
  return [...factors, { name: `fatigue ${engagements}`, times: each.pow(engagements) }];
}
