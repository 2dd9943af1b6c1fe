// Orders that strike at a whole nation: air battles and bombardment.
import { openingThisTurn } from "../campaign/muster/recall.ts";
import { isEmpty, NO_HOLDING, unitsAmong } from "../engine/holding.ts";
import type { Ruleset } from "../engine/ruleset.ts";
import { bothSides } from "../engine/sides.ts";
import type { Raid } from "../engine/turn.ts";
import type { Cause, OrderTo } from "../log/turns.ts";
import { concludeAttack } from "./aftermath.ts";
import { type Board, type Force, forceOf, forcesOf, idOf, landOf, originOf, routeTo } from "./board.ts";
import type { Clash } from "./terms.ts";
import { byLot, fight, isLive, lapse, sentBy, type Turn } from "./turn.ts";

/** Whether ships or guns can fire on some of a nation's land. */
function hasInRange(board: Board, force: Force, nation: number): boolean {
  const sea = board.placeCalled(force.army?.place);
  return landOf(board, nation).some((land) =>
    sea?.sea ? sea.neighbours.includes(land.id) : routeTo(board, originOf(board, force), land, () => true),
  );
}

/** The battles of one raid, as things now stand. `inRange` is false where its target is too far away. */
export function strikesOf(
  board: Board,
  ruleset: Ruleset,
  raid: Raid,
  attacker: Force,
  target: number,
): (Clash & { inRange: boolean })[] {
  const reserve = forceOf(board, { nation: target, army: null });
  if (!reserve) return [];
  const only = (force: Force, kinds: readonly string[]): Force => ({
    ...force,
    holding: { troops: 0, units: unitsAmong(force.holding.units, kinds) },
  });

  const opening = openingThisTurn(board.game, ruleset)?.outcome;
  return raid
    .strikes(attacker.holding.units, reserve.nation.units, opening)
    .flatMap(({ action: id, units, needsReach }) => {
      const action = ruleset.actions.find((one) => one.id === id);
      const sent = only(attacker, units.attacker);
      if (!action || isEmpty(sent.holding)) return [];
      const met = forcesOf(board, [reserve.nation])
        .map((force) => only(force, units.defender))
        .filter(({ holding }) => !isEmpty(holding));
      const forces = { attacker: [sent], defender: met.length > 0 ? met : [{ ...reserve, holding: NO_HOLDING }] };
      return { ruleset, action, forces, inRange: !needsReach || !board.hasMap || hasInRange(board, attacker, target) };
    });
}

export function playRaids(turn: Turn, ruleset: Ruleset, raid: Raid, orders: OrderTo<"attack">[]): void {
  for (const order of byLot(turn, orders, ({ seq }) => seq)) {
    const cause = isLive(turn, order) && playRaid(turn, ruleset, raid, order);
    if (cause) lapse(turn, [order], cause);
  }
}

/** Gives the cause if no part of it could be played. */
function playRaid(turn: Turn, ruleset: Ruleset, raid: Raid, order: OrderTo<"attack">): Cause | undefined {
  const attacker = sentBy(turn, order);
  const { nation } = order.target;
  if (!attacker) return { code: "force-gone" };
  if (!turn.atWar(order.nation, nation)) return { code: "not-at-war", nation };

  let cause: Cause = { code: turn.game.nations.get(nation)?.retired ? "target-gone" : "force-gone" };
  const battles: number[] = [];
  const strikes = strikesOf(turn, ruleset, raid, attacker, nation);
  for (const strike of strikes) {
    const fought = strike.inRange ? fight(turn, strike, [order]) : ({ code: "out-of-reach" } as const);
    if ("code" in fought) cause = fought;
    else battles.push(fought.number);
  }
  if (battles.length === 0) return cause;

  const forces = { attacker: [idOf(attacker)], defender: [{ nation, army: null }] };
  const fought = strikes.flatMap((strike) => bothSides(strike.forces)).flatMap(({ army }) => army?.id ?? []);
  const attacked = attacker.army ? [attacker.army.id] : [];
  concludeAttack(turn, [order], { ending: "fought", lot: order.seq, forces, battles }, { attacked, fought });
  return undefined;
}
