import { z } from "zod";
import { SIDES } from "../engine/sides.ts";

const id = z.int().min(1);
const troops = z.int().min(0);
const side = z.enum(SIDES);
/** Milliseconds since 1970. */
const time = z.int();
const gameDate = z.iso.date();
const units = z.record(z.string(), troops);
export const holding = z.object({ troops, units });

const nation = z.object({
  id,
  name: z.string(),
  aliases: z.array(z.string()).optional(),
  owner: z.string().nullable(),
  traits: z.record(z.string(), z.string()),
  retired: z.boolean(),
  /** On the map, as `#rrggbb`. */
  colour: z
    .string()
    .regex(/^#[0-9a-f]{6}$/)
    .optional(),
  /** Nations with the same one are allies. */
  alliance: z.string().optional(),
});

/** The only way in which a nation's troops change. They start at 0. */
const movement = z.object({
  nation: id,
  name: z.string(),
  amount: z.int(),
  total: troops,
  cause: z.enum([
    "add",
    "import",
    "adjust",
    "battle",
    "amend",
    "void",
    "return",
    "replenish",
    "gain",
    "buy",
    "give",
    "turn",
  ]),
  battle: id.optional(),
  reason: z.string().optional(),
});

/** The same for one kind of unit. */
const unitMovement = movement.extend({ unit: z.string() });

/** A named part of a nation's holdings. Together, a nation's armies never hold more than it does. */
const army = holding.extend({
  id,
  nation: id,
  name: z.string(),
  place: z.string().nullable(),
  traits: z.record(z.string(), z.string()),
  /** The troops that it would have with its battle losses made good. */
  full: troops,
  /** It was divided in these wars, and cannot rejoin while they last. */
  apart: z.array(id),
  disbanded: z.boolean(),
  /** The traits that a moderator set, and its size then. While it has one, its owner can only refill it to that size. */
  decree: holding.extend({ traits: z.array(z.string()) }).optional(),
});

/** What one army brought to a battle or, with no `army`, what its nation brought from outside its armies. */
const detachment = holding.extend({
  army: id.nullable(),
  attacked: z.boolean(),
  /** What the army lost. With no `army`, the losses that the rules gave. */
  lost: holding,
  /** The armies that split off from it. */
  splits: z.array(id).optional(),
});

/** The optional fields of an engagement. A battle with no armies, units or calendar has none of them. */
export const engagementDetail = z.object({
  detachments: z.array(detachment).optional(),
  /** The units that were taken off the nation. */
  unitsLost: units.optional(),
  /** Of those: replenished since, or allowed for in a total that was set by hand. */
  unitsSettled: units.optional(),
  /** All the troops on each side. */
  sizes: z.object({ attacker: troops, defender: troops }).optional(),
});

/** Whoever has a kept value among its traits. */
const keeper = z.object({ of: z.enum(["nation", "army", "place"]), id });
const keptChange = keeper.extend({ name: z.string(), from: z.string(), to: z.string() });

/** Troops, units and resources alike, by kind. */
export const goods = units;

/** What joins a nation's reserve when the turn ends: a purchase that is `paid` for, or a gift `from` another's reserve. */
export const delivery = z.object({ nation: id, goods, paid: goods.optional(), from: id.optional() });

/** One nation's part in one battle. */
const engagement = z.object({
  battle: id,
  nation: id,
  ruleset: z.string(),
  side,
  state: z.enum(["open", "done", "void"]),
  verdict: z.string().nullable(),
  /** 0 for an action with only one side. */
  war: z.int().min(0),
  turn: z.int().nullable(),
  date: gameDate.nullable(),
  committed: troops,
  /** The losses that the rules gave. */
  losses: troops,
  /** The troops that were taken off the nation: `losses`, or all that it had if that was less. */
  lost: troops,
  /** Of those lost: still to be replenished. */
  missing: troops,
  /** Of those lost: still to come back by themselves, `months` after `date`. */
  wounded: troops,
  months: z.int().min(0),
  /** Of those lost: already back, by the movements with these line numbers. */
  restored: troops,
  restoredBy: z.array(id),
  ...engagementDetail.shape,
  /** What its reserve gained, by kind. A resource that it lost is negative. */
  gained: z.record(z.string(), z.int()).optional(),
  /** The kinds among those that have since been given a new total by hand. */
  gainsSettled: z.array(z.string()).optional(),
  /** The kept values that changed: its own, its armies' and perhaps those of the place. */
  kept: z.array(keptChange).optional(),
});

/** One nation's time in a war, from joining to leaving. A nation that rejoins gets another. */
const belligerent = z.object({
  name: z.string(),
  /** Null for a foe that is not registered. Where it is left out, it is whichever nation then had the name. */
  nation: id.nullable().optional(),
  side,
  joined: time,
  left: time.nullable(),
  /** The battle that drew it in, or null for a declaration. */
  drawn: id.nullable(),
  /** The turn in which it declared the war. */
  declared: z.int().nullable(),
});

const war = z.object({
  id,
  name: z.string(),
  began: time,
  ended: time.nullable(),
  /** Empty once the battles that made the war are all void. */
  belligerents: z.array(belligerent),
});

const calendar = z.object({
  date: gameDate,
  turn: z.int(),
  /** Where the month is too short for it: the day of the month to which later months go back. */
  day: z.int().min(29).max(31).optional(),
  /** How far a turn moves the date. A server plays in turns once it has one. */
  length: z.object({ months: z.int().min(0), days: z.int().min(0) }).optional(),
});

/** A named piece of land or sea. Each border is listed from both sides. */
const place = z.object({
  id,
  name: z.string(),
  sea: z.boolean(),
  owner: id.nullable(),
  neighbours: z.array(id),
  traits: z.record(z.string(), z.string()),
  /** On the built-in world, the country that it is part of today. */
  country: z.string().optional(),
  removed: z.literal(true).optional(),
  /** The place that takes over its shape. */
  mergedInto: id.optional(),
});

/** A new map, in place of all the places that there were. Its own are in the same change. */
const map = z.object({
  source: z.string(),
  /** Its places' ids count up from here, in the order in which its shapes number them. */
  firstPlace: id,
  /** JSON, kept as text so that it is parsed only when a picture is drawn. */
  shapes: z.string().optional(),
});

/** What one entry does to the campaign. It states results, so applying it needs no rules and no clock. */
export const ledgerChange = z.object({
  nations: z.array(nation).optional(),
  movements: z.array(movement).optional(),
  unitMovements: z.array(unitMovement).optional(),
  /** For a battle's card: all the units that each nation has afterwards, if it fought with any. */
  unitsLeft: z.array(z.object({ nation: id, name: z.string(), units })).optional(),
  armies: z.array(army).optional(),
  engagements: z.array(engagement).optional(),
  wars: z.array(war).optional(),
  map: map.optional(),
  places: z.array(place).optional(),
  calendar: calendar.optional(),
  deliveries: z.array(delivery).optional(),
});

export type Keeper = z.output<typeof keeper>;
export type KeptChange = z.output<typeof keptChange>;
export type Delivery = z.output<typeof delivery>;
export type LedgerChange = z.output<typeof ledgerChange>;
export type Particulars = z.output<typeof nation>;
export type Movement = z.output<typeof movement>;
export type Engagement = z.output<typeof engagement>;
export type Belligerent = z.output<typeof belligerent>;
export type War = z.output<typeof war>;
export type Calendar = z.output<typeof calendar>;
export type UnitMovement = z.output<typeof unitMovement>;
export type Army = z.output<typeof army>;
export type Place = z.output<typeof place>;
export type Detachment = z.output<typeof detachment>;

/** A nation, or a name that is not registered, as a war knows it. */
export type Foe = Pick<Belligerent, "name" | "nation">;
