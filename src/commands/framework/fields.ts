import { z } from "zod";
import { Refusal } from "../../engine/refusal.ts";
import { parseReference, type Reference } from "../../log/code.ts";
import { field, text } from "../../reading/fields.ts";

/** A member, role or channel: picked in Discord, or typed as an id or a mention. */
export function discordId(type: "member" | "role" | "channel", description: string): z.ZodType<string> {
  const parse = (typed: string): string => {
    const id = /^(?:<(?:@[!&]?|#))?(\d{1,20})>?$/.exec(typed.trim())?.[1];
    if (id === undefined) throw new Refusal(`That is not a ${type}'s id or mention.`);
    return id;
  };
  return field({ type, description, example: "284019337712345678" }, parse, z.string());
}

/** Nothing is fetched until the command asks, which is after the caller's rank has been checked. */
export interface Upload {
  name: string;
  read(): Promise<Uint8Array>;
}

export function upload(description: string): z.ZodType<Upload> {
  const parsed = z.object({ name: z.string(), read: z.custom<Upload["read"]>((read) => typeof read === "function") });
  return field({ type: "file", description, example: "table.csv" }, (typed) => typed, parsed);
}

export const code: z.ZodType<Reference> = field(
  { type: "text", description: "A battle's number, or a proof code", example: "3F9A-C21B-77D0-5E1C" },
  parseReference,
  z.union([z.object({ number: z.int() }), z.object({ digits: z.string() })]),
);

export const reason: z.ZodType<string> = text("Why; everyone will see it", "the troop count was mistyped");
