// A whole turn, from its orders and one seed to its entries. It reads no clock and no database.

import { append, type Chain, inPlace } from "../campaign/chain.ts";
import type { Game } from "../campaign/game.ts";
import { openingThisTurn } from "../campaign/muster/recall.ts";
import { nextId } from "../campaign/nations.ts";
import { foeOf, joined, newWar } from "../campaign/war/wars.ts";
import type { Catalogue } from "../engine/catalogue.ts";
import { groupsOf } from "../engine/groups.ts";
import type { Meter } from "../engine/meter.ts";
import { Refusal } from "../engine/refusal.ts";
import type { Action, Ruleset } from "../engine/ruleset.ts";
import { canBeOrdered, sequenceOf } from "../engine/ruleset.ts";
import type { LoggedAs } from "../log/entry.ts";
import type { Signature } from "../log/events.ts";
import type { War } from "../log/ledger.ts";
import { forceKey, type Order } from "../log/turns.ts";
import { deriveSeed } from "../rng/seed.ts";
import { unsettled, withdrawStranded } from "./aftermath.ts";
import { boardOf } from "./board.ts";
import { endTurn } from "./end.ts";
import { playRaids } from "./raids.ts";
import { playAtSea } from "./sea.ts";
import { ordersOf } from "./sealing.ts";
import { playStep } from "./step.ts";
import { conclude, fight, isLive, lapse, type March, ordersTo, type Turn, turnOf } from "./turn.ts";

/** `signature.interaction` is the id that Discord picked after the close: a press, or the plan's own message. */
export function rollTurn(chain: Chain, catalogue: Catalogue, signature: Signature, spend?: Meter): LoggedAs<"report"> {
  const { plan, secret } = chain.game.closed ?? {};
  if (!plan || !secret) throw new Refusal("There is no closed turn to roll.");
  const ruleset = catalogue.games.find(({ id }) => id === plan.body.ruleset);
  const orders = ordersOf(chain.game, catalogue);
  const wars = declaredWars(chain.game, ruleset, plan, orders, Date.parse(signature.at));
  const seed = deriveSeed(secret, signature.interaction);
  const ledger = wars.length > 0 ? { wars } : undefined;
  const { seq: roll } = append(chain, { kind: "roll", body: { ...signature, plan: plan.seq, secret, seed, ledger } });

  return inPlace(chain, () => {
    // From here on, who is friend or enemy is fixed.
    const turn = turnOf(chain, catalogue, ruleset, { plan, roll, signature, secret, spend }, orders);
    lapseMisfits(turn);
    withdrawStranded(turn);
    relocate(turn);
    if (ruleset) playActions(turn, ruleset);
    for (const order of ordersTo(turn, "move", "attack")) {
      if (isLive(turn, order)) lapse(turn, [order], { code: "no-such-order" });
    }
    return endTurn(turn);
  });
}

/** Allies who declare on the same nation are one side. Two nations that declare on each other have one war. */
function declaredWars(
  game: Game,
  ruleset: Ruleset | undefined,
  plan: LoggedAs<"plan">,
  orders: Order[],
  now: number,
): War[] {
  const board = boardOf(game, ruleset);
  const declaring = new Set(plan.body.attacks.flatMap(({ order, declares }) => (declares ? order : [])));
  const declarations = orders
    .flatMap((order) =>
      declaring.has(order.seq) && "ruleset" in order && order.ruleset === ruleset?.id && order.declares
        ? { by: order.nation, on: order.declares }
        : [],
    )
    .sort((a, b) => a.on - b.on || a.by - b.by);
  const declared = new Set(declarations.map(({ by, on }) => `${by} ${on}`));

  const wars: War[] = [];
  const atWar = new Set<string>();
  let id = nextId(game, "wars");
  for (const [on, against] of groupsOf(declarations, ({ on }) => on)) {
    const sides: number[][] = [];
    for (const nation of new Set(against.map(({ by }) => by))) {
      if (atWar.has(`${on} ${nation}`)) continue;
      atWar.add(`${nation} ${on}`);
      const isAlly = (other: number): boolean =>
        board.friendly(nation, other) && !declared.has(`${nation} ${other}`) && !declared.has(`${other} ${nation}`);
      const side = sides.find((members) => members.every(isAlly));
      if (side) side.push(nation);
      else sides.push([nation]);
    }
    for (const side of sides) {
      const foesOf = (ids: number[]): ReturnType<typeof foeOf>[] =>
        ids.flatMap((one) => game.nations.get(one) ?? []).map(foeOf);
      const foes = { attacker: foesOf(side), defender: foesOf([on]) };
      const { turn } = plan.body;
      const war = joined(newWar(id++, foes, now), foes, "attacker", { joined: now, drawn: null, declared: turn });
      const isMutual = side.some((nation) => declared.has(`${on} ${nation}`));
      wars.push(isMutual ? { ...war, belligerents: war.belligerents.map((one) => ({ ...one, declared: turn })) } : war);
    }
  }
  return wars;
}

/** Orders in another game, and those that an army has no step for: two moderators may each have ordered it. */
function lapseMisfits(turn: Turn): void {
  const taken = new Set<string>();
  for (const order of ordersTo(turn, "move", "attack", "hold").reverse()) {
    const slot = `${forceKey(order)} ${order.step}`;
    const steps = order.type === "attack" && order.action !== turn.ground?.id ? 1 : turn.steps;
    if (order.type !== "hold" && order.ruleset !== turn.ruleset?.id) {
      conclude(turn, [order], { ending: "lapsed", cause: { code: "other-game" } });
    } else if (order.army !== null && (taken.has(slot) || order.step > steps)) {
      conclude(turn, [order], { ending: "lapsed", cause: { code: "superseded" } });
    } else taken.add(slot);
  }
}

/** With no map, a change of place is a move. */
function relocate(turn: Turn): void {
  for (const order of ordersTo(turn, "relocate")) {
    const army = turn.game.armies.get(order.army);
    if (!army || army.disbanded) conclude(turn, [order], { ending: "lapsed", cause: { code: "force-gone" } });
    // On a map it only brings on an army that stands nowhere, and that is left to the end of the turn.
    else if (!turn.hasMap) {
      conclude(turn, [order], { ending: "moved" }, { armies: [unsettled(turn, army, order.place)] });
    }
  }
}

function playActions(turn: Turn, ruleset: Ruleset): void {
  const { opening, navy, raids } = ruleset.turn ?? {};
  const actions = sequenceOf(ruleset).flatMap((id) => ruleset.actions.find((action) => action.id === id) ?? []);
  const [firstAtSea] = actions.filter(({ id }) => navy?.orders.includes(id));
  // In a game where no land is taken, armies still move.
  const [first] = actions;
  if (!turn.ground && first) playSteps(turn, ruleset, first, ordersTo(turn, "move"));

  for (const action of actions) {
    const aimed = ordersTo(turn, "attack").filter((order) => order.action === action.id);
    const raid = raids?.[action.id];
    if (action.id === opening) playOpening(turn, ruleset, action);
    else if (raid) playRaids(turn, ruleset, raid, aimed);
    else if (navy && action === firstAtSea) playAtSea(turn, ruleset, navy);
    else if (action === turn.ground) playSteps(turn, ruleset, action, [...ordersTo(turn, "move"), ...aimed]);
    else if (canBeOrdered(ruleset, action)) playSteps(turn, ruleset, action, aimed);
  }
}

function playSteps(turn: Turn, ruleset: Ruleset, action: Action, ordered: March[]): void {
  for (let step = 1; step <= turn.steps; step++) {
    const orders = ordered.filter((order) => order.step === step && isLive(turn, order));
    if (orders.length > 0) playStep(turn, { ruleset, action }, orders);
  }
}

/** One that was rolled by hand earlier in the turn stands. */
function playOpening(turn: Turn, ruleset: Ruleset, action: Action): void {
  if (openingThisTurn(turn.game, ruleset)) return;
  const fought = fight(turn, { ruleset, action, forces: { attacker: [], defender: [] } }, []);
  conclude(
    turn,
    [],
    "code" in fought ? { ending: "lapsed", cause: fought } : { ending: "fought", battles: [fought.number] },
  );
}
