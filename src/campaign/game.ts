import type { Holding, Units } from "../engine/holding.ts";
import type { RulebookChange } from "../engine/rulebook.ts";
import type { Outcome } from "../engine/ruleset.ts";
import type { Settings } from "../engine/settings.ts";
import type { Account } from "../log/economy.ts";
import { type LoggedAs, NO_HASH } from "../log/entry.ts";
import type { Lineup, Setup } from "../log/events.ts";
import type { Army, Calendar, Delivery, Engagement, Movement, Particulars, Place, War } from "../log/ledger.ts";
import type { Deadline } from "../log/seasons.ts";
import type { OrderContent } from "../log/turns.ts";

/** All that one server's log adds up to. `apply` gives the next one, and nothing else changes it. */
export interface Game {
  server: string;
  /** The last entry that it includes, or -1. */
  seq: number;
  hash: string;

  /** Only what the server has changed. */
  settings: Settings;
  /** Every change to the server's rulebooks, oldest first. */
  rulebooks: readonly RulebookChange[];

  /** Battle 1 is at index 0. Plain rolls are numbered among them. */
  battles: BattleRecord[];
  /** Every request, proposal and offer, by its entry. */
  asked: Map<number, Asked>;

  /** By id, retired ones included. */
  nations: Map<number, Nation>;
  /** Each nation's id, by the `nameKey` of its name. */
  nationIds: Map<string, number>;
  /** By id, disbanded ones included. */
  armies: Map<number, Army>;
  /** Empty on a server with no map. */
  places: Map<number, Place>;
  map: MapRecord;
  wars: Map<number, War>;
  /** What has been bought or promised, and arrives when the turn ends. */
  deliveries: readonly Delivery[];
  /** Each nation's latest income and spending, by its id. */
  accounts: Map<number, Account>;

  // The past that the rules still ask about. Each list has its oldest first.
  lines: LedgerLine[];
  renames: Rename[];
  handovers: Handover[];
  traitChanges: TraitChange[];
  calendars: CalendarSetting[];

  /** The orders that are still to be played, by entry. */
  orders: Map<number, FiledOrder>;
  /** The entries that nobody but their authors may read: until their turn closes or, if withdrawn, for good. */
  sealed: Set<number>;
  /** The withdrawals and the presses of Done that the next close will open. */
  toOpen: readonly number[];
  /** The orders that lapsed unopened since the last close: their nation changed hands, or their turn was left by hand. */
  dropped: readonly number[];
  /** The armies that were formed or reinforced at once in the present turn, each with the entry that last did so. */
  reinforced: Map<number, number>;
  /** The nations that have finished the present turn. */
  done: Set<number>;
  turns: ClosedTurn[];
  /** The present turn, from its close until it is rolled. */
  closed: Closed | undefined;
  /** The entry of the latest roll, and the highest id that a place then had. */
  lastRoll: { seq: number; lastPlace: number } | undefined;

  /** The offers that have yet to take effect, by entry. */
  offers: ReadonlyMap<number, Offer>;
  /** The deadline, with the entry that set it and its time. */
  deadline: { seq: number; setAt: number; rule: Deadline } | undefined;
  /** The time zone in which deadlines are typed. */
  zone: string | undefined;
  season: Season;
}

export interface MapRecord {
  /** The entry that loaded the present map, which has its shapes. */
  seq: number | undefined;
  firstPlace: number;
  /** The highest id that any place has had. No id is used twice. */
  lastPlace: number;
  /** The places that were merged away, each with the one that now has its shape. */
  merged: [from: number, into: number][];
}

export interface Season {
  /** The entries that ended the seasons before it. */
  ends: readonly number[];
  /** It was set up with `/season start`. */
  started: boolean;
  /** What a nation starts with, where players found their own. */
  founding: Holding | undefined;
  /** The highest ids that earlier seasons used. */
  lastIds: Record<"nations" | "armies" | "wars", number>;
}

export interface Offer {
  entry: LoggedAs<"offer">;
  /** The nations that have yet to sign. */
  awaited: number[];
}

export interface Nation extends Particulars {
  aliases: string[];
  /** The `nameKey` of its name. */
  key: string;
  /** The entry that first registered it. */
  seq: number;
  /** The entry that first gave it an owner. */
  playedSince: number | undefined;
  units: Units;
  /** Always `granted - lost + returned + replenished`. */
  troops: number;
  granted: number;
  lost: number;
  returned: number;
  replenished: number;
  /** How many lines of the ledger it has. */
  lines: number;
  /** Troops in unfinished battles. */
  committed: number;
  missing: number;
  wounded: number;
}

/** One change to a nation's troops. Each nation's lines are numbered from 1. */
export interface LedgerLine extends Pick<Movement, "nation" | "amount" | "total" | "cause"> {
  line: number;
  at: number;
  battle: number | null;
  reason: string | null;
}

/** `from` and `to` are the keys of the two names. */
export interface Rename {
  seq: number;
  nation: number;
  from: string;
  to: string;
}

/** `owner` is the member who lost the nation. */
export interface Handover {
  seq: number;
  at: number;
  nation: number;
  owner: string;
}

export interface TraitChange {
  seq: number;
  of: "nation" | "army";
  id: number;
  traits: Record<string, string>;
}

export interface CalendarSetting {
  seq: number;
  at: number;
  calendar: Calendar;
  /** How many battles there had been. */
  battles: number;
}

/** A battle as it now stands, without its dice and settings. The log has those. */
export interface BattleRecord extends Omit<Setup, "settings"> {
  number: number;
  /** Its first entry. */
  seq: number;
  at: number;
  title: string | undefined;
  /** The place that a turn fought it over. */
  place: number | undefined;
  outcome: Outcome | null;
  /** The hash of the entry that gave the present result. */
  hash: string;
  state: "open" | "done" | "void";
  hidden: boolean;
  roller: string;
  asker: string | undefined;
  /** Who fought: as it was rolled, and then after each amendment. */
  lineups: Pick<Lineup, "names" | "players">[];
  /** Each registered nation's part in it. */
  engagements: Engagement[];
  aftermath?: Aftermath;
}

export interface Asked {
  /** The battle that a proposal is about. 0 for a request. */
  battle: number;
  /** The entries that accepted or edited a request. */
  responses: number[];
  /** The entry that settled it. It is pending until there is one. */
  answer: number | undefined;
}

export interface FiledOrder {
  entry: LoggedAs<"sealed" | "order">;
  /** An order from an earlier release has none until its turn closes. */
  content: OrderContent | undefined;
}

/** A turn that an earlier release closed has neither plan nor secret, and is closed again. */
export interface Closed {
  plan: LoggedAs<"plan"> | undefined;
  secret: string | undefined;
  /** Those that wait for approval. */
  declines: LoggedAs<"propose-decline">[];
}

export interface ClosedTurn {
  /** The entry that closed it. */
  seq: number;
  turn: number;
  /** The entry that ended it. */
  report: number | undefined;
}

/** What a turn's battle did to armies and land besides its losses, kept so that a void can undo it. */
export interface Aftermath {
  armies: { before: Army; after: Army }[];
  /** `from` and `to` are its owners. */
  places: { id: number; from: number | null; to: number | null }[];
}

export function newGame(server: string): Game {
  return {
    server,
    seq: -1,
    hash: NO_HASH,
    settings: {},
    rulebooks: [],
    battles: [],
    asked: new Map(),
    nations: new Map(),
    nationIds: new Map(),
    armies: new Map(),
    places: new Map(),
    map: { seq: undefined, firstPlace: 1, lastPlace: 0, merged: [] },
    wars: new Map(),
    deliveries: [],
    accounts: new Map(),
    lines: [],
    renames: [],
    handovers: [],
    traitChanges: [],
    calendars: [],
    orders: new Map(),
    sealed: new Set(),
    toOpen: [],
    dropped: [],
    reinforced: new Map(),
    done: new Set(),
    turns: [],
    closed: undefined,
    lastRoll: undefined,
    offers: new Map(),
    deadline: undefined,
    zone: undefined,
    season: { ends: [], started: false, founding: undefined, lastIds: { nations: 0, armies: 0, wars: 0 } },
  };
}

export function seasonNumber({ season }: Game): number {
  return season.ends.length + 1;
}
