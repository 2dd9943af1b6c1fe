// What a season's own entries say: offers between players, and the deadline.
import { z } from "zod";

const id = z.int().min(1);

/** Stands in a list of nations for whatever has no player to speak for it, and so needs a moderator. */
export const NO_NATION = 0;

export const terms = z.discriminatedUnion("type", [
  /** With no `nation`, the claim founds one, with these `traits`. */
  z.object({
    type: z.literal("claim"),
    name: z.string(),
    nation: id.optional(),
    traits: z.record(z.string(), z.string()).optional(),
  }),
  z.object({
    type: z.literal("war"),
    attackers: z.array(id),
    defenders: z.array(id),
    name: z.string().optional(),
    joins: id.optional(),
  }),
  z.object({ type: z.literal("peace"), war: id, name: z.string(), leaving: z.array(z.int()) }),
  z.object({ type: z.literal("alliance"), name: z.string(), members: z.array(id) }),
  z.object({ type: z.literal("leave"), name: z.string(), nation: id }),
]);

/** `names` has what each nation was called when the offer was made, by id. */
export const offered = z.object({ terms, names: z.record(z.string(), z.string()) });

const whole = z.int().min(0);

export const deadline = z.object({
  /** The first one, in milliseconds since 1970. */
  at: z.int(),
  every: z.object({ months: whole, days: whole, hours: whole }).optional(),
  roll: z.boolean(),
  channel: z.string(),
});

export type OfferTerms = z.output<typeof terms>;
export type Offered = z.output<typeof offered>;
export type Deadline = z.output<typeof deadline>;
export type Period = NonNullable<Deadline["every"]>;
