// The end of a turn: all that takes effect then, in its order.

import { hasSigns } from "../campaign/amounts.ts";
import { blankArmy, reformed, refuseOneMore, sizeAllowed } from "../campaign/armies.ts";
import { append } from "../campaign/chain.ts";
import { closeBooks } from "../campaign/economy/turn.ts";
import { enactSigned } from "../campaign/offers.ts";
import { edited } from "../campaign/register.ts";
import { moveCalendar } from "../campaign/time/calendar.ts";
import { turnsAfter } from "../campaign/time/turn-length.ts";
import { calendarInPlay, presentTurn } from "../campaign/time/turns.ts";
import { armyTraitsOf } from "../campaign/traits.ts";
import { countOf, type Holding, isEmpty, NO_HOLDING, outOf, together, without } from "../engine/holding.ts";
import { Refusal } from "../engine/refusal.ts";
import type { LoggedAs } from "../log/entry.ts";
import type { Army } from "../log/ledger.ts";
import type { Cause, OrderTo } from "../log/turns.ts";
import { attempt } from "../reading/attempt.ts";
import type { Amount, Amounts } from "../reading/holding.ts";
import { disbanded } from "./aftermath.ts";
import { forceOf } from "./board.ts";
import { isAtHome } from "./changes.ts";
import { namesIn } from "./sealing.ts";
import { byLot, conclude, ordersTo, type Turn } from "./turn.ts";

type Change = OrderTo<"form" | "edit" | "disband" | "relocate">;

export function endTurn(turn: Turn): LoggedAs<"report"> {
  changeArmies(turn);
  endHolds(turn);
  runEconomy(turn);
  enactSigned(turn.chain, turn.signature);
  handOver(turn);
  return moveOn(turn);
}

/** Armies grow only from what the reserve had before any shrank, so troops that cross the map miss a turn. */
function changeArmies(turn: Turn): void {
  const orders = ordersTo(turn, "form", "edit", "disband", "relocate");
  const reserves = new Map<number, Holding>();
  for (const { nation } of orders) {
    if (!reserves.has(nation)) reserves.set(nation, forceOf(turn, { nation, army: null })?.holding ?? NO_HOLDING);
  }
  const draw = (nation: number, wanted: Holding): Holding => {
    const reserve = reserves.get(nation) ?? NO_HOLDING;
    reserves.set(nation, without(reserve, wanted));
    return outOf(reserve, wanted);
  };

  // One army's changes keep their order, and a disbanding comes last.
  const sorted = orders.toSorted((a, b) => Number(a.type === "disband") - Number(b.type === "disband"));
  const subject = (order: Change): string => (order.type === "form" ? `form ${order.seq}` : `change ${order.army}`);
  for (const order of byLot(turn, sorted, subject)) {
    const changed = attempt(() => (order.type === "form" ? formed(turn, order, draw) : changedArmy(turn, order, draw)));
    if (changed instanceof Refusal) {
      conclude(turn, [order], { ending: "lapsed", cause: { code: "refused", reason: changed.message } });
    } else if ("code" in changed) conclude(turn, [order], { ending: "lapsed", cause: changed });
    else conclude(turn, [order], { ending: "done" }, { armies: [changed] });
  }
}

type Draw = (nation: number, wanted: Holding) => Holding;

function exactly({ troops, units }: Holding): Amounts {
  const amount = (count: number): Amount => ({ sign: "=", count });
  return {
    troops: amount(troops),
    units: Object.fromEntries(Object.entries(units).map(([kind, count]) => [kind, amount(count)])),
  };
}

function formed(turn: Turn, order: OrderTo<"form">, draw: Draw): Army | Cause {
  const nation = turn.game.nations.get(order.nation);
  if (!nation) return { code: "force-gone" };
  refuseOneMore(turn.game, nation);
  if (!isAtHome(turn, nation.id, order.place)) return { code: "not-on-own-land" };
  const holding = draw(nation.id, order.holds);
  if (isEmpty(holding)) return { code: "reserve-empty" };
  const { name, place, traits } = order;
  const edits = { name, place, traits, holds: exactly(holding), rules: armyTraitsOf(turn.catalogue).rules };
  return reformed(turn.game, { nation, army: blankArmy(turn.game, nation) }, edits, { moderator: true });
}

/** As near to the amounts as an army can come that may have had losses since they were given. */
function wantedBy(army: Army, holds: Amounts): Holding {
  const before = hasSigns(holds) ? army : NO_HOLDING;
  const after = (had: number, amount: Amount | undefined): number =>
    !amount
      ? had
      : amount.sign === "+"
        ? had + amount.count
        : amount.sign === "-"
          ? Math.max(0, had - amount.count)
          : amount.count;
  const changed = Object.entries(holds.units).map(([kind, amount]) => [
    kind,
    after(countOf(before.units, kind), amount),
  ]);
  return { troops: after(before.troops, holds.troops), units: { ...before.units, ...Object.fromEntries(changed) } };
}

function changedArmy(turn: Turn, order: Exclude<Change, { type: "form" }>, draw: Draw): Army | Cause {
  const { nation, army } = forceOf(turn, order) ?? {};
  if (!nation || !army) return { code: "force-gone" };
  if (order.type === "relocate") {
    return isAtHome(turn, nation.id, order.place) ? { ...army, place: order.place } : { code: "not-on-own-land" };
  }
  const resizes = order.type === "disband" || order.holds !== undefined;
  if (resizes && turn.placeCalled(army.place) && !isAtHome(turn, nation.id, army.place))
    return { code: "not-on-own-land" };
  if (order.type === "disband") return disbanded(army);

  const { rules } = armyTraitsOf(turn.catalogue);
  const moderator = order.moderator === true;
  // An army digs in only if it has held all turn.
  const traits = Object.entries(order.traits).filter(
    ([trait, value]) => value === null || !rules.stances.includes(trait) || hasHeld(turn, army),
  );
  if (!order.holds && traits.length === 0) return { code: "did-not-hold" };

  let holds: Amounts | undefined;
  if (order.holds) {
    const allowed = moderator ? undefined : sizeAllowed(army, rules);
    const wanted = wantedBy(army, order.holds);
    const capped = allowed ? together([army, without(outOf(allowed, wanted), army)]) : wanted;
    const growth = without(capped, army);
    const drawn = draw(nation.id, growth);
    const holding = together([outOf(army, capped), drawn]);
    if (!isEmpty(growth) && isEmpty(drawn) && isEmpty(without(army, capped))) return { code: "reserve-empty" };
    if (isEmpty(holding)) return disbanded(army);
    holds = exactly(holding);
  }
  return reformed(turn.game, { nation, army }, { holds, traits: Object.fromEntries(traits), rules }, { moderator });
}

function hasHeld(turn: Turn, { id }: Army): boolean {
  return !turn.unsettled.has(id) && (turn.ordersBy.get(`army ${id}`) ?? []).every(({ type }) => type === "hold");
}

/** A hold may also take up a stance, such as `entrenched`. */
function endHolds(turn: Turn): void {
  const holds = ordersTo(turn, "hold");
  const { stances } = armyTraitsOf(turn.catalogue).rules;
  const armies = holds.flatMap(({ army: id, choices }) => {
    const army = turn.game.armies.get(id ?? 0);
    const taken = Object.entries(choices).filter(([name]) => stances.includes(name));
    if (!army || army.disbanded || taken.length === 0 || !hasHeld(turn, army)) return [];
    return { ...army, traits: { ...army.traits, ...Object.fromEntries(taken) } };
  });
  if (holds.length > 0) conclude(turn, holds, { ending: "held" }, armies.length > 0 ? { armies } : undefined);
}

function handOver(turn: Turn): void {
  for (const order of ordersTo(turn, "handover")) {
    const nation = turn.game.nations.get(order.nation);
    conclude(
      turn,
      [order],
      { ending: "done" },
      nation && { nations: [edited(nation, { owner: order.owner, traits: {} })] },
    );
  }
}

function runEconomy(turn: Turn): void {
  const { chain, catalogue, game, signature, secret, spend } = turn;
  const calendar = calendarInPlay(game);
  const { calendar: _, ...wounded } = moveCalendar(game, turnsAfter(calendar, 1));
  closeBooks(chain, catalogue, { ...signature, seq: turn.roll, secret }, calendar.turn, { wounded, spend });
  turn.game = chain.game;
}

/** The wounded return as the calendar moves, unless the economy has counted them in already. */
function moveOn({ chain, game, plan, signature, results }: Turn): LoggedAs<"report"> {
  const body = {
    ...signature,
    interaction: `${signature.interaction}.report`,
    of: plan.seq,
    since: presentTurn(game)?.seq ?? 0,
    names: namesIn(game, results),
    ledger: moveCalendar(game, turnsAfter(calendarInPlay(game), 1)),
  };
  return append(chain, { kind: "report", body });
}
