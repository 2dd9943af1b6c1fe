import type { z } from "zod";
import { onOffer } from "../../engine/catalogue.ts";
import { type Suggestion, text } from "../../reading/fields.ts";
import { suggestWord } from "../../reading/lists.ts";
import type { Call } from "../framework/command.ts";

export const name: z.ZodType<string> = text("The rulebook", "border-wars", 100);

export function suggestRulebooks(typed: string, { catalogue }: Call): Suggestion[] {
  const offered = onOffer(catalogue.rulebooks).map(({ ruleset, version }) => [ruleset, `version ${version}`]);
  return suggestWord(typed, Object.fromEntries(offered));
}
