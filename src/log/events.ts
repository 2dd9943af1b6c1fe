import { z } from "zod";
import { mark } from "../engine/marks.ts";
import { SIDES } from "../engine/sides.ts";
import { delivery, goods, holding, ledgerChange } from "./ledger.ts";
import { deadline, offered } from "./seasons.ts";
import { names, order, result, sealedContent } from "./turns.ts";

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
  /** A turn played it with no buttons, by these choices. `joined` are the forces behind a side that has one name. */
  unattended: z
    .object({
      choices: bySide(z.record(z.string(), z.string())),
      joined: bySide(
        z.array(
          z.object({
            name: z.string(),
            army: z.object({ id: z.int(), name: z.string() }).optional(),
            brings: z.record(z.string(), z.int()),
          }),
        ),
      ).optional(),
    })
    .optional(),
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
  marks: z.array(z.union([mark, z.string()])).optional(),
  /** As an earlier release played a turn. */
  turn: playing.optional(),
  /** The turn whose one secret it was rolled with, by the entry that closed it, and the orders that it was fought for. */
  ordered: z.object({ plan: z.int(), orders: z.array(z.int()) }).optional(),
  /** On a map, where it was fought. */
  place: z.int().optional(),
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

const keptValues = z.record(z.string(), z.union([z.number(), z.boolean(), z.string()]));

/** `every turn` for one nation. Its `dice` are left out if there are very many. */
const run = z.object({
  nation: z.int(),
  input: z.object({
    name: z.string(),
    turn: z.int(),
    nations: z.int(),
    atWar: z.boolean(),
    holds: goods,
    kept: keptValues,
    places: z.array(z.object({ count: z.int(), kept: keptValues })),
  }),
  dice: rolls.optional(),
  outcome: z.object({ gained: goods, lost: goods, least: goods, kept: keptValues, fault: z.string().optional() }),
});

/** Part of the end of a turn, which entry `of` brought about: either what has `arrived`, or the `runs` of one `rule`. */
const economy = z.object({
  at,
  of: z.int(),
  turn: z.int(),
  secret: digits64,
  /** Every delivery that was waiting, as it turned out. */
  arrived: z.array(delivery.extend({ name: z.string() })).optional(),
  /** `kinds` has the ledger's name for each of another game's units that the rulebook names. */
  rule: z
    .object({ ruleset: z.string(), version: z.int(), digest: digits64, kinds: z.record(z.string(), z.string()) })
    .optional(),
  runs: z.array(run).optional(),
  ledger: ledgerChange,
});

const bodies = {
  open: z.object({ at }),
  rotate: z.object({ at, reason: z.string() }),
  step,
  request: setup.extend({ ...signature, title: z.string().optional() }),
  /** `saw` is the input as the ledger then filled it in. The acceptance holds for that battle and no other. */
  accept: z.object({ ...signature, of: z.int(), input: input.optional(), saw: input.optional() }),
  edit: z.object({ ...signature, of: z.int(), input }),
  decline: closing.extend({ stakes: stakes.optional(), proposal: answering.optional() }),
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
  economy,
  /** Hidden, unless it is an open order. The salt keeps its digest from being guessed. */
  sealed: z.object({ ...signature, salt: digits64, turn: z.int(), content: sealedContent, names: names.optional() }),
  /** Closes a turn. The entry before it seals the secret whose hash is `commitment`. */
  plan: z.object({
    ...signature,
    turn: z.int(),
    date: z.iso.date(),
    ruleset: z.string().optional(),
    commitment: digits64,
    orders: z.array(z.int()),
    /** The other entries that it opens: withdrawals, and presses of Done. */
    opened: z.array(z.int()),
    /** Orders that lapsed before the close, and stay sealed. */
    unopened: z.array(z.int()),
    /** Those of the orders that are hostile, each with the nation that it is aimed at. */
    attacks: z.array(z.object({ order: z.int(), nation: z.int().nullable(), declares: z.literal(true).optional() })),
    /** How the orders of an earlier release will be played. */
    upgraded: z.array(z.object({ seq: z.int(), order, dropped: z.array(z.string()) })).optional(),
    /** The nations that were not done. */
    late: z.array(z.string()),
    names,
    ledger: ledgerChange.optional(),
  }),
  "propose-decline": z.object({ ...signature, of: z.int(), reason: z.string() }),
  /** Begins to play the turn that entry `plan` closed. Its ledger has the wars that were declared. */
  roll: z.object({ ...signature, plan: z.int(), secret: digits64, seed: digits64, ledger: ledgerChange.optional() }),
  result: result.extend({ at, plan: z.int(), ledger: ledgerChange.optional() }),
  /** Ends the turn that began at entry `since` and was closed by entry `of`. */
  report: z.object({ ...signature, of: z.int(), since: z.int(), names: names.optional(), ledger: ledgerChange }),

  /** `needs` are the nations that must sign it. */
  offer: offered.extend({ ...signature, needs: z.array(z.int()) }),
  sign: z.object({ ...signature, of: z.int(), nations: z.array(z.int()) }),
  /** Carries out an offer that all have signed. With no `ledger`, it no longer fitted the game and lapsed. */
  enact: offered.extend({ ...signature, of: z.int(), ledger: ledgerChange.optional() }),
  deadline: z.object({ ...signature, deadline: deadline.nullable(), zone: z.string().optional() }),
  /** With `founding`, a claim may found a nation, which starts with that. */
  season: z.object({ ...signature, founding: holding.optional() }),
  "season-end": z.object(signature),

  // Earlier releases played turns with these. None is written any more.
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
  kind("economy"),
  kind("sealed"),
  kind("plan"),
  kind("propose-decline"),
  kind("roll"),
  kind("result"),
  kind("order"),
  kind("done"),
  kind("close"),
  kind("lapse"),
  kind("report"),
  kind("offer"),
  kind("sign"),
  kind("enact"),
  kind("deadline"),
  kind("season"),
  kind("season-end"),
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

/** What may not be recorded from a turn's close until it is rolled: a change to the ledger or to the rules of play. */
export function changesTheGame({ kind, body }: Event): boolean {
  // The roles and the log's channel are settings too, but have no dot.
  if (kind === "setting") return body.key === "rulesets" || body.key.includes(".");
  return kind === "rulebook" || kind === "season-end" || ("ledger" in body && body.ledger !== undefined);
}
