import { z } from "zod";
import { parseNationName } from "../../campaign/register.ts";
import { parseDate } from "../../campaign/time/dates.ts";
import type { TurnLength } from "../../campaign/time/turn-length.ts";
import { parseTurnLength } from "../../campaign/time/turn-length.ts";
import { readTraits, resourcesOf, unitKindsOf } from "../../campaign/traits.ts";
import type { Catalogue } from "../../engine/catalogue.ts";
import { campaignRulesets } from "../../engine/catalogue.ts";
import { TROOPS } from "../../engine/economy.ts";
import { Refusal } from "../../engine/refusal.ts";
import { type FieldInfo, field, listOf, type Suggestion, text } from "../../reading/fields.ts";
import { type Amount, type Amounts, parseAmounts } from "../../reading/holding.ts";
import { matching } from "../../reading/names.ts";
import { suggestNamedValues, traitsIn } from "../../reading/turn-options.ts";

export const nationName: z.ZodType<string> = text("The nation", "Norvane");

export function newName(description: string, example = "Norvane"): z.ZodType<string> {
  return field({ type: "text", description, example }, parseNationName, z.string());
}

export function warName(description: string): z.ZodType<string> {
  return text(`${description}: number or name`, "1");
}

export const amount: z.ZodType<Amount> = z.object({ sign: z.enum(["+", "-", "=", ""]), count: z.int() });

/** Counts of the catalogue's units, and of troops. */
export function amounts(
  catalogue: Catalogue,
  description: string,
  example: string,
  check?: (read: Amounts) => void,
): z.ZodType<Amounts> {
  const kinds = unitKindsOf(catalogue);
  const parse = (typed: string): Amounts => {
    const read = parseAmounts(typed, kinds);
    check?.(read);
    return read;
  };
  const suggest = (typed: string): Suggestion[] => {
    if (typed.trim() === "") return [{ value: example }];
    const [, before, partial = ""] = /^(.*\d) +([\p{L}-]*)$/u.exec(typed) ?? [];
    const names = [...kinds.map(({ name }) => name), TROOPS];
    return before ? matching(partial, names).map((kind) => ({ value: `${before} ${kind}` })) : [{ value: typed }];
  };
  return field(
    { type: "text", description, example, suggest },
    parse,
    z.object({ troops: amount.optional(), units: z.record(z.string(), amount) }),
  );
}

/** What an army may hold, which is never a resource. */
export function armyHolding(catalogue: Catalogue, description: string): z.ZodType<Amounts> {
  const resources = resourcesOf(catalogue);
  return amounts(catalogue, description, "200k", (read) => {
    const resource = Object.keys(read.units).find((kind) => resources.includes(kind));
    if (resource) throw new Refusal(`An army cannot hold ${resource}, which stays with its nation.`);
  });
}

export function refuseTroops({ troops }: Amounts): void {
  if (troops) throw new Refusal("Each count needs a kind of unit. Troops have their own option.");
}

/** The `clear` option, for some of these. */
export function clearing(names: [string, ...string[]]): z.ZodOptional<z.ZodType<string[]>> {
  const meanings = Object.fromEntries(names.map((name) => [name, `No ${name} on file`]));
  return listOf("What to take off its file", meanings, names[0]).optional();
}

/** What was given, with null for each thing named in a `clear` option. */
export function withCleared(
  given: Record<string, string>,
  clear: readonly string[] = [],
): Record<string, string | null> {
  const both = clear.find((cleared) => cleared in given);
  if (both) throw new Refusal(`That both sets and clears ${both}. Do one or the other.`);
  return { ...given, ...Object.fromEntries(clear.map((cleared) => [cleared, null])) };
}

/** Any option that a turn takes from the ledger. */
export function traitsField(catalogue: Catalogue): z.ZodOptional<z.ZodType<Record<string, string | null>>> {
  const info: FieldInfo = {
    type: "text",
    description: "For turns, such as general: 5; modifiers: river",
    example: "modifiers: veterans",
    suggest: (typed) => suggestNamedValues(typed, traitsIn(campaignRulesets(catalogue))),
  };
  return field(info, (typed) => readTraits(typed, catalogue), z.record(z.string(), z.string().nullable())).optional();
}

export const gameDate: z.ZodType<string> = field(
  { type: "text", description: "The game's date", example: "4 August 1914" },
  parseDate,
  z.iso.date(),
);

export const turnLength: z.ZodType<TurnLength> = field(
  { type: "text", description: "How far each turn moves the date", example: "1 week" },
  parseTurnLength,
  z.object({ months: z.int(), days: z.int() }),
);
