import type { z } from "zod";
import type { Options } from "../../engine/ruleset.ts";
import { capitalised } from "../../engine/words.ts";
import { optionsOf } from "../../reading/input.ts";
import type { Form } from "./command.ts";

/** Discord's limit on a form. */
export const BOXES = 5;

export function fieldLabel({ name }: { name: string }): string {
  return capitalised(name.replaceAll("-", " "));
}

/** Asks for a command's required options and any others that were typed. Those already parsed are not asked again. */
export function draftForm(draft: string, title: string, input: z.ZodObject, known: Options): Form {
  const fields = optionsOf(input)
    .filter(({ name, required }) => (required || name in known) && typeof known[name] !== "object")
    .slice(0, BOXES)
    .map(({ name, example, required }) => ({
      name,
      label: fieldLabel({ name }),
      hint: example,
      value: String(known[name] ?? ""),
      ...(!required && { optional: true }),
    }));
  return { id: `edit:${draft}`, title, fields };
}

/** An emptied box takes its option away. */
export function filledIn(known: Options, fields: Options): Options {
  return Object.fromEntries(Object.entries({ ...known, ...fields }).filter(([, value]) => value !== ""));
}
