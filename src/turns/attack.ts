// One attack: who defends, whether there is a battle at all, and what it wins.
import { groupsOf } from "../engine/groups.ts";
import { together } from "../engine/holding.ts";
import type { Action, Ruleset } from "../engine/ruleset.ts";
import { bySide } from "../engine/sides.ts";
import type { Place } from "../log/ledger.ts";
import { type Cause, forceKey, type Result } from "../log/turns.ts";
import { concludeAttack, unsettled } from "./aftermath.ts";
import {
  armiesIn,
  type Board,
  canCross,
  canFight,
  drawsOf,
  type Force,
  idOf,
  landOf,
  originOf,
  ownerOf,
  type Route,
  routeTo,
} from "./board.ts";
import { type Clash, cutTo, fractionOf, ownStrength, sizeOf, strengthOf } from "./terms.ts";
import {
  conclude,
  fight,
  isLive,
  lapse,
  type March,
  type Marching,
  sentBy,
  standing,
  stop,
  type Turn,
} from "./turn.ts";

/** The orders that attack one target together, the leading force's first. */
export type Attack = [March, ...March[]];

/** What is settled before a step's attacks are played. */
export interface Step {
  ruleset: Ruleset;
  action: Action;
  /** For each force that was turned back, by its key: the orders that it gave way to. */
  turnedBack: Map<string, March[]>;
  /** The attacks that each force is in, by its key. */
  attacksBy: Map<string, Attack[]>;
  /** The part of a nation's reserve that an attack meets. */
  shares: Map<Attack, { nation: number; fraction: number }>;
}

export function targetOf(order: March): string {
  return order.type === "move" ? `place ${order.to}` : forceKey(order.target);
}

/** The nation that an order is aimed at, or into whose land it moves. */
export function nationFaced(board: Board, order: Marching): number | null {
  return order.type === "attack" ? order.target.nation : ownerOf(board, landSought(board, order));
}

export function landSought({ game }: Board, order: Marching): Place | undefined {
  return order.type === "move" ? game.places.get(order.to) : undefined;
}

function routeOf(turn: Turn, force: Force, to: Place): Route | undefined {
  return routeTo(turn, originOf(turn, force), to, (sea) => canCross(turn, force.nation.id, sea));
}

/** Why an order cannot be played as things now stand. */
function obstacleTo(turn: Turn, { action }: Step, order: March): Cause | undefined {
  const force = sentBy(turn, order);
  if (!force) return { code: "force-gone" };
  const enemy = nationFaced(turn, order);

  if (order.type === "move") {
    const land = landSought(turn, order);
    if (!land || (!force.army && !turn.reserveFights)) return { code: "out-of-reach" };
    if (!routeOf(turn, force, land)) {
      return { code: routeTo(turn, originOf(turn, force), land, () => true) ? "no-fleet" : "out-of-reach" };
    }
    if (turn.friendly(order.nation, enemy)) return force.army ? undefined : { code: "already-friendly" };
    if (!turn.ground) return { code: "out-of-reach" };
  } else if (!standing(turn, order.target)) return { code: "target-gone" };
  else if (turn.hasMap && action === turn.ground) return { code: "out-of-reach" };

  if (enemy !== null && !turn.atWar(order.nation, enemy)) return { code: "not-at-war", nation: enemy };
  return canFight(turn, action, force.holding) ? undefined : { code: "force-gone" };
}

/** Lets those orders lapse that cannot be played, and gives the rest. */
export function vetted(turn: Turn, step: Step, orders: March[]): March[] {
  for (const order of orders) {
    const cause = isLive(turn, order) && obstacleTo(turn, step, order);
    if (cause) lapse(turn, [order], cause, { place: landSought(turn, order)?.id });
  }
  return orders.filter((order) => isLive(turn, order));
}

/** Moves those armies whose orders are for friendly land, and gives the other orders. */
export function moveIn(turn: Turn, orders: March[]): March[] {
  for (const order of orders) {
    const land = landSought(turn, order);
    const army = turn.game.armies.get(order.army ?? 0);
    if (!land || !army || !turn.friendly(order.nation, land.owner)) continue;
    conclude(turn, [order], { ending: "moved", place: land.id }, { armies: [unsettled(turn, army, land.name)] });
  }
  return orders.filter((order) => isLive(turn, order));
}

/** What these orders send. A reserve with several of them is one force. */
function forcesSent(turn: Turn, orders: readonly March[]): Force[] {
  return [...groupsOf(orders, forceKey).values()].flatMap(([first, ...others]) => {
    const sends = first?.sends && together([first, ...others].flatMap((order) => order.sends ?? []));
    return (first && sentBy(turn, { ...first, sends })) ?? [];
  });
}

export function strengthOfOrders(turn: Turn, step: Step, orders: readonly March[]): number {
  return ownStrength(turn, step, forcesSent(turn, orders));
}

export function strongestFirst(board: Board, rule: Pick<Step, "ruleset" | "action">, forces: Force[]): Force[] {
  if (forces.length < 2) return forces;
  return forces
    .map((force) => ({ force, strength: ownStrength(board, rule, [force]) }))
    .sort((a, b) => b.strength - a.strength)
    .map(({ force }) => force);
}

/** Every army on the land, or its owner's reserve if that fights. `forceOf` gives each as it stands. */
export function garrisonOf(
  board: Board,
  land: Place,
  forceOf: (id: { nation: number; army: number | null }) => Force | undefined,
): Force[] {
  const ids = board.reserveFights
    ? [{ nation: land.owner ?? 0, army: null }]
    : armiesIn(board, land).map(({ nation, id }) => ({ nation, army: id }));
  return ids.flatMap((id) => forceOf(id) ?? []);
}

/** With no land at stake, they are the target and every force that attacks together with it. */
function defendersOf(turn: Turn, step: Step, order: March, attackers: Force[]): Force[] {
  if (order.type === "move") {
    const land = landSought(turn, order);
    return land
      ? strongestFirst(
          turn,
          step,
          garrisonOf(turn, land, (id) => standing(turn, id)),
        )
      : [];
  }
  const target = forceKey(order.target);
  const partners = (step.attacksBy.get(target) ?? [])
    .flat()
    .filter(
      (other) => forceKey(other) !== target && !attackers.some(({ nation }) => turn.friendly(nation.id, other.nation)),
    );
  // A newcomer forms armies at once, and must not slip out of an attack on its reserve by doing so.
  const drawnOff = [...(order.target.army === null ? turn.game.reinforced : [])].flatMap(([army, seq]) =>
    seq > order.seq &&
    turn.game.armies.get(army)?.nation === order.target.nation &&
    !partners.some((other) => other.army === army)
      ? (standing(turn, { nation: order.target.nation, army }) ?? [])
      : [],
  );
  return [standing(turn, order.target) ?? [], drawnOff, forcesSent(turn, partners)].flat();
}

/** The two sides of an attack as they now stand, with a reserve counted whole. */
function clashOf(turn: Turn, step: Step, orders: Attack): Clash {
  const { ruleset, action } = step;
  const [leader] = orders;
  const land = landSought(turn, leader);
  const attacker = strongestFirst(turn, step, forcesSent(turn, orders));
  const defenders = defendersOf(turn, step, leader, attacker);
  const defender = defenders.filter(({ holding }) => canFight(turn, action, holding));

  const isMostOf = (forces: Force[], passes: (force: Force) => boolean): boolean =>
    2 * sizeOf(action, forces.filter(passes)) > sizeOf(action, forces);
  return {
    ruleset,
    action,
    forces: { attacker, defender },
    place: land ?? turn.placeCalled(defenders[0]?.army?.place),
    meeting: isMostOf(defender, (force) =>
      (step.turnedBack.get(forceKey(idOf(force))) ?? []).some((order) => orders.includes(order)),
    ),
    landing: land !== undefined && isMostOf(attacker, (force) => routeOf(turn, force, land) === "sea"),
  };
}

/** `turn.mismatch`, or 0 where it does not apply. */
function mismatchIn(board: Board, { action, forces }: Clash): number {
  const isOfTroops = forces.attacker.every(({ holding }) => {
    const drawn = drawsOf(action)?.(holding);
    return drawn && !drawn.units;
  });
  return isOfTroops ? board.mismatch : 0;
}

/** Whether the attack has under a tenth of the defenders' strength. `land` is what it would take. */
export function isTooWeak(board: Board, clash: Clash, land: Place | undefined): boolean {
  const mismatch = mismatchIn(board, clash);
  if (mismatch === 0) return false;
  const attack = mismatch * ownStrength(board, clash, clash.forces.attacker);
  if (clash.forces.defender.length > 0) return attack < strengthOf(board, clash, "defender");

  // A handful cannot occupy a great nation's land, even where nobody stands.
  const nation = board.game.nations.get(land?.owner ?? 0);
  if (!nation || nation.retired) return false;
  const holding = { troops: Math.floor(nation.troops / landOf(board, nation.id).length), units: {} };
  const people = { nation, army: undefined, holding, choices: {} };
  return canFight(board, clash.action, holding) && attack < ownStrength(board, clash, [people]);
}

/** Whether there are no defenders, or they have under a tenth of the attack's strength. */
export function isOverwhelming(board: Board, clash: Clash): boolean {
  if (clash.forces.defender.length === 0) return true;
  const mismatch = mismatchIn(board, clash);
  return (
    mismatch > 0 && mismatch * strengthOf(board, clash, "defender") < ownStrength(board, clash, clash.forces.attacker)
  );
}

export function isCalledOff(turn: Turn, step: Step, attack: Attack): boolean {
  return isTooWeak(turn, clashOf(turn, step, attack), landSought(turn, attack[0]));
}

function withShare(turn: Turn, clash: Clash, share: { nation: number; fraction: number } | undefined): Clash {
  const defender = clash.forces.defender
    .map((force) =>
      force.army || force.nation.id !== share?.nation
        ? force
        : { ...force, holding: fractionOf(force.holding, share.fraction) },
    )
    .filter(({ holding }) => canFight(turn, clash.action, holding));
  return { ...clash, forces: { ...clash.forces, defender } };
}

/** With no land to win, an overwhelming attack is fought by only as many as are ten times as strong. */
export function withoutSurplus(board: Board, clash: Clash): Clash {
  const wanted = board.mismatch * strengthOf(board, clash, "defender");
  const min = clash.ruleset.turn?.minTroops ?? 1;
  const sending = (troops: number): Force[] => cutTo(clash.forces.attacker, troops, min);
  let [tooFew, enough] = [min - 1, sizeOf(clash.action, clash.forces.attacker)];
  while (enough - tooFew > 1) {
    const troops = Math.floor((tooFew + enough) / 2);
    if (ownStrength(board, clash, sending(troops)) >= wanted) enough = troops;
    else tooFew = troops;
  }
  return { ...clash, forces: { ...clash.forces, attacker: sending(enough) } };
}

export function playAttack(turn: Turn, step: Step, attack: Attack): void {
  const [first, ...others] = moveIn(turn, vetted(turn, step, attack));
  if (!first) return;
  const orders: Attack = [first, ...others];
  const land = landSought(turn, first);
  const whole = clashOf(turn, step, orders);
  const armies = bySide((side) => whole.forces[side].flatMap(({ army }) => army?.id ?? []));
  const facts: Partial<Result> = {
    lot: attack[0].seq,
    place: whole.place?.id,
    forces: bySide((side) => whole.forces[side].map(idOf)),
  };
  const taken = land && { place: land, owner: whole.forces.attacker[0]?.nation.id ?? first.nation };

  if (isTooWeak(turn, whole, land)) {
    conclude(turn, orders, { ...facts, ending: "called-off" });
    stop(turn, armies.attacker, { code: "called-off" });
    return;
  }

  const met = withShare(turn, whole, step.shares.get(attack));
  const overwhelms = isOverwhelming(turn, met);
  if (met.forces.defender.length === 0 && !land) {
    lapse(turn, orders, { code: "target-gone" }, facts);
    return;
  }
  if (overwhelms && land) {
    const ending = whole.forces.defender.length > 0 ? "overrun" : "unopposed";
    const aftermath = { attacked: armies.attacker, beaten: armies.defender, taken };
    concludeAttack(turn, orders, { ...facts, ending, winner: "attacker" }, aftermath);
    return;
  }

  const fought = fight(turn, overwhelms ? withoutSurplus(turn, met) : met, orders);
  if ("code" in fought) {
    lapse(turn, orders, fought, facts);
    return;
  }
  const { winner } = fought.outcome;
  const winsLand = winner === "attacker" && (step.ruleset.turn?.takesLand?.(fought.outcome) ?? true);
  concludeAttack(
    turn,
    orders,
    { ...facts, ending: "fought", battles: [fought.number], winner },
    {
      attacked: armies.attacker,
      // An action that names no winner at all, not even a draw, beats nobody.
      beaten: winner === undefined ? [] : armies[winner === "attacker" ? "defender" : "attacker"],
      fought: armies.defender,
      taken: winsLand ? taken : undefined,
    },
  );
}
