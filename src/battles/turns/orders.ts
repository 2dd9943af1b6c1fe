import type { z } from "zod";
import type { Chain } from "../../campaign/chain.ts";
import { append } from "../../campaign/chain.ts";
import type { Game } from "../../campaign/game.ts";
import { warConcerns } from "../../campaign/muster/concerns.ts";
import { type Mustered, muster } from "../../campaign/muster/muster.ts";
import { fullName } from "../../campaign/muster/roster.ts";
import { nationsNumbered } from "../../campaign/nations.ts";
import { openTurn, ordersThatAre } from "../../campaign/time/turns.ts";
import { foeOf } from "../../campaign/war/wars.ts";
import { sum } from "../../engine/arithmetic.ts";
import type { Catalogue } from "../../engine/catalogue.ts";
import { openingOf } from "../../engine/play.ts";
import { askFirst, Refusal } from "../../engine/refusal.ts";
import { type Action, type Battle, partiesOf, type Ruleset } from "../../engine/ruleset.ts";
import { bothSides, bySide, SIDES } from "../../engine/sides.ts";
import { grouped, quoted } from "../../engine/words.ts";
import { setupOf } from "../../log/history.ts";
import { battleOrdered, type Order, partiesIn } from "../../log/orders.ts";
import { isTheDefenders } from "../../reading/challenge.ts";
import { newSecret } from "../../rng/seed.ts";
import { type Actor, requireModerator, signatureOf } from "../actor.ts";

const MOST_BY_A_MODERATOR = 2500;
const MOST_BY_A_PLAYER = 50;

/** The options that an order may give: none of the defender's but its name, and none that the turn decides. */
export function orderShape({ turn }: Ruleset, action: Action): z.ZodObject["shape"] {
  const isTheirs = (name: string): boolean =>
    (name !== "defender" && isTheDefenders(name, action)) || Boolean(turn?.reserved?.includes(name));
  return Object.fromEntries(Object.entries(action.input.shape).filter(([name]) => !isTheirs(name)));
}

/** Refuses an order that could not be played as the ledger now stands, and otherwise seals it. */
export function giveOrder(
  chain: Chain,
  actor: Actor,
  typed: Battle,
  title: string | undefined,
): { order: Order; battle: Battle } {
  const { turn } = openTurn(chain.game);
  typed.ruleset.turn?.vet?.(typed.input);
  const mustered = muster(chain.game, typed, actor);
  const { battle, declared, fielded } = mustered;
  refuseOthersForces(actor, mustered);
  if (!actor.moderator) refuseDecrees(declared);

  const betrayals = betrayalsIn(chain.game, mustered);
  const faults = mustered.concerns.filter((concern) => !betrayals.includes(concern));
  if (faults.length > 0) throw new Refusal(faults.slice(0, 8).join("\n"));
  openingOf(battle);
  refuseOverlap(chain.game, actor, mustered);
  askFirst(actor, betrayals, "Order anyway");

  const nations = bySide((side) => fielded[side].map(({ nation }) => nation.id));
  const body = { ...signatureOf(actor), salt: newSecret(), turn, ...setupOf(declared), title, nations };
  return { order: append(chain, { kind: "order", body }, { hidden: true }), battle };
}

/** Attacking an ally is the author's to decide, so it is asked when the order is given and never again. */
export function betrayalsIn(game: Game, { fielded }: Mustered): string[] {
  return warConcerns(
    game,
    bySide((side) => fielded[side].map(({ nation }) => foeOf(nation))),
    undefined,
  );
}

function refuseOthersForces({ member, moderator }: Actor, { declared, fielded }: Mustered): void {
  const parties = partiesOf(declared);
  for (const side of SIDES) {
    const stranger = parties[side].find(({ name }) => !fielded[side].some(({ party }) => party.name === name));
    if (stranger)
      throw new Refusal(
        `${quoted(stranger.name)} is not registered. An order is between armies or nations on the ledger.`,
        side,
      );
  }
  const foreign = fielded.attacker.find(({ nation }) => nation.owner !== member);
  if (foreign && !moderator)
    throw new Refusal(`Only ${foreign.nation.name}'s owner, or a moderator, can give it orders.`);
  const played = fielded.attacker.find(({ nation: { owner } }) => owner !== null && owner !== member);
  if (played && fielded.defender.some(({ nation }) => nation.owner === member)) {
    throw new Refusal(`${played.nation.name} has a player, so you cannot order it against a nation of your own.`);
  }
  if (fielded.defender.some(({ party: { player }, nation }) => player && player !== nation.owner)) {
    throw new Refusal("Leave out the mention, which would give that member the defender's buttons.", "defender");
  }
  if (parties.defender.some((party) => (party.troops !== undefined && !party.all) || "notes" in party)) {
    throw new Refusal(
      "Give the army's or nation's name alone. Its strength and traits come from the ledger.",
      "defender",
    );
  }
}

/** What only a moderator may put on file, a player may not write into an order either. */
function refuseDecrees({ ruleset: { traits, armyTraits }, input }: Battle): void {
  const option = Object.keys({ ...traits, ...armyTraits?.decreed })
    .map((trait) => `attacker-${trait}`)
    .find((name) => input[name] !== undefined);
  const claimed = partiesIn(input, "attacker").some((party) => "notes" in party) ? "the notes in brackets" : option;
  if (claimed)
    throw new Refusal(`Leave out ${claimed}. An army's traits come from the ledger, where a moderator sets them.`);
}

/** Only the author's own orders are counted, since a refusal must say nothing of anyone else's. */
function refuseOverlap(game: Game, { member, moderator }: Actor, { battle, fielded }: Mustered): void {
  const most = moderator ? MOST_BY_A_MODERATOR : MOST_BY_A_PLAYER;
  if (ownOrders(game, member).length >= most)
    throw new Refusal(`The limit is ${grouped(most)} orders a turn from one member.`);
  if (!battle.ruleset.turn?.once?.includes(battle.action.id)) return;

  const alike = ownOrders(game, member).filter(
    ({ body }) => body.ruleset === battle.ruleset.id && body.action === battle.action.id,
  );
  for (const holder of fielded.attacker) {
    const sent = alike.flatMap(({ body }) =>
      partiesIn(body.input, "attacker").filter(
        ({ army }, index) => body.nations.attacker[index] === holder.nation.id && army?.id === holder.army?.id,
      ),
    );
    const ordered = sum(sent.map(({ troops = 0 }) => troops));
    if (ordered > 0 && ordered + holder.brings.troops > holder.free.troops) {
      throw new Refusal(
        `You have already ordered ${grouped(ordered)} of ${fullName(holder)} to attack, and troops attack once a turn. Withdraw that order in /turn show, or send fewer.`,
      );
    }
  }
}

/** The battle that one order asks for, or two that meet, with each nation under its present name. */
export function asOrdered(game: Game, catalogue: Catalogue, orders: [Order, ...Order[]]): Battle {
  const nations = nationsNumbered(
    game,
    orders.flatMap(({ body }) => bothSides(body.nations)),
  );
  return battleOrdered(orders, catalogue, (id) => nations.find((nation) => nation.id === id)?.name);
}

export function ownOrders(game: Game, member: string): Order[] {
  return ordersThatAre(game, "sealed").filter(({ body }) => body.by === member);
}

export function withdrawableOrder(game: Game, actor: Actor, seq: number): Order {
  openTurn(game);
  const own = ownOrders(game, actor.member).find((order) => order.seq === seq);
  if (!own) throw new Refusal("You have no such sealed order. /turn show lists yours.");
  return own;
}

/** An opened order that is still to be rolled. */
export function declinableOrder(game: Game, actor: Actor, seq: number): Order {
  requireModerator(actor, "decline an order");
  const order = ordersThatAre(game, "opened", "overtaken").find((opened) => opened.seq === seq);
  if (!order) throw new Refusal("That order is not waiting to be rolled, so nothing was done.");
  return order;
}
