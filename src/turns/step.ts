// One step of one action: moves, opposed attacks, attacks that join, and then the attacks in an order drawn by lot.
import { sum } from "../engine/arithmetic.ts";
import { groupsOf } from "../engine/groups.ts";
import { forceKey } from "../log/turns.ts";
import {
  type Attack,
  isCalledOff,
  moveIn,
  playAttack,
  type Step,
  strengthOfOrders,
  targetOf,
  vetted,
} from "./attack.ts";
import { drawsOf } from "./board.ts";
import { byLot, conclude, isLive, type March, stop, type Turn } from "./turn.ts";

export function playStep(turn: Turn, rule: Pick<Step, "ruleset" | "action">, orders: March[]): void {
  const step: Step = { ...rule, turnedBack: new Map(), attacksBy: new Map(), shares: new Map() };
  const attacking = moveIn(turn, vetted(turn, step, orders));
  // An action whose sides are not counted, such as one ship's shot at another, has no attacks to oppose or join.
  const isCounted = drawsOf(rule.action) !== undefined;
  if (isCounted) turnBackOpposed(turn, step, attacking);

  const live = attacking.filter((order) => isLive(turn, order));
  const attacks = isCounted ? joinAttacks(turn, step, live) : live.map((order): Attack => [order]);
  for (const attack of attacks) {
    for (const key of new Set(attack.map(forceKey)))
      step.attacksBy.set(key, [...(step.attacksBy.get(key) ?? []), attack]);
  }
  if (isCounted) shareReserves(turn, step, attacks);
  for (const attack of byLot(turn, attacks, ([leader]) => leader.seq)) playAttack(turn, step, attack);
}

/** Where an order sets out from, in the terms of `targetOf`. A reserve on a map has no one border. */
function sourceOf(turn: Turn, order: March): string | undefined {
  if (order.type === "attack") return forceKey(order);
  const place = turn.placeCalled(turn.game.armies.get(order.army ?? 0)?.place);
  return place && `place ${place.id}`;
}

/** Where enemies attack each other, the direction with the smaller total strength stays to defend. */
function turnBackOpposed(turn: Turn, step: Step, orders: March[]): void {
  const directions = groupsOf(orders, (order) => `${sourceOf(turn, order)} to ${targetOf(order)}`);
  // A direction gives way to an equal one that comes later, so the lots settle a tie.
  for (const ours of byLot(turn, [...directions.values()], ([first]) => `border ${first?.seq}`)) {
    const [first] = ours;
    const theirs = first && directions.get(`${targetOf(first)} to ${sourceOf(turn, first)}`);
    if (!first || !theirs?.some((order) => isLive(turn, order))) continue;
    if (strengthOfOrders(turn, step, ours) > strengthOfOrders(turn, step, theirs)) continue;

    for (const order of ours) step.turnedBack.set(forceKey(order), theirs);
    conclude(turn, ours, { ending: "turned-back", place: first.type === "move" ? first.to : undefined });
    stop(
      turn,
      ours.map(({ army }) => army),
      { code: "turned-back" },
    );
  }
}

/** Strongest first, each joins the first group whose leader is friendly to it, or leads a new one. */
export function joinFriends<Member extends { nation: number }>(
  turn: Turn,
  members: Member[],
  strength: (member: Member) => number,
): [Member, ...Member[]][] {
  const ranked = members.length > 1 ? members.map((member) => ({ member, strength: strength(member) })) : undefined;
  const groups: [Member, ...Member[]][] = [];
  for (const member of ranked?.sort((a, b) => b.strength - a.strength).map((one) => one.member) ?? members) {
    const group = groups.find(([leader]) => turn.friendly(leader.nation, member.nation));
    if (group) group.push(member);
    else groups.push([member]);
  }
  return groups;
}

function joinAttacks(turn: Turn, step: Step, orders: March[]): Attack[] {
  const drawn = byLot(turn, orders, ({ seq }) => `rank ${seq}`);
  return [...groupsOf(drawn, targetOf).values()].flatMap((aimed) =>
    joinFriends(turn, aimed, (order) => strengthOfOrders(turn, step, [order])),
  );
}

/** The attacks on one reserve that are not called off each meet a share of it, in proportion to their strengths. */
function shareReserves(turn: Turn, step: Step, attacks: Attack[]): void {
  const reserveMet = ([order]: Attack): number | null | undefined => {
    if (order.type === "attack") return order.target.army === null ? order.target.nation : null;
    return turn.reserveFights ? turn.game.places.get(order.to)?.owner : null;
  };
  for (const [nation, aimed] of groupsOf(attacks, reserveMet)) {
    if (!nation || aimed.length === 1) continue;
    const earnest = aimed.filter((attack) => !isCalledOff(turn, step, attack));
    const strengths = earnest.map((attack) => strengthOfOrders(turn, step, attack));
    const total = sum(strengths);
    for (const [index, attack] of earnest.entries()) {
      step.shares.set(attack, { nation, fraction: (strengths[index] ?? 0) / total });
    }
  }
}
