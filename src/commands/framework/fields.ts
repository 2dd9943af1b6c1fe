import { z } from "zod";
import { Refusal } from "../../engine/refusal.ts";
import type { Options } from "../../engine/ruleset.ts";
import { parseReference, type Reference } from "../../log/code.ts";
import { MAX_MAP_BYTES } from "../../maps/model.ts";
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
  /** Refuses a file of over 1 MB, or of over `maxBytes`. */
  read(maxBytes?: number): Promise<Uint8Array>;
}

const attached = z.object({ name: z.string(), read: z.custom<Upload["read"]>((read) => typeof read === "function") });
const kept = z
  .object({ name: z.string(), base64: z.string() })
  .transform(({ name, base64 }): Upload => ({ name, read: async () => Buffer.from(base64, "base64") }));

/** What a form's file field holds, if it was given a file. */
export function uploadIn(field: unknown): Upload | undefined {
  return attached.safeParse(field).data;
}

export function upload(description: string): z.ZodType<Upload> {
  return field({ type: "file", description, example: "table.csv" }, (typed) => typed, z.union([attached, kept]));
}

/** The options as JSON can hold them. A file's link expires, so its bytes are kept. */
export async function withFilesKept(options: Options): Promise<Options> {
  const entries = Object.entries(options).map(async ([option, value]) => {
    const file = uploadIn(value);
    return [
      option,
      file ? { name: file.name, base64: Buffer.from(await file.read(MAX_MAP_BYTES)).toString("base64") } : value,
    ];
  });
  return Object.fromEntries(await Promise.all(entries));
}

export const code: z.ZodType<Reference> = field(
  { type: "text", description: "A battle's number, or a proof code", example: "3F9A-C21B-77D0-5E1C" },
  parseReference,
  z.union([z.object({ number: z.int() }), z.object({ digits: z.string() })]),
);

export const reason: z.ZodType<string> = text("Why; everyone will see it", "the troop count was mistyped");
