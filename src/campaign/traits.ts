import { z } from "zod";
import type { Catalogue } from "../engine/catalogue.ts";
import { campaignRulesets, keptIn } from "../engine/catalogue.ts";
import type { Kept } from "../engine/economy.ts";
import type { UnitKind } from "../engine/holding.ts";
import { Refusal } from "../engine/refusal.ts";
import type { Options } from "../engine/ruleset.ts";
import { oneLine } from "../engine/words.ts";
import { field, fieldInfo } from "../reading/fields.ts";
import { optionsOf } from "../reading/input.ts";
import { parseNamedValues, traitsIn } from "../reading/turn-options.ts";

/** What the games of a catalogue let a nation have on file. */
export interface Traits {
  names: string[];
  /** A trait is kept as it was typed, once its own game has shown that it can read it. */
  parse(trait: string, typed: string): string;
  /** As options that give text. */
  fields: Record<string, z.ZodOptional<z.ZodType<string>>>;
  among(options: Options): Record<string, string>;
}

/** `stances` and `works` hold only where the army stands. `decreed` are all but the stances, and need a moderator. */
export type TraitRules = Record<"stances" | "works" | "decreed", readonly string[]>;

/** Reads "general: 5; modifiers: river", for a nation, an army or a place. One with no value is null, to clear it. */
export function readTraits(typed: string, catalogue: Catalogue): Record<string, string | null> {
  return parseNamedValues(typed, traitsIn(campaignRulesets(catalogue)), "trait");
}

export function traitsOf(catalogue: Catalogue): Traits {
  return traitsAmong(
    catalogue.games.map(({ traits }) => traits),
    keptIn(campaignRulesets(catalogue)),
  );
}

/** An army may have any of a nation's traits for itself. */
export function armyTraitsOf(catalogue: Catalogue): Traits & { rules: TraitRules } {
  const { games } = catalogue;
  const kept = keptIn(campaignRulesets(catalogue));
  const shapes = games.flatMap(({ traits, armyTraits = {} }) => [traits, ...Object.values(armyTraits)]);
  const named = (kind: "stances" | "works"): string[] =>
    games.flatMap(({ armyTraits }) => Object.keys(armyTraits?.[kind] ?? {}));
  const traits = traitsAmong(shapes, kept);
  const stances = named("stances");
  const decreed = traits.names.filter((name) => !stances.includes(name) && !kept.some((value) => value.name === name));
  return { ...traits, rules: { stances, works: named("works"), decreed } };
}

/** Games that name the same kind share it. */
export function unitKindsOf(catalogue: Catalogue): UnitKind[] {
  const seen = new Set<string>();
  return campaignRulesets(catalogue)
    .flatMap(({ units = [] }) => units)
    .filter(({ name }) => !seen.has(name) && seen.add(name));
}

export function resourcesOf(catalogue: Catalogue): string[] {
  return unitKindsOf(catalogue).flatMap(({ name, resource }) => (resource ? name : []));
}

/** A value that a rulebook has `kept` may share its name with a trait of another game, and is then read either way. */
function traitsAmong(shapes: (z.ZodRawShape | undefined)[], kept: readonly Kept[]): Traits {
  const declared = z.object(Object.fromEntries(shapes.flatMap((shape = {}) => Object.entries(shape))));
  const names = Object.keys(declared.shape);
  const parse: Traits["parse"] = (trait, typed) => {
    const [issue] = declared.safeParse({ [trait]: typed }).error?.issues ?? [];
    const isKept = kept.some(({ name, schema }) => name === trait && schema.safeParse(typed).success);
    if (issue && !isKept) throw new Refusal(issue.message);
    return oneLine(typed);
  };
  const fields = optionsOf(declared).map(({ name, required: _, default: __, ...info }) => {
    const asText = field(info, (text) => parse(name, text), z.string());
    // Discord sends a number for a numeric option, and that goes past a field's own parser.
    const typed = z.preprocess(String, asText);
    fieldInfo.set(typed, info);
    return [name, typed.optional()];
  });
  const among: Traits["among"] = (options) =>
    Object.fromEntries(
      names.flatMap((trait) => (options[trait] === undefined ? [] : [[trait, String(options[trait])]])),
    );
  return { names, parse, fields: Object.fromEntries(fields), among };
}
