import { z } from "zod";
import { SIDES } from "../engine/sides.ts";

const id = z.int().min(1);
const troops = z.int().min(0);
const side = z.enum(SIDES);
/** Milliseconds since 1970. */
const time = z.int();
const gameDate = z.iso.date();

const nation = z.object({
  id,
  name: z.string(),
  owner: z.string().nullable(),
  traits: z.record(z.string(), z.string()),
  retired: z.boolean(),
});

/** The only way in which a nation's troops change. They start at 0. */
const movement = z.object({
  nation: id,
  name: z.string(),
  amount: z.int(),
  total: troops,
  cause: z.enum(["add", "import", "adjust", "battle", "amend", "void", "return", "replenish"]),
  battle: id.optional(),
  reason: z.string().optional(),
});

/** One nation's part in one battle. */
const engagement = z.object({
  battle: id,
  nation: id,
  ruleset: z.string(),
  side,
  state: z.enum(["open", "done", "void"]),
  verdict: z.string().nullable(),
  war: id,
  turn: z.int().nullable(),
  date: gameDate.nullable(),
  committed: troops,
  /** As the rules gave them. */
  losses: troops,
  /** As the ledger took them, which is never more than the nation had. */
  lost: troops,
  /** Of those lost: still to be replenished. */
  missing: troops,
  /** Of those lost: still to come back by themselves, `months` after `date`. */
  wounded: troops,
  months: z.int().min(0),
  /** Of those lost: already back, by the movements with these line numbers. */
  restored: troops,
  restoredBy: z.array(id),
});

/** One unbroken spell in a war. It goes by name, since a foe need not be registered. */
const belligerent = z.object({
  name: z.string(),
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

const calendar = z.object({ date: gameDate, turn: z.int() });

/** What one entry does to the campaign. It states results, so applying it needs no rules and no clock. */
export const ledgerChange = z.object({
  nations: z.array(nation).optional(),
  movements: z.array(movement).optional(),
  engagements: z.array(engagement).optional(),
  wars: z.array(war).optional(),
  calendar: calendar.optional(),
});

export type LedgerChange = z.output<typeof ledgerChange>;
export type Particulars = z.output<typeof nation>;
export type Movement = z.output<typeof movement>;
export type Engagement = z.output<typeof engagement>;
export type Belligerent = z.output<typeof belligerent>;
export type War = z.output<typeof war>;
export type Calendar = z.output<typeof calendar>;
