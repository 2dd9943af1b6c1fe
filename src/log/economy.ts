// What Umpire and the checker must agree on when `every turn` is run: each nation's input, and its dice.
import {
  type EveryTurn,
  type Goods,
  goodsOf,
  type Kept,
  type KeptValue,
  plusGoods,
  type TurnInput,
} from "../engine/economy.ts";
import { groupsOf } from "../engine/groups.ts";
import { countOf, type Holding } from "../engine/holding.ts";
import { type Dice, seededDice } from "../rng/dice.ts";
import { deriveSeed } from "../rng/seed.ts";
import type { Body } from "./events.ts";
import type { Particulars, Place, War } from "./ledger.ts";

/** So that no entry is too large to read back. */
export const NATIONS_AN_ENTRY = 200;

/** The entry that ended a turn, and the secret that the log had committed to before Discord picked its id. */
export interface EconomyCause {
  seq: number;
  at: string;
  interaction: string;
  secret: string;
}

/** As much of the campaign as `every turn` can see. */
export interface World {
  nations: ReadonlyMap<number, Particulars & Holding>;
  places: ReadonlyMap<number, Place>;
  wars: ReadonlyMap<number, War>;
}

/** Each nation has dice of its own, so none depends on what another rolled. */
export function diceOfRun(
  { secret, interaction }: Pick<EconomyCause, "secret" | "interaction">,
  turn: number,
  ruleset: string,
  nation: number,
): Dice {
  return seededDice(deriveSeed(secret, `${interaction}.economy.${turn}.${ruleset}.${nation}`));
}

/** `kinds` has the ledger's name for each of another game's units that a rulebook names. */
export function ledgerKind(kinds: Readonly<Record<string, string>>, word: string): string {
  return (Object.hasOwn(kinds, word) && kinds[word]) || word;
}

/** For each nation that is not retired, by id and in that order. */
export function turnInputs(
  { nations, places, wars }: World,
  rule: EveryTurn,
  kinds: Readonly<Record<string, string>>,
  turn: number,
): Map<number, TurnInput> {
  const serving = [...nations.values()].filter(({ retired }) => !retired).sort((a, b) => a.id - b.id);
  const owned = groupsOf(
    [...places.values()].sort((a, b) => a.id - b.id),
    ({ owner }) => owner,
  );
  const fighting = [...wars.values()].flatMap(({ ended, belligerents }) => (ended === null ? belligerents : []));
  const atWar = new Set(fighting.flatMap(({ left, nation }) => (left === null ? [nation] : [])));
  // What cannot be read is passed on as it is, and the rule names it in a fault.
  const keptOn = (on: Kept["on"], traits: Record<string, string>): Record<string, KeptValue> =>
    Object.fromEntries(
      rule.kept
        .filter((kept) => kept.on === on)
        .map(({ name, read }) => {
          const trait = Object.hasOwn(traits, name) ? traits[name] : undefined;
          return [name, read(trait) ?? trait ?? ""];
        }),
    );

  return new Map(
    serving.map((nation): [number, TurnInput] => {
      const held = goodsOf(nation);
      const values = (owned.get(nation.id) ?? []).map(({ traits }) => keptOn("place", traits));
      const alike = [...groupsOf(values, (kept) => JSON.stringify(kept)).values()];
      const input = {
        name: nation.name,
        turn,
        nations: serving.length,
        atWar: atWar.has(nation.id),
        holds: Object.fromEntries(rule.kinds.map((word) => [word, countOf(held, ledgerKind(kinds, word))])),
        kept: keptOn("force", nation.traits),
        places: alike.map((group) => ({ count: group.length, kept: group[0] ?? {} })),
      };
      return [nation.id, input];
    }),
  );
}

/** One nation's part in the end of one turn. */
export interface Account {
  nation: number;
  name: string;
  turn: number;
  /** The first entry that it comes from, and the one that ended the turn. */
  seq: number;
  of: number;
  income: Goods;
  /** Purchases included. */
  spending: Goods;
  arrived: Goods;
  /** The line at which a rulebook broke down. */
  fault?: string | undefined;
}

/** Adds one entry to each nation's latest account. */
export function addToAccounts(
  accounts: Map<number, Account>,
  seq: number,
  { of, turn, arrived = [], runs = [] }: Body<"economy">,
): void {
  const add = (nation: number, name: string, more: Partial<Account>): void => {
    const last = accounts.get(nation);
    const before =
      last?.of === of && last.turn === turn
        ? last
        : { nation, name, turn, seq, of, income: {}, spending: {}, arrived: {} };
    const total = (part: "income" | "spending" | "arrived"): Goods => plusGoods(before[part], more[part] ?? {});
    accounts.set(nation, {
      ...before,
      income: total("income"),
      spending: total("spending"),
      arrived: total("arrived"),
      ...(more.fault && { fault: more.fault }),
    });
  };
  for (const { nation, name, goods, paid = {} } of arrived) add(nation, name, { arrived: goods, spending: paid });
  for (const { nation, input, outcome } of runs)
    add(nation, input.name, { income: outcome.gained, spending: outcome.lost, fault: outcome.fault });
}
