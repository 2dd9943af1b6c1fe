import { z } from "zod";
import { field, fieldInfo } from "../engine/fields.ts";
import { optionsOf } from "../engine/input.ts";
import { Refusal } from "../engine/refusal.ts";
import { oneLine } from "../engine/words.ts";
import { games } from "../rulesets/index.ts";

const declared = z.object(Object.fromEntries(games.flatMap(({ traits = {} }) => Object.entries(traits))));

export const TRAITS: string[] = Object.keys(declared.shape);

/** A trait is kept as it was typed, once its own game has shown that it can read it. */
export function parseTrait(trait: string, typed: string): string {
  const [issue] = declared.safeParse({ [trait]: typed }).error?.issues ?? [];
  if (issue) throw new Refusal(issue.message);
  return oneLine(typed);
}

/** Every game's traits, as options that give text. */
export const traitFields: Record<string, z.ZodOptional<z.ZodType<string>>> = Object.fromEntries(
  optionsOf(declared).map(({ name, required: _, default: __, ...info }) => {
    // Discord sends a number for a numeric option, and that goes past a field's own parser.
    const typed = z.preprocess(
      String,
      field(info, (text) => parseTrait(name, text), z.string()),
    );
    fieldInfo.set(typed, info);
    return [name, typed.optional()];
  }),
);

export function traitsAmong(options: Record<string, unknown>): Record<string, string> {
  return Object.fromEntries(
    TRAITS.flatMap((trait) => (options[trait] === undefined ? [] : [[trait, String(options[trait])]])),
  );
}
