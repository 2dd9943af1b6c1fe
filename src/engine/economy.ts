// The game between battles: what nations hold and buy, the values that last, and the rule that runs every turn.
import type { z } from "zod";
import { countOf, type Holding, mapUnits, type Units } from "./holding.ts";
import type { BySide, Side } from "./sides.ts";
import type { Table } from "./table.ts";

/** Troops, units and resources alike, by kind. */
export type Goods = Units;

/** The kind of goods that troops are. */
export const TROOPS = "troops";

export interface Economy {
  /** Kinds of unit that never fight, and that no army holds. */
  resources: readonly string[];
  /** The kinds of unit that it names and leaves to another game to define, spelt as it spells them. */
  borrowed: readonly string[];
  prices: readonly Price[];
  kept: readonly Kept[];
  everyTurn?: EveryTurn;
}

export interface Price {
  kind: string;
  /** How many the price is quoted for. */
  lot: number;
  /** A part of a lot costs its share, rounded up. */
  cost(count: number): Goods;
  /** The most that these resources pay for. */
  affordable(resources: Goods): number;
}

export type KeptValue = number | boolean | string;

/** A value that lasts from one battle to the next. The ledger holds it as the trait of the same name. */
export interface Kept {
  name: string;
  on: "force" | "place";
  /** Reads what a moderator types for it. */
  schema: z.ZodType;
  /** A trait's value, brought within range. With no trait it is the default, and undefined if it cannot be read. */
  read(trait: string | undefined): KeptValue | undefined;
  /** The trait of one force or place, once the value for its whole side has gone `from` one `to` another. */
  moved(trait: string | undefined, from: KeptValue, to: KeptValue): string;
  /** The trait a turn later, if it recovers. */
  recovered?(trait: string): string;
}

/** What a battle leaves behind besides its losses. */
export interface Spoils {
  /** For each party, what its nation's reserve gains. A resource that it loses is negative. */
  gains: BySide<Goods[]>;
  /** One with no side is of the place that was fought over. */
  kept: { name: string; side?: Side; from: KeptValue; to: KeptValue }[];
}

export interface EveryTurn {
  /** The kinds that it reads or changes. */
  kinds: readonly string[];
  /** The kept values that it reads or changes. */
  kept: readonly Kept[];
  /** Never refuses and never asks. */
  resolve(input: TurnInput, table: Table): TurnOutcome;
}

/** All that `every turn` knows of one nation. */
export interface TurnInput {
  name: string;
  turn: number;
  /** How many nations share the turn's limit on work. */
  nations: number;
  atWar: boolean;
  holds: Goods;
  kept: Record<string, KeptValue>;
  /** Its places, with those that are alike counted together. */
  places: { count: number; kept: Record<string, KeptValue> }[];
}

export interface TurnOutcome {
  gained: Goods;
  lost: Goods;
  /** The least that it held of each kind that it lost. What it gained afterwards is in its reserve, and in no army. */
  least: Goods;
  /** Those that changed. */
  kept: Record<string, KeptValue>;
  /** The line at which it broke down. Nothing else is then set. */
  fault?: string | undefined;
}

export function goodsOf({ troops, units }: Holding): Goods {
  return { ...units, ...(troops > 0 && { [TROOPS]: troops }) };
}

export function holdingOf({ [TROOPS]: troops = 0, ...units }: Goods): Holding {
  return { troops, units };
}

/** Adds `change` to `goods`, or with a `sign` of −1 takes it away. */
export function plusGoods(goods: Goods, change: Goods, sign: 1 | -1 = 1): Goods {
  return { ...goods, ...mapUnits(change, (count, kind) => countOf(goods, kind) + sign * count) };
}

export function traitOf(value: KeptValue): string {
  return typeof value === "boolean" ? (value ? "yes" : "no") : String(value);
}
