import Fraction from "fraction.js";
import { Refusal } from "../../engine/refusal.ts";
import type { Setting, SettingReader } from "../../engine/settings.ts";
import type { Contingent } from "../../engine/sides.ts";
import { capitalised, grouped, listed, quoted } from "../../engine/words.ts";
import type { Suggestion } from "../../reading/fields.ts";
import { nearest } from "../../reading/names.ts";
import { readWhole } from "../../reading/sheets/cells.ts";
import { lookupSetting } from "../../reading/sheets/lookup.ts";
import { badCell, readSheet, refuseRepeats } from "../../reading/sheets/sheet.ts";
import type { Factor } from "./factors.ts";
import { halvesOf, namesOf, spelling, usualSpelling } from "./names.ts";
import { shortName } from "./official-names.ts";
import { TIERS_CSV } from "./tiers-csv.ts";

const MULTIPLIERS = ["6", "4", "2.5", "1.5", "1"];

export const TIER_RANGE = { min: 1, max: MULTIPLIERS.length };

interface Listing {
  nation: string;
  tier: number;
}

/** By `spelling`. */
export type Tiers = ReadonlyMap<string, Listing>;

export const tiersSetting: Setting<Tiers> = lookupSetting<Tiers>({
  key: "1965.tiers",
  description: "Each nation's tier, from 1 (best) to 5",
  csv: TIERS_CSV,
  read(text) {
    const { rows } = readSheet(text, ["nation", "tier"]);
    const names = rows.map((row) => row.cell("nation"));
    const blank = names.find((name) => name.text === "");
    if (blank) throw badCell(blank, "Name the nation, or remove the row.");
    refuseRepeats(names, (name) => spelling(name.text));
    const listings = rows.map((row) => ({
      nation: row.cell("nation").text,
      tier: readWhole(row.cell("tier"), TIER_RANGE),
    }));
    return new Map(listings.map((listing) => [spelling(listing.nation), listing]));
  },
  write: (tiers) => [["nation", "tier"], ...[...tiers.values()].map(({ nation, tier }) => [nation, tier])],
});

export function tierFactor(tier: number): Factor {
  return { name: `tier ${tier}`, times: new Fraction(MULTIPLIERS[tier - 1] ?? 0) };
}

/** The table's own entry for a name comes before any of that nation's other names. */
export function listingOf(name: string, tiers: Tiers): Listing | undefined {
  const listedAs = (candidate: string): Listing | undefined => tiers.get(spelling(candidate));
  return listedAs(name) ?? namesOf(name).map(listedAs).find(Boolean);
}

/** An official name stands for the usual one, unless the table lists it too. */
export function listedName(name: string, tiers: Tiers): string {
  return listingOf(name, tiers) ? name : shortName(name);
}

/** Equal for two names of one nation. */
export function identityOf(name: string, tiers: Tiers): string {
  const listing = listingOf(name, tiers);
  return listing ? spelling(listing.nation) : usualSpelling(name);
}

export function unlisted({ name, troops }: Contingent, tiers: Tiers): Refusal {
  const halves = halvesOf(shortName(name)).flatMap((half) => listingOf(half, tiers)?.nation ?? []);
  if (halves.length > 0)
    return new Refusal(`Which ${capitalised(shortName(name))}? Write ${listed(halves.map(quoted), "or")}.`);
  const known = new Set([...tiers.values()].flatMap(({ nation }) => [nation, ...namesOf(nation)]));
  const near = nearest(name, [...known]);
  const guess = near.length > 0 ? `Did you mean ${listed(near.map(quoted), "or")}? If not, give` : "Give";
  return new Refusal(
    `${quoted(name)} has no listed tier. ${guess} its tier, from 1 (best) to 5: ${name} ${grouped(troops)} [tier 4].`,
  );
}

/** The listed nations, then their other names. */
export function suggestNations(setting: SettingReader): Suggestion[] {
  const tiers = setting(tiersSetting);
  const listings = [...tiers.values()];
  const describe = (tier: number): string => `tier ${tier}, ×${MULTIPLIERS[tier - 1]}`;
  const otherNames = listings.flatMap((listing) =>
    namesOf(listing.nation)
      // A comma would read as the start of an ally.
      .filter((name) => !tiers.has(spelling(name)) && listingOf(name, tiers) === listing && !name.includes(","))
      .map((value) => ({ value, meaning: `${listing.nation}, ${describe(listing.tier)}` })),
  );
  return [...listings.map(({ nation, tier }) => ({ value: nation, meaning: describe(tier) })), ...otherNames];
}
