import { z } from "zod";
import { parseNationName } from "../../campaign/register.ts";
import { field, type Suggestion, text } from "../../reading/fields.ts";
import type { Call } from "../framework/command.ts";
import { suggestNations, suggestWars } from "./suggest.ts";

export const nationName: z.ZodType<string> = text("The nation", "Norvane");

export function newName(description: string): z.ZodType<string> {
  return field({ type: "text", description, example: "Norvane" }, parseNationName, z.string());
}

export function offerNations(typed: string, { records }: Call): Promise<Suggestion[]> {
  return suggestNations(records, typed);
}

export function warName(description: string): z.ZodType<string> {
  return text(`${description}: number or name`, "1");
}

export function offerWars(typed: string, { records }: Call): Promise<Suggestion[]> {
  return suggestWars(records, typed);
}
