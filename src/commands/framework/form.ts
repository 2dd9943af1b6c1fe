import type { z } from "zod";
import type { Options } from "../../engine/ruleset.ts";
import { capitalised } from "../../engine/words.ts";
import { optionsOf } from "../../reading/input.ts";
import type { Form } from "./command.ts";

/** Asks for a command's required options, with what is known filled in. Those already parsed are not asked again. */
export function draftForm(draft: string, title: string, input: z.ZodObject, known: Options): Form {
  const fields = optionsOf(input)
    .filter(({ name, required }) => required && typeof known[name] !== "object")
    .map(({ name, example }) => ({
      name,
      label: capitalised(name.replaceAll("-", " ")),
      hint: example,
      value: String(known[name] ?? ""),
    }));
  return { id: `edit:${draft}`, title, fields };
}
