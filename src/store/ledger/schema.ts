import type { Army, Belligerent, Calendar, Engagement, Movement, War } from "../../log/ledger.ts";

/** Running sums, so that a total is explained without reading the movements behind it. */
export interface Sums {
  /** Always `granted - lost + returned + replenished`. */
  troops: number;
  granted: number;
  lost: number;
  returned: number;
  replenished: number;
  /** How many movements it has had. */
  lines: number;
  /** In unfinished battles. */
  committed: number;
  missing: number;
  wounded: number;
}

/** All of these follow from the entries. */
export interface LedgerSchema {
  nations: Sums & {
    server: string;
    id: number;
    name: string;
    key: string;
    aliases: string;
    owner: string | null;
    traits: string;
    units: string;
    retired: 0 | 1;
    /** The entry that first registered it. */
    seq: number;
  };
  /** The name that a nation gave up at entry `seq`. */
  renames: { server: string; key: string; seq: number; nation: number };
  /** The owner whom a nation lost at entry `seq`. */
  handovers: { server: string; nation: number; seq: number; at: number; owner: string };
  movements: Pick<Movement, "nation" | "amount" | "total" | "cause"> & {
    server: string;
    line: number;
    at: number;
    battle: number | null;
    reason: string | null;
  };
  engagements: Omit<Engagement, "restoredBy" | "detachments" | "unitsLost" | "unitsSettled" | "sizes"> & {
    server: string;
    restored_by: string;
    detail: string;
  };
  armies: Pick<Army, "id" | "nation" | "name" | "place" | "troops" | "full"> & {
    server: string;
    units: string;
    traits: string;
    apart: string;
    disbanded: 0 | 1;
  };
  wars: Omit<War, "belligerents"> & { server: string };
  belligerents: Omit<Belligerent, "nation"> & {
    nation: number | null;
    server: string;
    war: number;
    place: number;
    key: string;
  };
  /** Every setting is kept, since a hidden battle belongs to the turn in which it was rolled. */
  calendar: Omit<Calendar, "length" | "day"> & {
    server: string;
    seq: number;
    months: number | null;
    days: number | null;
    /** How many there had been. */
    battles: number;
  };
}
