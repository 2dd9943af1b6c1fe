import { z } from "zod";
import { SIDES } from "../engine/sides.ts";
import { ledgerChange } from "./ledger.ts";

/** New battles record this, and the checker applies a stricter rule only to the editions that were written under it. */
export const EDITION = 2;

export const digits64 = z.string().regex(/^[0-9a-f]{64}$/);

const bySide = <T extends z.ZodType>(value: T): z.ZodObject<{ attacker: T; defender: T }> =>
  z.object({ attacker: value, defender: value });

const input = z.record(z.string(), z.unknown());
const rolls = z.array(z.object({ sides: z.int(), faces: z.array(z.number()) }));

export const outcome = z.looseObject({
  winner: z.enum(SIDES).nullable().optional(),
  verdict: z.string().optional(),
  losses: bySide(z.array(z.int())).optional(),
});

const at = z.iso.datetime();
const signature = { by: z.string(), at, interaction: z.string() };

/** An earlier entry that this one answers, and who made it. */
const answering = z.object({ seq: z.int(), by: z.string() });

const setup = z.object({
  ruleset: z.string(),
  version: z.int(),
  /** The hash of the rulebook's text, if the ruleset is one of the server's own. */
  digest: digits64.optional(),
  action: z.string(),
  input,
  settings: z.record(z.string(), z.string()),
});

const lineup = z.object({
  names: bySide(z.array(z.string())),
  /** Members mentioned in a force or owning one of its nations. */
  players: bySide(z.array(z.string())),
  /** The names that were not registered, on a server that has registered nations. */
  unregistered: z.array(z.string()).optional(),
  /** Battles in which these sides met during the day before. */
  earlier: z.array(z.int()).optional(),
});

/** Who takes part: each side's players, past and present, and whoever asked for the battle. */
const stakes = z.object({ players: bySide(z.array(z.string())), asker: z.string().optional() });

/** A place in the plan that entry `close` drew, and the orders that end there. */
const playing = z.object({ close: z.int(), item: z.int(), orders: z.array(z.int()) });

/** One order, two that meet, the `armies` of a patrol, or with neither the turn's opening. */
const item = z.object({
  ruleset: z.string(),
  action: z.string(),
  orders: z.array(z.int()),
  armies: z.array(z.int()).optional(),
});

const start = setup.extend({
  ...lineup.shape,
  title: z.string().optional(),
  /** See `EDITION`. From edition 2 on, a correction records who took part and needs approval. */
  edition: z.int().optional(),
  request: answering
    .extend({
      /** The defending player who accepted it as it was rolled. */
      agreed: z.string().optional(),
      /** Owners whose troops another member sent, and whom the roller did not wait for. */
      unasked: z.array(z.string()).optional(),
      editedBy: z.array(z.string()).optional(),
      /** Present if it was rolled in a later turn than it was asked for. */
      turns: z.object({ asked: z.int(), rolled: z.int() }).optional(),
    })
    .optional(),
  /** Its roller owned one of its nations in the week before, which `players` does not show. */
  formerOwner: z.literal(true).optional(),
  /** Hidden battles between these sides that had not been revealed. */
  unrevealed: z.array(z.int()).optional(),
  /** The input as typed, when the ledger filled something in. */
  declared: input.optional(),
  /** What the ledger filled in or warned of. */
  notes: z.array(z.string()).optional(),
  /** Warnings that the card must show, such as an option that contradicts the turn. */
  marks: z.array(z.string()).optional(),
  turn: playing.optional(),
  orderedBy: z.array(z.string()).optional(),
});

const step = z.object({
  ...signature,
  secret: digits64,
  seed: digits64,
  /** From 0. The first has `start`, and each later one has `answer`. */
  step: z.int().min(0),
  start: start.optional(),
  answer: z.string().optional(),
  /** The other side's player, if the answer needed both sides to agree. */
  agreed: z.string().optional(),
  rolls,
  outcome: outcome.nullable(),
  ledger: ledgerChange.optional(),
});

const amendment = z.object({
  ...signature,
  ...lineup.shape,
  reason: z.string(),
  option: z.string(),
  /** Repeated from the battle, so that a checker need not keep every body in case it is amended. */
  before: setup.extend({ seed: digits64 }),
  input,
  rolls,
  outcome,
});

const closing = z.object({ ...signature, of: z.int(), reason: z.string().optional() });

const approval = { stakes: stakes.optional(), proposal: answering.optional() };

const bodies = {
  open: z.object({ at }),
  rotate: z.object({ at, reason: z.string() }),
  step,
  request: setup.extend({ ...signature, title: z.string().optional() }),
  /** `saw` is the input as the ledger then filled it in. The acceptance holds for that battle and no other. */
  accept: z.object({ ...signature, of: z.int(), input: input.optional(), saw: input.optional() }),
  edit: z.object({ ...signature, of: z.int(), input }),
  decline: closing.extend({ stakes: stakes.optional() }),
  withdraw: closing,
  propose: amendment,
  amend: amendment.extend({ ...approval, ledger: ledgerChange.optional() }),
  "propose-void": z.object({ ...signature, reason: z.string() }),
  void: z.object({
    ...signature,
    ...approval,
    reason: z.string(),
    reveals: z.literal(true).optional(),
    ledger: ledgerChange.optional(),
  }),
  reveal: z.object({ ...signature, ledger: ledgerChange.optional() }),
  setting: z.object({ ...signature, key: z.string(), value: z.string().nullable() }),
  /** A version of a rulebook, or with no text its removal. */
  rulebook: z.object({
    ...signature,
    ruleset: z.string(),
    version: z.int(),
    digest: digits64,
    text: z.string().nullable(),
  }),
  campaign: z.object({ ...signature, ledger: ledgerChange }),
  /** Always hidden. The salt keeps its digest from being guessed. `nations` has an id for each party. */
  order: setup.extend({
    ...signature,
    salt: digits64,
    turn: z.int(),
    title: z.string().optional(),
    nations: bySide(z.array(z.int())),
  }),
  done: z.object({ ...signature, turn: z.int(), nations: z.array(z.int()) }),
  close: z.object({
    ...signature,
    turn: z.int(),
    date: z.iso.date(),
    secret: digits64,
    seed: digits64,
    /** One for each of `orders`, then one for each patrol. */
    lots: z.array(z.int()),
    orders: z.array(z.int()),
    unopened: z.array(z.int()),
    plan: z.array(item),
    ledger: ledgerChange.optional(),
  }),
  lapse: playing.extend({ ...signature, reason: z.string() }),
  /** Ends the turn that began at entry `since` and was closed by entry `of`. */
  report: z.object({ ...signature, of: z.int(), since: z.int(), ledger: ledgerChange }),
};

type Bodies = typeof bodies;

function kind<Kind extends keyof Bodies>(name: Kind): z.ZodObject<{ kind: z.ZodLiteral<Kind>; body: Bodies[Kind] }> {
  return z.object({ kind: z.literal(name), body: bodies[name] });
}

export const event = z.discriminatedUnion("kind", [
  kind("open"),
  kind("rotate"),
  kind("step"),
  kind("request"),
  kind("accept"),
  kind("edit"),
  kind("decline"),
  kind("withdraw"),
  kind("propose"),
  kind("amend"),
  kind("propose-void"),
  kind("void"),
  kind("reveal"),
  kind("setting"),
  kind("rulebook"),
  kind("campaign"),
  kind("order"),
  kind("done"),
  kind("close"),
  kind("lapse"),
  kind("report"),
]);

export type Event = z.output<typeof event>;
export type Body<Kind extends Event["kind"]> = z.output<Bodies[Kind]>;
export type Signature = z.output<z.ZodObject<typeof signature>>;
export type Setup = z.output<typeof setup>;
export type Lineup = z.output<typeof lineup>;
export type Stakes = z.output<typeof stakes>;
export type Playing = z.output<typeof playing>;
export type PlanItem = z.output<typeof item>;
export type Start = z.output<typeof start>;

export const KINDS: Event["kind"][] = event.options.map(({ shape }) => shape.kind.value);
