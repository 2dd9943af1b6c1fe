import type { z } from "zod";
import { warConcerns } from "../../campaign/muster/concerns.ts";
import { type Mustered, muster } from "../../campaign/muster/muster.ts";
import { fullName } from "../../campaign/muster/roster.ts";
import { openTurn } from "../../campaign/time/turns.ts";
import { foeOf } from "../../campaign/war/wars.ts";
import { sum } from "../../engine/arithmetic.ts";
import type { Catalogue } from "../../engine/catalogue.ts";
import { openingOf } from "../../engine/play.ts";
import { askFirst, Refusal } from "../../engine/refusal.ts";
import { type Action, type Battle, partiesOf, type Ruleset } from "../../engine/ruleset.ts";
import { bothSides, bySide, type Party, SIDES } from "../../engine/sides.ts";
import { grouped, quoted } from "../../engine/words.ts";
import type { LoggedAs } from "../../log/entry.ts";
import { restoreBattle, setupOf } from "../../log/history.ts";
import { battleOrdered, type Order, partiesIn } from "../../log/orders.ts";
import { takesPart } from "../../log/stakes.ts";
import { isTheDefenders } from "../../reading/challenge.ts";
import { newSecret } from "../../rng/seed.ts";
import { append, type Chain } from "../../store/chain.ts";
import { nationsNumbered } from "../../store/ledger/nations.ts";
import type { Records } from "../../store/schema.ts";
import { loadOrders, orderRows, orderSeqs, ordersGiven } from "../../store/turns.ts";
import { type Actor, requireModerator, signatureOf } from "../actor.ts";
import { readAside } from "../long/locked.ts";
import { participantsIn } from "../stakes.ts";

const MOST_BY_A_MODERATOR = 2500;
const MOST_BY_A_PLAYER = 50;

/** The options that an order may give: none of the defender's but its name, and none that the turn decides. */
export function orderShape({ turn }: Ruleset, action: Action): z.ZodObject["shape"] {
  const isTheirs = (name: string): boolean =>
    (name !== "defender" && isTheDefenders(name, action)) || Boolean(turn?.reserved?.includes(name));
  return Object.fromEntries(Object.entries(action.input.shape).filter(([name]) => !isTheirs(name)));
}

/** Refuses an order that could not be played as the ledger now stands, and otherwise seals it. */
export async function giveOrder(
  chain: Chain,
  actor: Actor,
  typed: Battle,
  title: string | undefined,
): Promise<{ order: Order; battle: Battle }> {
  const { turn } = await openTurn(chain);
  typed.ruleset.turn?.vet?.(typed.input);
  const mustered = await readAside(chain, (records) => muster(records, typed, actor));
  const { battle, declared, fielded } = mustered;
  refuseOthersForces(actor, mustered);
  if (!actor.moderator) refuseDecrees(declared);

  const betrayals = await betrayalsIn(chain, mustered);
  const faults = mustered.concerns.filter((concern) => !betrayals.includes(concern));
  if (faults.length > 0) throw new Refusal(faults.slice(0, 8).join("\n"));
  openingOf(battle);
  await refuseOverlap(chain, actor, mustered);
  askFirst(actor, betrayals, "Order anyway");

  const nations = bySide((side) => fielded[side].map(({ nation }) => nation.id));
  const body = { ...signatureOf(actor), salt: newSecret(), turn, ...setupOf(declared), title, nations };
  return { order: await append(chain, { kind: "order", body }, { hidden: true }), battle };
}

/** Attacking an ally is the author's to decide, so it is asked when the order is given and never again. */
export function betrayalsIn(records: Records, { fielded }: Mustered): Promise<string[]> {
  return warConcerns(
    records,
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
async function refuseOverlap(
  records: Records,
  { member, moderator }: Actor,
  { battle, fielded }: Mustered,
): Promise<void> {
  const most = moderator ? MOST_BY_A_MODERATOR : MOST_BY_A_PLAYER;
  if ((await ordersGiven(records, member)) >= most)
    throw new Refusal(`The limit is ${grouped(most)} orders a turn from one member.`);
  if (!battle.ruleset.turn?.once?.includes(battle.action.id)) return;

  // Each order is read once, however many of these allies it sends.
  const sent = new Map<number, Party[]>();
  for (const holder of fielded.attacker) {
    const rows = await orderRows(records, { nation: holder.nation.id, states: ["sealed"] });
    const own = rows.filter(
      ({ author, side, army }) => author === member && side === "attacker" && army === (holder.army?.id ?? null),
    );
    const unread = own.flatMap(({ seq }) => (sent.has(seq) ? [] : seq));
    for (const { seq, body } of await loadOrders(records, unread)) {
      const isAlike = body.ruleset === battle.ruleset.id && body.action === battle.action.id;
      sent.set(seq, isAlike ? partiesIn(body.input, "attacker") : []);
    }
    const ordered = sum(own.map(({ seq, place }) => sent.get(seq)?.[place]?.troops ?? 0));
    if (ordered > 0 && ordered + holder.brings.troops > holder.free.troops) {
      throw new Refusal(
        `You have already ordered ${grouped(ordered)} of ${fullName(holder)} to attack, and troops attack once a turn. Withdraw that order in /turn show, or send fewer.`,
      );
    }
  }
}

/** The battle that one order asks for, or two that meet, with each nation under its present name. */
export async function asOrdered(records: Records, catalogue: Catalogue, orders: [Order, ...Order[]]): Promise<Battle> {
  const nations = await nationsNumbered(
    records,
    orders.flatMap(({ body }) => bothSides(body.nations)),
  );
  return battleOrdered(orders, catalogue, (id) => nations.find((nation) => nation.id === id)?.name);
}

export async function ownOrders(records: Records, member: string): Promise<Order[]> {
  return loadOrders(records, await orderSeqs(records, { author: member, states: ["sealed"] }));
}

export async function withdrawOrder(chain: Chain, actor: Actor, seq: number): Promise<void> {
  await openTurn(chain);
  const [own] = await orderSeqs(chain, { seqs: [seq], author: actor.member, states: ["sealed"] });
  if (!own) throw new Refusal("You have no such sealed order. /turn show lists yours.");
  await append(chain, { kind: "withdraw", body: { ...signatureOf(actor), of: seq } });
}

/** An opened order that is still to be rolled. */
export async function declinableOrder(records: Records, actor: Actor, seq: number): Promise<Order> {
  requireModerator(actor, "decline an order");
  const [order] = await loadOrders(records, await orderSeqs(records, { seqs: [seq], states: ["opened", "overtaken"] }));
  if (!order) throw new Refusal("That order is not waiting to be rolled, so nothing was done.");
  return order;
}

export async function declineOrder(
  chain: Chain,
  actor: Actor,
  seq: number,
  reason: string,
): Promise<{ order: Order; declined: LoggedAs<"decline"> }> {
  const order = await declinableOrder(chain, actor, seq);
  const { stakes } = await participantsIn(chain, order, [restoreBattle(order.body, actor.catalogue)], order.body.by);
  const body = { ...signatureOf(actor), of: seq, reason, stakes: takesPart(stakes, actor.member) ? stakes : undefined };
  return { order, declined: await append(chain, { kind: "decline", body }) };
}
