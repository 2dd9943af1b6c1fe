// Giving an order. Every check reads the ledger and the author's own orders alone, so no refusal tells of another's.
import type { Chain } from "../campaign/chain.ts";
import type { Game } from "../campaign/game.ts";
import { fullName } from "../campaign/muster/roster.ts";
import { openTurn } from "../campaign/time/turns.ts";
import { type Holding, isEmpty, together, unitsAmong, without } from "../engine/holding.ts";
import { openingOf } from "../engine/play.ts";
import { Ambiguity, askFirst, Refusal } from "../engine/refusal.ts";
import type { Action, Ruleset } from "../engine/ruleset.ts";
import { listed, shortened } from "../engine/words.ts";
import type { LoggedAs } from "../log/entry.ts";
import type { Place } from "../log/ledger.ts";
import { type ForceId, forceKey, type Order, type OrderContent, type OrderTo } from "../log/turns.ts";
import { attempt } from "../reading/attempt.ts";
import { writeHolding } from "../reading/holding.ts";
import { choiceOptions } from "../reading/turn-options.ts";
import {
  garrisonOf,
  isOverwhelming,
  isTooWeak,
  landSought,
  nationFaced,
  strongestFirst,
  withoutSurplus,
} from "./attack.ts";
import {
  type Board,
  boardOf,
  byName,
  canFight,
  drawsOf,
  type Force,
  forceOf,
  hasShips,
  idOf,
  isFleet,
  landOf,
  neighboursOf,
  type Route,
  reachFrom,
} from "./board.ts";
import { strikesOf } from "./raids.ts";
import { type Author, ordersOf, ordersOpenly, seal, withdraw, withLaterSteps } from "./sealing.ts";
import { turnGame } from "./settings.ts";
import { type Clash, termsOf } from "./terms.ts";
import { type Marching, playable } from "./turn.ts";

/** For one nation: its reserve's orders, and the changes to its armies. An army's own are limited by its steps. */
export const MAX_WITHOUT_A_STEP = 100;

export type StepOrder = Extract<OrderContent, { type: "move" | "attack" | "hold" }>;
type Unnumbered<Content> = Content extends unknown ? Omit<Content, "step"> : never;

/** An order before it has its step. */
export type Wish = Unnumbered<StepOrder>;

/** What an order would meet as the ledger now stands. */
export type Prospect =
  { is: "move" | "hold" | "search" | "called-off" | "unopposed" | "overrun" } | { is: "battle"; clashes: Clash[] };

/** The game in which an order is given. `games` are those that are on, and `named` is the one that the order names. */
export function gameOrdered(game: Game, games: readonly Ruleset[], named?: Ruleset): Ruleset {
  const settled = turnGame(game.settings, games);
  if (settled && named && settled.id !== named.id) {
    throw new Refusal(`Turns here are played in ${settled.name}, so there are no orders in ${named.name}.`);
  }
  const ruleset = settled ?? named;
  if (ruleset) return ruleset;
  throw new Refusal(
    "Several games are on, so it is not known which one this is in. A moderator can choose with /setup rule setting:turn.game.",
  );
}

function nameOf({ nation, army }: Force): string {
  return army ? army.name : `${nation.name}'s reserve`;
}

/** Where an army will stand once the steps before this one are played. */
function placeBefore(board: Board, force: Force, step: number, own: readonly Order[]): Place | undefined {
  const moves = own.filter(
    (order): order is OrderTo<"move"> => order.type === "move" && order.army === force.army?.id && order.step < step,
  );
  const [last] = moves.sort((a, b) => b.step - a.step);
  return last ? board.game.places.get(last.to) : board.placeCalled(force.army?.place);
}

/** The step that an army's next order would take: its first free one, or with none its first. */
function nextStepOf(board: Board, force: ForceId, own: readonly Order[]): number {
  const taken = own.filter((order) => "step" in order && order.army === force.army).length;
  return force.army !== null && taken < board.steps ? taken + 1 : 1;
}

/** Where an army's next order would set out from. */
export function nextPlaceOf(board: Board, force: Force, own: readonly Order[]): Place | undefined {
  return placeBefore(board, force, nextStepOf(board, idOf(force), own), own);
}

/** Where a force can be sent from `from`. A fleet may yet sail to a sea, so every crossing counts. */
export function destinationsOf(board: Board, force: Force, from: Place | undefined): Map<Place, Route> {
  if (!force.army) return reachFrom(board, landOf(board, force.nation.id), () => true);
  if (!from) return new Map();
  if (!isFleet(board, force.holding)) return reachFrom(board, from.sea ? [] : [from], () => true);
  return new Map(byName(neighboursOf(board, from).filter(({ sea }) => sea)).map((sea) => [sea, "sea"]));
}

function refuseOutOfReach(board: Board, force: Force, from: Place | undefined, to: Place): Route {
  const reach = destinationsOf(board, force, from);
  const route = reach.get(to);
  if (route) return route;
  if (force.army && !from) {
    throw new Refusal(`${force.army.name} stands nowhere on the map. Give it a place with /army edit.`);
  }
  const fault = from === to ? `${nameOf(force)} will already be in ${to.name}.` : `${to.name} is out of reach.`;
  const places = shortened(listed([...reach.keys()].map(({ name }) => name)), 900) || "nowhere";
  throw new Refusal(`${fault} ${from ? `From ${from.name}, it` : nameOf(force)} can reach ${places}.`);
}

function refuseUnfit(board: Board, action: Action, force: Force): void {
  if (canFight(board, action, force.holding)) return;
  const min = board.ruleset?.turn?.minTroops;
  const why = min && force.holding.troops > 0 ? `It takes at least ${min} troops` : "It has nothing that can";
  throw new Refusal(`${nameOf(force)} cannot fight that. ${why}.`);
}

function refuseWaitingReserve(board: Board, force: Force): void {
  if (board.hasMap && !force.army && !board.reserveFights) {
    throw new Refusal(`On a map only armies fight, and that is ${nameOf(force)}. /army add forms an army from it.`);
  }
}

function battleOrNot(board: Board, clash: Clash, land: Place | undefined): Prospect {
  if (isTooWeak(board, clash, land)) return { is: "called-off" };
  if (!isOverwhelming(board, clash)) return { is: "battle", clashes: [clash] };
  if (land) return { is: clash.forces.defender.length > 0 ? "overrun" : "unopposed" };
  return { is: "battle", clashes: [withoutSurplus(board, clash)] };
}

function prospectOfMove(board: Board, ruleset: Ruleset, force: Force, from: Place | undefined, to: Place): Prospect {
  refuseWaitingReserve(board, force);
  const route = refuseOutOfReach(board, force, from, to);
  if (to.sea) return { is: "move" };
  if (board.friendly(force.nation.id, to.owner)) {
    if (force.army) return { is: "move" };
    throw new Refusal(`${to.name} is friendly land, and a reserve only attacks.`);
  }
  const { ground: action } = board;
  if (!action) throw new Refusal(`No land changes hands in ${ruleset.name}, so an army moves only into friendly land.`);
  refuseUnfit(board, action, force);
  const garrison = garrisonOf(board, to, (id) => forceOf(board, id)).filter(
    ({ nation, holding }) => canFight(board, action, holding) && nation.id !== force.nation.id,
  );
  const forces = { attacker: [force], defender: strongestFirst(board, { ruleset, action }, garrison) };
  return battleOrNot(board, { ruleset, action, forces, place: to, landing: route === "sea" }, to);
}

function prospectOfAttack(board: Board, ruleset: Ruleset, action: Action, force: Force, id: ForceId): Prospect {
  const target = forceOf(board, id);
  if (!target) throw new Refusal("That target is retired or disbanded.");
  if (id.nation === force.nation.id) throw new Refusal(`${force.nation.name} cannot attack itself.`);
  const { navy, raids } = ruleset.turn ?? {};
  const raid = raids?.[action.id];

  if (raid) {
    if (board.hasMap && !force.army && hasShips(board, force.holding)) {
      throw new Refusal("On a map, ships fight only in a fleet. /army add forms one.");
    }
    const strikes = strikesOf(board, ruleset, raid, force, id.nation);
    if (strikes.length === 0) throw new Refusal(`${nameOf(force)} has no ${listed(raid.units, "or")} to send.`);
    const clashes = strikes.filter(({ inRange }) => inRange);
    if (clashes.length > 0) return { is: "battle", clashes };
    throw new Refusal(`${target.nation.name} has no land in reach of ${nameOf(force)}.`);
  }
  if (navy?.orders.includes(action.id)) {
    const shipless = [force, target].find((one) => !hasShips(board, one.holding) || (board.hasMap && !one.army));
    if (shipless) throw new Refusal(`${nameOf(shipless)} is not a fleet.`);
    const [ours, theirs] = [force, target].map(({ army }) => board.placeCalled(army?.place));
    // The target may yet sail into a neighbouring sea.
    if (!board.hasMap || (ours && theirs && (ours === theirs || ours.neighbours.includes(theirs.id))))
      return { is: "search" };
    throw new Refusal(`The two fleets must share a sea, and ${nameOf(target)} is too far away. /move sails to it.`);
  }

  for (const one of [force, target]) refuseWaitingReserve(board, one);
  if (board.hasMap && action === board.ground) {
    throw new Refusal("On a map an attack is aimed at a place. Use /move.");
  }
  const [from, place] = [force, target].map(({ army }) => board.placeCalled(army?.place));
  if (place && place !== from) refuseOutOfReach(board, force, from, place);
  for (const one of [force, target]) refuseUnfit(board, action, one);
  return battleOrNot(board, { ruleset, action, forces: { attacker: [force], defender: [target] }, place }, undefined);
}

/** Refuses an order that could not be played in this step as the ledger now stands. */
function prospectOf(board: Board, wish: Wish, step: number, own: readonly Order[]): Prospect {
  const { ruleset } = board;
  const force = forceOf(board, wish, wish.choices, wish.type === "hold" ? undefined : wish.sends);
  if (!force) throw new Refusal("That army has been disbanded.");
  if (wish.type === "hold" || !ruleset) return { is: "hold" };

  const action = wish.type === "attack" ? ruleset.actions.find(({ id }) => id === wish.action) : board.ground;
  const land = landSought(board, { ...wish, step });
  if (step > 1 && (land ? land.sea : action !== board.ground)) throw new Refusal("That can only be a first step.");
  const prospect = ((): Prospect => {
    if (land) return prospectOfMove(board, ruleset, force, placeBefore(board, force, step, own), land);
    if (wish.type === "attack" && action) return prospectOfAttack(board, ruleset, action, force, wish.target);
    throw new Refusal("That is no longer in the game.");
  })();

  if (action && prospect.is !== "move") {
    const missing = [...choiceOptions(ruleset, action).values()].find(
      ({ name, schema }) => !Object.hasOwn(wish.choices, name) && !schema.safeParse(undefined).success,
    );
    if (missing) throw new Refusal(`An attack needs the choice ${missing.name}, which has no default.`);
  }
  for (const clash of prospect.is === "battle" ? prospect.clashes : []) {
    const refusal = playable(clash, (trying) => openingOf(termsOf(board, trying).battle));
    // It blames one of the battle's options, which an order does not have.
    if (refusal instanceof Refusal) throw new Refusal(explainedForAnOrder(refusal));
  }
  return prospect;
}

function explainedForAnOrder({ message, option }: Refusal): string {
  const trait = option?.replace(/^(attacker|defender)-?/, "");
  return `That battle cannot be played. ${trait ? `${option}: ` : ""}${message}\nIn a turn its terms come from the traits on file, which a moderator sets.`;
}

/** An army takes its next free step. If it has none that will do, its author is asked which order to replace. */
function stepFor(board: Board, author: Author, wish: Wish, own: Order[]): { step: number; replaces: Order[] } {
  const given = own.filter((order) => "step" in order).filter((order) => forceKey(order) === forceKey(wish));
  const obstacleTo = (step: number): Refusal | undefined => {
    const prospect = attempt(() => prospectOf(board, wish, step, own));
    return prospect instanceof Refusal ? prospect : undefined;
  };
  const counts = (order: Wish): boolean => order.type !== "hold" && order.sends !== undefined;
  // A reserve may have many orders, so long as each takes a count from it.
  const rivals =
    wish.army === null ? given.filter((order) => !counts(wish) && !counts(order) && order.type === wish.type) : given;
  const next = wish.army === null ? 1 : given.length + 1;
  const isFree = wish.army === null ? rivals.length === 0 : next <= board.steps;
  const obstacle = obstacleTo(isFree ? next : 1);
  if (isFree && !obstacle) return { step: next, replaces: [] };

  const replaceable = rivals.filter(({ step }) => !obstacleTo(step));
  if (replaceable.length === 0) throw obstacle;
  const accepts = ({ seq }: Order): string => `replace order ${seq}`;
  const chosen = replaceable.find((order) => author.accepted.includes(accepts(order)));
  if (chosen) return { step: chosen.step, replaces: withLaterSteps(chosen, own) };

  const force = forceOf(board, wish);
  const name = force ? nameOf(force) : "";
  const question =
    given.length === 1
      ? `${name} already has an order. Replace it with this one?`
      : `${name} already has ${given.length} orders. Which does this one replace? Any after it are withdrawn.`;
  const label = ({ step }: { step: number }): string => (given.length === 1 ? "Replace it" : `Step ${step}`);
  throw new Ambiguity(
    `${isFree && obstacle ? `As step ${next} it cannot be played. ${obstacle.message}\n` : ""}${question}`,
    replaceable.map((order) => ({ label: label(order), options: {}, accepts: accepts(order) })),
  );
}

/** What a reserve has that its orders do not send yet. */
export function unsentOf(board: Board, nation: number, own: readonly Order[]): Holding {
  const sent = own.flatMap((order) => (order.nation === nation && "sends" in order && order.sends) || []);
  const reserve = forceOf(board, { nation, army: null })?.holding ?? together([]);
  return without(reserve, together(sent));
}

/** What a reserve sends when no count is given: all that it has left of what the action is fought with. */
export function allThatSuits(board: Board, action: Action | undefined, unsent: Holding): Holding | undefined {
  const { navy, raids } = board.ruleset?.turn ?? {};
  const draws = action && drawsOf(action);
  if (draws) {
    const { troops = 0, units } = draws(unsent) ?? {};
    return units ? { troops: 0, units } : { troops, units: {} };
  }
  const raid = raids?.[action?.id ?? ""];
  const kinds = raid?.units ?? (navy?.orders.includes(action?.id ?? "") ? navy.ships : undefined);
  const grounded = raid && board.hasMap ? (navy?.ships ?? []) : [];
  return (
    kinds && {
      troops: 0,
      units: unitsAmong(
        unsent.units,
        kinds.filter((kind) => !grounded.includes(kind)),
      ),
    }
  );
}

/** An order in its final form: a ground order against an army on a map is a move, and a reserve's has its count. */
function spelledOut(board: Board, wish: Wish, own: readonly Order[]): Wish {
  if (wish.type === "hold") return wish;
  const action = wish.type === "move" ? board.ground : board.ruleset?.actions.find(({ id }) => id === wish.action);
  const force = forceOf(board, wish);
  if (
    force?.army &&
    wish.sends &&
    !isEmpty(without(allThatSuits(board, action, force.holding) ?? force.holding, wish.sends))
  ) {
    throw new Refusal(
      `An army goes whole. Leave out the count, or split ${force.army.name} with /army edit and /army add.`,
    );
  }
  let sends: Holding | undefined;
  if (force && !force.army) {
    const unsent = unsentOf(board, wish.nation, own);
    sends = wish.sends ?? allThatSuits(board, action, unsent);
    if (sends && (isEmpty(sends) || !isEmpty(without(sends, unsent)))) {
      const isSent = !isEmpty(without(force.holding, unsent));
      throw new Refusal(
        `${fullName(force)} has ${writeHolding(unsent)} outside its armies${isSent ? " that your other orders do not send. Withdraw one in /turn show, or send fewer" : ", which is not enough for that"}.`,
      );
    }
  }
  if (wish.type === "move") return { ...wish, sends };
  const { action: _, target, ...common } = wish;
  const land = action === board.ground ? board.placeCalled(board.game.armies.get(target.army ?? 0)?.place) : undefined;
  return land ? { ...common, type: "move", to: land.id, sends } : { ...wish, sends };
}

/** The nation on which this order would declare war. */
export function enemyMade(board: Board, order: Marching): number | undefined {
  const nation = nationFaced(board, order);
  const isPeaceful = order.type === "move" && board.friendly(order.nation, nation);
  return nation === null || isPeaceful || board.atWar(order.nation, nation) ? undefined : nation;
}

export function warWarning(board: Board, nation: number, enemy: number): string {
  const [ours, theirs] = [nation, enemy].map((id) => board.game.nations.get(id)?.name);
  const standing = board.friendly(nation, enemy) ? "allies" : "at peace";
  return `${ours} and ${theirs} are ${standing}. This order declares war when the turn is rolled.`;
}

/** An order as it would be sealed, and what it would meet. It may still have to replace another. */
export function previewOf(board: Board, typed: Wish, own: readonly Order[]): { order: StepOrder; prospect: Prospect } {
  const wish = spelledOut(board, typed, own);
  const next = nextStepOf(board, wish, own);
  const step = attempt(() => prospectOf(board, wish, next, own)) instanceof Refusal ? 1 : next;
  return { order: { ...wish, step }, prospect: prospectOf(board, wish, step, own) };
}

export function refuseTooMany(own: readonly Order[], nation: number): void {
  const stepless = own.filter((order) => order.nation === nation && !("step" in order && order.army !== null));
  if (stepless.length >= MAX_WITHOUT_A_STEP) {
    throw new Refusal(
      `The limit is ${MAX_WITHOUT_A_STEP} orders a turn for a nation's reserve and changes to its armies.`,
    );
  }
}

export interface Given {
  entry: LoggedAs<"sealed">;
  order: StepOrder;
  prospect: Prospect;
  replaced: Order[];
}

/** Refuses an order that could not be played as the ledger now stands, and otherwise seals it. */
export function giveOrder(chain: Chain, author: Author, ruleset: Ruleset | undefined, typed: Wish): Given {
  const { game } = chain;
  openTurn(game);
  const nation = game.nations.get(typed.nation);
  if (!nation) throw new Error(`Nation ${typed.nation} is not on file`);
  const open = ordersOpenly(game, author, nation);
  const board = boardOf(game, ruleset);
  const own = ordersOf(game, author.catalogue, author.signature.by);
  if (typed.army === null) refuseTooMany(own, nation.id);

  const wish = spelledOut(board, typed, own);
  const { step, replaces } = stepFor(board, author, wish, own);
  const prospect = prospectOf(board, wish, step, own);
  const order: StepOrder = { ...wish, step };
  if (order.type !== "hold") {
    order.declares = enemyMade(board, order);
    if (order.declares) askFirst(author, [warWarning(board, nation.id, order.declares)], "Declare war");
  }
  withdraw(chain, author, replaces);
  return { entry: seal(chain, author, order, open), order, prospect, replaced: replaces };
}
