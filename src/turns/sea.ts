// Fleets move, search for each other, and fight if they meet.

import { daysInTurn } from "../campaign/time/turn-length.ts";
import { calendarOf } from "../campaign/time/turns.ts";
import { sum } from "../engine/arithmetic.ts";
import { groupsOf } from "../engine/groups.ts";
import { unitsAmong } from "../engine/holding.ts";
import type { Action, Options, Ruleset } from "../engine/ruleset.ts";
import { type BySide, bothSides, bySide, SIDES } from "../engine/sides.ts";
import type { Report } from "../engine/table.ts";
import type { Navy } from "../engine/turn.ts";
import type { Place } from "../log/ledger.ts";
import { type Cause, type ForceId, forceKey, type OrderTo } from "../log/turns.ts";
import { nameKey } from "../reading/names.ts";
import { concludeAttack, unsettled } from "./aftermath.ts";
import { armiesWhere, type Force, hasShips, idOf, isFleet } from "./board.ts";
import { joinFriends } from "./step.ts";
import { byLot, conclude, type Fought, fight, lapse, ordersTo, sentBy, standing, type Turn } from "./turn.ts";

/** Two warring sides in one sea, or two fleets that were ordered against each other. */
interface Search {
  sides: BySide<ForceId[]>;
  sea: Place | undefined;
  orders: OrderTo<"attack">[];
}

export function playAtSea(turn: Turn, ruleset: Ruleset, navy: Navy): void {
  moveFleets(turn);
  const searches = searchesOf(turn);
  for (const order of ordersTo(turn, "attack").filter(({ action }) => navy.orders.includes(action))) {
    const cause = addOrder(turn, searches, order);
    if (cause) lapse(turn, [order], cause);
  }
  const subject = ({ sides }: Search): string => `search ${bothSides(sides).map(forceKey).sort().join()}`;
  for (const search of byLot(turn, searches, subject)) playSearch(turn, ruleset, navy, search);
}

function moveFleets(turn: Turn): void {
  for (const order of ordersTo(turn, "move")) {
    const sea = turn.game.places.get(order.to);
    if (!sea?.sea) continue;
    const fleet = sentBy(turn, order)?.army;
    if (!fleet || !isFleet(turn, fleet)) lapse(turn, [order], { code: "force-gone" });
    else if (!turn.placeCalled(fleet.place)?.neighbours.includes(sea.id))
      lapse(turn, [order], { code: "out-of-reach" });
    else conclude(turn, [order], { ending: "moved", place: sea.id }, { armies: [unsettled(turn, fleet, sea.name)] });
  }
}

/** In each sea, each pair of warring sides searches once, with its fleets joined. */
function searchesOf(turn: Turn): Search[] {
  const fleets = armiesWhere(
    turn,
    (army) => hasShips(turn, army) && (turn.hasMap ? turn.placeCalled(army.place)?.sea === true : army.place !== null),
  );
  const drawn = byLot(turn, fleets, ({ id }) => `fleet ${id}`);
  return [...groupsOf(drawn, ({ place }) => nameKey(place ?? "")).values()].flatMap((there) => {
    const groups = joinFriends(turn, there, ({ units }) => sum(Object.values(units)));
    const sides = groups.map((group) => group.map(({ nation, id }) => ({ nation, army: id })));
    return sides.flatMap((attacker, index) =>
      sides
        .slice(index + 1)
        .filter((others) => attacker.some((one) => others.some((other) => turn.atWar(one.nation, other.nation))))
        .map((defender) => ({ sides: { attacker, defender }, sea: turn.placeCalled(there[0]?.place), orders: [] })),
    );
  });
}

/** An order is part of the search that its two fleets make anyway. With no map it can also bring one about. */
function addOrder(turn: Turn, searches: Search[], order: OrderTo<"attack">): Cause | undefined {
  const [ours, theirs] = [sentBy(turn, order), standing(turn, order.target)];
  if (!ours || !hasShips(turn, ours.holding)) return { code: "force-gone" };
  if (!theirs || !hasShips(turn, theirs.holding)) return { code: "target-gone" };
  if (!turn.atWar(order.nation, order.target.nation)) return { code: "not-at-war", nation: order.target.nation };

  const sideOf = ({ sides }: Search, force: ForceId): string | undefined =>
    SIDES.find((side) => sides[side].some((one) => one.army === force.army && one.nation === force.nation));
  const search = searches.find((one) => {
    const [own, target] = [sideOf(one, order), sideOf(one, order.target)];
    return own && target && own !== target;
  });
  if (search) search.orders.push(order);
  else if (turn.hasMap) return { code: "not-in-one-sea" };
  else searches.push({ sides: { attacker: [idOf(ours)], defender: [order.target] }, sea: undefined, orders: [order] });
  return undefined;
}

function playSearch(turn: Turn, ruleset: Ruleset, navy: Navy, { sides, sea, orders }: Search): void {
  const calendar = calendarOf(turn.game);
  const search = navy.search(
    calendar ? daysInTurn(calendar) : 0,
    orders.map(({ action }) => action),
  );
  // Whoever ordered it attacks. Where both did, it is the one whose order is rolled: the runner of a blockade.
  const drawn = byLot(turn, orders, ({ seq }) => seq);
  const leading = drawn.find(({ action }) => action === search.action) ?? drawn[0];
  const isTurned = leading && sides.defender.some((id) => forceKey(id) === forceKey(leading));
  const ids = isTurned ? { attacker: sides.defender, defender: sides.attacker } : sides;

  const afloat = (id: ForceId): Force[] => {
    // A reserve defends with all its ships, whatever it sent out.
    const isTarget = orders.some(({ target }) => forceKey(target) === forceKey(id));
    const order = isTarget ? undefined : orders.find((one) => forceKey(one) === forceKey(id));
    const force = order ? sentBy(turn, order) : standing(turn, id);
    if (!force || !hasShips(turn, force.holding)) return [];
    return [{ ...force, holding: { troops: 0, units: unitsAmong(force.holding.units, navy.ships) } }];
  };
  const forces = bySide((side) => ids[side].flatMap(afloat));
  const facts = { place: sea?.id, forces: bySide((side) => forces[side].map(idOf)) };
  if (forces.attacker.length === 0 || forces.defender.length === 0) {
    if (orders.length > 0) lapse(turn, orders, { code: forces.attacker.length === 0 ? "force-gone" : "target-gone" });
    return;
  }

  const battles: Fought[] = [];
  let next: Report["next"] | typeof search = search;
  while (next) {
    const action: Action = actionOf(ruleset, next.action);
    const options: Options = next.options;
    const fought = fight(turn, { ruleset, action, forces, place: sea, options }, orders);
    if ("code" in fought && battles.length === 0) {
      lapse(turn, orders, fought, facts);
      return;
    }
    if ("code" in fought) break;
    battles.push(fought);
    next = action.report(fought.battle.input, fought.outcome).next;
  }
  const result = { battles: battles.map(({ number }) => number), winner: battles.at(-1)?.outcome.winner };
  const fleets = bothSides(forces).flatMap(({ army }) => army?.id ?? []);
  concludeAttack(turn, orders, { ...facts, ...result, ending: "fought" }, { fought: fleets });
}

function actionOf({ id, actions }: Ruleset, wanted: string): Action {
  const action = actions.find((one) => one.id === wanted);
  if (!action) throw new Error(`${id} has no action ${wanted}`);
  return action;
}
