// A turn while it is rolled: its orders, its dice, and what it writes to the log.

import type { Chain } from "../campaign/chain.ts";
import { append } from "../campaign/chain.ts";
import { settle } from "../campaign/settle.ts";
import type { Catalogue } from "../engine/catalogue.ts";
import { groupsOf } from "../engine/groups.ts";
import { mapUnits } from "../engine/holding.ts";
import { type Meter, metered, meteredDice } from "../engine/meter.ts";
import { play } from "../engine/play.ts";
import { Refusal } from "../engine/refusal.ts";
import { type Battle, namesOf, type Outcome, partiesOf, type Ruleset } from "../engine/ruleset.ts";
import { bothSides, bySide, SIDES } from "../engine/sides.ts";
import type { Choices } from "../engine/turn.ts";
import type { LoggedAs } from "../log/entry.ts";
import { EDITION, type Event, type Signature, type Start } from "../log/events.ts";
import { setupOf } from "../log/history.ts";
import type { Army, LedgerChange } from "../log/ledger.ts";
import {
  type Cause,
  type ForceId,
  forceKey,
  lotOf,
  type Order,
  type OrderContent,
  type OrderTo,
  type Result,
  subjectOf,
} from "../log/turns.ts";
import { attempt } from "../reading/attempt.ts";
import { seededDice } from "../rng/dice.ts";
import { deriveSeed } from "../rng/seed.ts";
import { type Board, boardOf, type Force, forceOf } from "./board.ts";
import { type Clash, sizeOf, termsOf } from "./terms.ts";

/** A battle of no more troops or units than this does not fail for its size. */
const SMALL_ENOUGH = 10_000;

/** In the units of a `Meter`. */
const WORK_OF_AN_ENTRY = 1000;

/** An order that sends a force somewhere. */
export type Marching = Extract<OrderContent, { type: "move" | "attack" }>;
export type March = OrderTo<"move" | "attack">;

export interface Turn extends Board {
  chain: Chain;
  catalogue: Catalogue;
  plan: LoggedAs<"plan">;
  /** The entry that rolled it. */
  roll: number;
  /** Who rolled it, and the id that Discord picked. */
  signature: Signature;
  secret: string;
  seed: string;
  /** The orders that have not ended yet, by entry. */
  orders: Map<number, Order>;
  /** Each force's orders by its key, in the order of their steps. Those that have ended stay here. */
  ordersBy: Map<string, OrderTo<"move" | "attack" | "hold">[]>;
  /** The armies that have moved, attacked, retreated or been beaten. */
  unsettled: Set<number>;
  /** How many rolls each subject has had. */
  rolls: Map<string, number>;
  results: Result[];
  /** Is told of the work that the turn does, and may break it off. */
  spend: Meter | undefined;
}

export interface Fought {
  number: number;
  battle: Battle;
  outcome: Outcome;
}

export function turnOf(
  chain: Chain,
  catalogue: Catalogue,
  ruleset: Ruleset | undefined,
  rolling: Pick<Turn, "plan" | "roll" | "signature" | "secret" | "spend">,
  orders: Order[],
): Turn {
  const stepOrders = orders.filter((order) => "step" in order).sort((a, b) => a.step - b.step);
  return {
    ...boardOf(chain.game, ruleset),
    ...rolling,
    chain,
    catalogue,
    seed: deriveSeed(rolling.secret, rolling.signature.interaction),
    orders: new Map(orders.map((order) => [order.seq, order])),
    ordersBy: groupsOf(stepOrders, forceKey),
    unsettled: new Set(),
    rolls: new Map(),
    results: [],
  };
}

export function record(turn: Turn, event: Event, battle = 0): void {
  turn.spend?.(WORK_OF_AN_ENTRY);
  append(turn.chain, event, { battle });
}

/** The seed of one roll. It follows from the turn's one secret and id, and from what is being rolled for. */
export function diceFor(turn: Turn, subject: string): { secret: string; interaction: string; seed: string } {
  const count = (turn.rolls.get(subject) ?? 0) + 1;
  const interaction = `${turn.signature.interaction}.${subject}.${count}`;
  return { secret: turn.secret, interaction, seed: deriveSeed(turn.secret, interaction) };
}

export function byLot<Item>(turn: Turn, items: Item[], subject: (item: Item) => number | string): Item[] {
  return items
    .map((item) => ({ item, lot: lotOf(turn.seed, subject(item)) }))
    .sort((a, b) => Number(a.lot > b.lot) - Number(a.lot < b.lot))
    .map(({ item }) => item);
}

export function ordersTo<Type extends Order["type"]>(turn: Turn, ...types: Type[]): OrderTo<Type>[] {
  return [...turn.orders.values()].filter((order): order is OrderTo<Type> => types.some((type) => type === order.type));
}

export function isLive(turn: Turn, { seq }: Order): boolean {
  return turn.orders.has(seq);
}

/** A force's choices count in every battle of the turn. Where its orders differ, the earliest step's count. */
export function choicesOf(turn: Turn, id: ForceId): Choices {
  return Object.assign({}, ...(turn.ordersBy.get(forceKey(id)) ?? []).map(({ choices }) => choices).reverse());
}

/** A force as it now stands, whole. */
export function standing(turn: Turn, id: ForceId): Force | undefined {
  return forceOf(turn, id, choicesOf(turn, id));
}

/** What an order sends, as it now stands. */
export function sentBy(turn: Turn, order: March): Force | undefined {
  return forceOf(turn, order, { ...choicesOf(turn, order), ...order.choices }, order.sends);
}

export function conclude(
  turn: Turn,
  orders: readonly Order[],
  result: Omit<Result, "orders">,
  ledger?: LedgerChange,
): void {
  for (const { seq } of orders) turn.orders.delete(seq);
  const body = { at: turn.signature.at, plan: turn.plan.seq, orders: orders.map(({ seq }) => seq), ...result, ledger };
  turn.results.push(body);
  record(turn, { kind: "result", body });
}

/** An army loses the rest of its orders. A reserve's orders do not depend on each other. */
export function stop(turn: Turn, armies: readonly (Army | number | null | undefined)[], cause: Cause): void {
  for (const army of armies) {
    if (!army) continue;
    const steps = turn.ordersBy.get(forceKey({ nation: 0, army: typeof army === "number" ? army : army.id })) ?? [];
    const rest = steps.filter((order) => order.type !== "hold" && isLive(turn, order));
    if (rest.length > 0) conclude(turn, rest, { ending: "lapsed", cause });
  }
}

export function lapse(turn: Turn, orders: readonly March[], cause: Cause, more: Partial<Result> = {}): void {
  conclude(turn, orders, { ...more, ending: "lapsed", cause });
  stop(
    turn,
    orders.map(({ army }) => army),
    { code: "earlier-lapse" },
  );
}

/** Plays a battle to its end, and records it with its losses. Gives the cause instead if the game refuses it. */
export function fight(turn: Turn, clash: Clash, orders: readonly March[]): Fought | Cause {
  const seqs = orders.map(({ seq }) => seq);
  const played = playable(
    clash,
    (trying) => {
      const { battle, notes } = termsOf(turn, trying);
      const parties = partiesOf(battle);
      const subject = subjectOf(
        seqs,
        SIDES.map((side) => parties[side][0]?.army?.id),
      );
      const dice = diceFor(turn, subject);
      const { spend = () => {} } = turn;
      const watched = { ...battle, action: metered(battle.action, () => spend) };
      return {
        battle,
        notes,
        subject,
        dice,
        ...play(watched, [{ dice: meteredDice(seededDice(dice.seed), spend) }], true),
      };
    },
    ({ outcome }) => outcome?.fault !== undefined,
  );
  if (played instanceof Refusal) return { code: "refused", reason: played.message };
  const { battle, notes, subject, dice, rolls, outcome } = played;
  if (!outcome) throw new Error("A turn's battle is played to its end");
  turn.rolls.set(subject, (turn.rolls.get(subject) ?? 0) + 1);

  const number = turn.game.battles.length + 1;
  const names = namesOf(battle);
  const nations = bySide((side) => [
    ...new Set(
      clash.forces[side].flatMap(
        ({ nation: { id, name } }) => (names[side].includes(name) && turn.game.nations.get(id)) || [],
      ),
    ),
  ]);
  const start: Start = {
    edition: EDITION,
    ...setupOf(battle),
    names,
    players: bySide((side) => [...new Set(nations[side].flatMap(({ owner }) => owner ?? []))]),
    title: orders.find(({ title }) => title)?.title ?? clash.place?.name,
    notes: notes.length > 0 ? notes : undefined,
    orderedBy: orders.length > 0 ? [...new Set(orders.map(({ by }) => by))] : undefined,
    ordered: { plan: turn.plan.seq, orders: seqs },
    place: clash.place?.id,
  };
  const now = Date.parse(turn.signature.at);
  const ledger = settle(
    turn.game,
    { number, battle, outcome, now, place: clash.place?.id ?? null },
    bothSides(nations),
  );
  record(turn, { kind: "step", body: { ...turn.signature, ...dice, step: 0, start, rolls, outcome, ledger } }, number);
  return { number, battle, outcome };
}

/**
 * A rulebook states no limit on a force, but refuses or breaks down on one that would roll too many dice. Both sides
 * are then halved until it can play them, or else a vast army could never be beaten.
 */
export function playable<Played>(
  clash: Clash,
  run: (clash: Clash) => Played,
  brokeDown: (played: Played) => boolean = () => false,
): Played | Refusal {
  const fails = (played: Played | Refusal): boolean => played instanceof Refusal || brokeDown(played);
  const first = attempt(() => run(clash));
  if (!clash.ruleset.rulebook || !fails(first)) return first;

  const half = (count: number): number => Math.ceil(count / 2);
  const halved = ({ holding, ...force }: Force): Force => ({
    ...force,
    holding: { troops: half(holding.troops), units: mapUnits(holding.units, half) },
  });
  let { forces } = clash;
  while (sizeOf(clash.action, bothSides(forces)) > SMALL_ENOUGH) {
    forces = bySide((side) => forces[side].map(halved));
    const played = attempt(() => run({ ...clash, forces }));
    if (!fails(played)) return played;
  }
  return first;
}
