import { muster } from "../../campaign/muster/muster.ts";
import { openingThisTurn } from "../../campaign/muster/recall.ts";
import { nationsOf } from "../../campaign/naming.ts";
import { moveCalendar } from "../../campaign/time/calendar.ts";
import { daysInTurn, turnsAfter } from "../../campaign/time/turn-length.ts";
import { countOf } from "../../engine/holding.ts";
import { reportOf } from "../../engine/play.ts";
import { Refusal, Unconfirmed } from "../../engine/refusal.ts";
import type { Options, Ruleset } from "../../engine/ruleset.ts";
import type { Settings } from "../../engine/settings.ts";
import type { LoggedAs } from "../../log/entry.ts";
import type { PlanItem, Playing } from "../../log/events.ts";
import { type Order, withParties } from "../../log/orders.ts";
import { declareBattle } from "../../reading/input.ts";
import { append, type Chain } from "../../store/chain.ts";
import { armiesNumbered } from "../../store/ledger/armies.ts";
import { loadCalendar, presentTurn } from "../../store/ledger/calendar.ts";
import type { Records } from "../../store/schema.ts";
import type { Store } from "../../store/store.ts";
import { closedTurn, loadOrders, orderRows } from "../../store/turns.ts";
import { type Actor, signatureOf } from "../actor.ts";
import { begin, type Taken } from "../begin.ts";
import { writePatiently } from "../long/locked.ts";
import { asOrdered, betrayalsIn } from "./orders.ts";

/** Other servers may share the database's one writer, so a turn lets go of it this often. */
const BATTLES_A_COMMIT = 6;

/** A closed turn, and what its battles are played under. */
export interface Rolling {
  close: LoggedAs<"close">;
  actor: Actor;
  settings: Settings;
}

/**
 * Plays what is left of the plan, then advances the calendar. The log says where the plan goes on, so this may be run
 * again after a crash, or twice at once. Only the run that ends the turn is given its report.
 */
export async function rollAll(store: Store, rolling: Rolling): Promise<LoggedAs<"report"> | undefined> {
  const playNext = (): ReturnType<typeof goOn> =>
    writePatiently(store, rolling.close.server, (chain) => goOn(chain, rolling));
  for (;;) {
    const results = await Promise.all(Array.from({ length: BATTLES_A_COMMIT }, playNext));
    if (results.some((result) => result !== "played")) return results.find((result) => typeof result === "object");
  }
}

async function goOn(chain: Chain, rolling: Rolling): Promise<"played" | "over" | LoggedAs<"report">> {
  const { close, actor } = rolling;
  const turn = await closedTurn(chain, { seq: close.seq });
  if (turn?.report !== 0) return "over";
  const { seq } = chain.head;
  for (let next = turn.item; next < close.body.plan.length; next++) {
    await playItem(chain, rolling, next);
    if (chain.head.seq > seq) return "played";
  }
  return endTurn(chain, actor, close);
}

async function endTurn(chain: Chain, actor: Actor, close: LoggedAs<"close">): Promise<LoggedAs<"report">> {
  const calendar = await loadCalendar(chain);
  const turn = await presentTurn(chain);
  if (!calendar || !turn) throw new Error("A closed turn has a calendar");
  const ledger = await moveCalendar(chain, turnsAfter(calendar, 1));
  return append(chain, { kind: "report", body: { ...signatureOf(actor), of: close.seq, since: turn.since, ledger } });
}

/** An item that cannot be played lapses, with the cause. A refusal always comes before anything is written. */
async function playItem(chain: Chain, rolling: Rolling, place: number): Promise<void> {
  const { close } = rolling;
  const item = close.body.plan[place];
  if (!item) return;
  const rows =
    item.orders.length > 0 ? await orderRows(chain, { seqs: item.orders, states: ["opened", "overtaken"] }) : [];
  const live = item.orders.filter((seq) => rows.some((row) => row.seq === seq));
  if (item.orders.length > 0 && live.length === 0) return;

  const playing = (orders: number[]): Playing => ({ close: close.seq, item: place, orders });
  const lapse = async (reason: string, orders: number[]): Promise<void> => {
    const body = { ...signatureOf(atEntry(chain, rolling)), ...playing(orders), reason };
    await append(chain, { kind: "lapse", body });
  };
  const fight = async (seqs: number[]): Promise<Taken | undefined> => {
    if (rows.some(({ seq, state }) => seqs.includes(seq) && state === "overtaken"))
      throw new Refusal("Its nation was retired or changed hands after the turn closed.");
    const [order, ...others] = (await loadOrders(chain, seqs)).sort(
      (a, b) => seqs.indexOf(a.seq) - seqs.indexOf(b.seq),
    );
    return order
      ? obey(chain, rolling, [order, ...others], playing(seqs))
      : unordered(chain, rolling, item, playing([]));
  };
  const play = async (seqs: number[]): Promise<void> => {
    const result = await fight(seqs).catch(causeOf);
    if (typeof result === "object")
      await followOn(chain, rolling, result, playing([])).catch((error: unknown) => lapse(causeOf(error), []));
    // An army that cannot come to a meeting is still there to be attacked.
    else if (result && seqs.length > 1) for (const seq of seqs) await play([seq]);
    else if (result) await lapse(result, seqs);
  };
  await play(live);
}

/** Why a battle was not rolled. A fault is thrown on, and loses no order. */
function causeOf(error: unknown): string {
  if (error instanceof Unconfirmed) return error.warnings.join(" ");
  if (error instanceof Refusal) return error.message;
  throw error;
}

/** One press writes many entries, and each needs an id of its own. */
function atEntry({ head }: Chain, { actor }: Rolling, accepted: readonly string[] = []): Actor {
  return { ...actor, interaction: `${actor.interaction}.${head.seq + 1}`, accepted };
}

async function obey(chain: Chain, rolling: Rolling, orders: [Order, ...Order[]], turn: Playing): Promise<Taken> {
  const battle = await asOrdered(chain, rolling.actor.catalogue, orders);
  const { title, at } = orders[0].body;
  const declaration = {
    battle,
    title,
    turn,
    orderedBy: [...new Set(orders.map(({ body }) => body.by))],
    askedAt: Date.parse(at),
    settings: rolling.settings,
  };
  try {
    return await begin(chain, atEntry(chain, rolling), declaration);
  } catch (error) {
    if (!(error instanceof Unconfirmed)) throw error;
    // An army that has lost troops since it was ordered attacks with what it has.
    const mustered = await muster(chain, battle);
    const input = withParties(battle.input, (party, side, place) => {
      const fielded = mustered.fielded[side][place];
      return fielded && fielded.brings.troops > fielded.free.troops ? { ...party, all: true } : party;
    });
    const actor = atEntry(chain, rolling, await betrayalsIn(chain, mustered));
    return begin(chain, actor, { ...declaration, battle: { ...battle, input } });
  }
}

/** The turn's opening, unless it was rolled by hand, or a patrol. */
async function unordered(chain: Chain, rolling: Rolling, item: PlanItem, turn: Playing): Promise<Taken | undefined> {
  const ruleset = rolling.actor.catalogue.games.find(({ id }) => id === item.ruleset);
  const action = ruleset?.actions.find(({ id }) => id === item.action);
  if (!ruleset || !action || (!item.armies && (await openingThisTurn(chain, ruleset)))) return undefined;
  const options = item.armies ? await patrolOptions(chain, ruleset, item.armies) : {};
  return begin(chain, atEntry(chain, rolling), {
    battle: declareBattle(ruleset, action, options, rolling.settings),
    turn,
  });
}

async function patrolOptions(records: Records, { turn }: Ruleset, ids: number[]): Promise<Options> {
  const armies = await armiesNumbered(records, ids);
  const nations = await nationsOf(records, armies);
  const gone = armies.find(
    ({ units, disbanded }) => disbanded || !turn?.patrols?.units.some((kind) => countOf(units, kind) > 0),
  );
  if (gone) throw new Refusal(`${gone.name} is gone.`);
  const [attacker, defender] = armies.map(({ id, name, nation }) => ({
    name: nations.find((known) => known.id === nation)?.name,
    army: { id, name },
  }));
  const calendar = await loadCalendar(records);
  return { ...(calendar && turn?.patrols?.options(daysInTurn(calendar))), attacker, defender };
}

async function followOn(
  chain: Chain,
  rolling: Rolling,
  { replayed: { battle, played } }: Taken,
  turn: Playing,
): Promise<void> {
  const { ruleset } = battle;
  const next = ruleset.turn?.followsOn && reportOf(battle, played).next;
  const action = next && ruleset.actions.find(({ id }) => id === next.action);
  if (!next || !action) return;
  await begin(chain, atEntry(chain, rolling), {
    battle: declareBattle(ruleset, action, next.options, rolling.settings),
    turn,
  });
}
