// What orders say, and what becomes of them. Nations, armies and places go by id, so a rename changes nothing here.
import { z } from "zod";
import { SIDES } from "../engine/sides.ts";
import { hash } from "../rng/hash.ts";

const id = z.int().min(1);
const count = z.int().min(0);
const holding = z.object({ troops: count, units: z.record(z.string(), count) });
const amount = z.object({ sign: z.enum(["+", "-", "=", ""]), count });
const texts = z.record(z.string(), z.string());

/** An army or, with none, its nation's reserve. */
const force = z.object({ nation: id, army: id.nullable() });

const stepOrder = force.extend({ step: z.int().min(1), choices: texts });

const marching = stepOrder.extend({
  ruleset: z.string(),
  /** What a reserve sends. An army goes whole. */
  sends: holding.optional(),
  /** The nation on which its author agreed to declare war. */
  declares: id.optional(),
  title: z.string().optional(),
});

const armyChange = z.object({ nation: id, army: id });

export const order = z.discriminatedUnion("type", [
  marching.extend({ type: z.literal("move"), to: id }),
  marching.extend({ type: z.literal("attack"), action: z.string(), target: force }),
  stepOrder.extend({ type: z.literal("hold") }),
  /** With no map, a place is only a name. */
  armyChange.extend({ type: z.literal("relocate"), place: z.string().nullable() }),
  z.object({
    type: z.literal("form"),
    nation: id,
    name: z.string(),
    holds: holding,
    place: z.string().nullable(),
    traits: texts,
  }),
  armyChange.extend({
    type: z.literal("edit"),
    holds: z.object({ troops: amount.optional(), units: z.record(z.string(), amount) }).optional(),
    /** Null clears one. */
    traits: z.record(z.string(), z.string().nullable()),
    /** Its author is a moderator, and so not held to the size that goes with an army's traits. */
    moderator: z.literal(true).optional(),
  }),
  armyChange.extend({ type: z.literal("disband") }),
  z.object({ type: z.literal("handover"), nation: id, owner: z.string().nullable() }),
]);

/** These all look alike until they are opened, so no entry hints at whose the one before it was. */
export const sealedContent = z.union([
  order,
  z.object({ type: z.literal("withdraw"), of: z.array(z.int()) }),
  z.object({ type: z.literal("done"), nations: z.array(id) }),
  /** The entry's salt is the secret of the turn that the next entry closes. */
  z.object({ type: z.literal("secret") }),
]);

const cause = z.discriminatedUnion("code", [
  z.object({
    code: z.enum([
      "turned-back",
      "called-off",
      "beaten",
      "retreated",
      "earlier-lapse",
      "force-gone",
      "target-gone",
      "out-of-reach",
      "no-fleet",
      "already-friendly",
      "not-in-one-sea",
      "not-on-own-land",
      "reserve-empty",
      "did-not-hold",
      "superseded",
      "other-game",
      "no-such-order",
    ]),
  }),
  z.object({ code: z.literal("not-at-war"), nation: id }),
  /** The game's own rules, or the ledger's, refused it in these words. */
  z.object({ code: z.literal("refused"), reason: z.string() }),
]);

export const result = z.object({
  /** The orders that end here. There are none where nobody ordered it, as with a search or a forced retreat. */
  orders: z.array(z.int()),
  ending: z.enum([
    "moved",
    "held",
    "turned-back",
    "called-off",
    "unopposed",
    "overrun",
    "fought",
    "lapsed",
    "withdrew",
    "done",
  ]),
  cause: cause.optional(),
  /** The order whose lot gave an attack its place in the step. */
  lot: z.int().optional(),
  place: id.optional(),
  forces: z.object({ attacker: z.array(force), defender: z.array(force) }).optional(),
  battles: z.array(id).optional(),
  winner: z.enum(SIDES).nullable().optional(),
  taken: z.object({ from: id.nullable(), to: id }).optional(),
  /** `to` is null for an army that is disbanded. */
  retreats: z.array(z.object({ army: id, to: id.nullable() })).optional(),
});

/** What the nations, armies and places in a card were called when it was posted, by id. */
export const names = z.object({ nations: texts, armies: texts, places: texts });

export type Names = z.output<typeof names>;
export type ForceId = z.output<typeof force>;
export type OrderContent = z.output<typeof order>;
export type SealedContent = z.output<typeof sealedContent>;
export type Cause = z.output<typeof cause>;
export type Result = z.output<typeof result>;

/** An order with the entry that gave it. */
export type Order = OrderContent & { seq: number; by: string };
export type OrderTo<Type extends OrderContent["type"]> = Extract<Order, { type: Type }>;

export function isOrder(content: SealedContent): content is OrderContent {
  return "nation" in content;
}

export function forceKey({ nation, army }: ForceId): string {
  return army === null ? `reserve ${nation}` : `army ${army}`;
}

/** The lowest lot comes first. `subject` is an order's entry, or a name for something that nobody ordered. */
export function lotOf(seed: string, subject: number | string): string {
  return hash(`umpire/1\nlot\n${seed}\n${subject}`);
}

/**
 * What a battle's dice belong to: its first order, or else the armies that lead it. So they do not depend on what
 * was played before, and reordering a turn could not change them.
 */
export function subjectOf(orders: readonly number[], leaders: readonly (number | undefined)[]): string {
  return orders.length > 0 ? String(Math.min(...orders)) : `a${leaders.join("-")}`;
}
