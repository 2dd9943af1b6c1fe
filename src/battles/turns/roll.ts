import type { Chain } from "../../campaign/chain.ts";
import { append } from "../../campaign/chain.ts";
import type { Game } from "../../campaign/game.ts";
import { muster } from "../../campaign/muster/muster.ts";
import { openingThisTurn } from "../../campaign/muster/recall.ts";
import { armiesNumbered, nationsOf } from "../../campaign/nations.ts";
import { moveCalendar } from "../../campaign/time/calendar.ts";
import { daysInTurn, turnsAfter } from "../../campaign/time/turn-length.ts";
import { calendarOf, presentTurn } from "../../campaign/time/turns.ts";
import { countOf } from "../../engine/holding.ts";
import { reportOf } from "../../engine/play.ts";
import { Refusal, Unconfirmed } from "../../engine/refusal.ts";
import type { Options, Ruleset } from "../../engine/ruleset.ts";
import type { Settings } from "../../engine/settings.ts";
import type { LoggedAs } from "../../log/entry.ts";
import type { PlanItem, Playing } from "../../log/events.ts";
import { type Order, withParties } from "../../log/orders.ts";
import { declareBattle } from "../../reading/input.ts";
import type { Store } from "../../store/store.ts";
import { type Actor, signatureOf } from "../actor.ts";
import { begin, type Taken } from "../begin.ts";
import { asOrdered, betrayalsIn } from "./orders.ts";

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
  for (;;) {
    const result = await store.write(rolling.close.server, (log) => goOn(log, rolling));
    if (result !== "played") return result === "over" ? undefined : result;
  }
}

async function goOn(chain: Chain, rolling: Rolling): Promise<"played" | "over" | LoggedAs<"report">> {
  const { close, actor } = rolling;
  const turn = chain.game.turns.find(({ seq }) => seq === close.seq);
  if (!turn || turn.report !== undefined) return "over";
  const { seq } = chain.game;
  for (let next = turn.item; next < close.body.plan.length; next++) {
    await playItem(chain, rolling, next);
    if (chain.game.seq > seq) return "played";
  }
  return endTurn(chain, actor, close);
}

function endTurn(chain: Chain, actor: Actor, close: LoggedAs<"close">): LoggedAs<"report"> {
  const calendar = calendarOf(chain.game);
  const turn = presentTurn(chain.game);
  if (!calendar || !turn) throw new Error("A closed turn has a calendar");
  const ledger = moveCalendar(chain.game, turnsAfter(calendar, 1));
  return append(chain, { kind: "report", body: { ...signatureOf(actor), of: close.seq, since: turn.seq, ledger } });
}

/** An item that cannot be played lapses, with the cause. A refusal always comes before anything is written. */
async function playItem(chain: Chain, rolling: Rolling, place: number): Promise<void> {
  const { close } = rolling;
  const item = close.body.plan[place];
  if (!item) return;
  const { orders: filed } = chain.game;
  const live = item.orders.filter((seq) => filed.has(seq));
  if (item.orders.length > 0 && live.length === 0) return;

  const playing = (orders: number[]): Playing => ({ close: close.seq, item: place, orders });
  const lapse = async (reason: string, orders: number[]): Promise<void> => {
    const body = { ...signatureOf(atEntry(chain, rolling)), ...playing(orders), reason };
    append(chain, { kind: "lapse", body });
  };
  const fight = async (seqs: number[]): Promise<Taken | undefined> => {
    if (seqs.some((seq) => filed.get(seq)?.state === "overtaken"))
      throw new Refusal("Its nation was retired or changed hands after the turn closed.");
    const [order, ...others] = seqs.flatMap((seq) => filed.get(seq)?.order ?? []);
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
function atEntry({ game }: Chain, { actor }: Rolling, accepted: readonly string[] = []): Actor {
  return { ...actor, interaction: `${actor.interaction}.${game.seq + 1}`, accepted };
}

async function obey(chain: Chain, rolling: Rolling, orders: [Order, ...Order[]], turn: Playing): Promise<Taken> {
  const battle = asOrdered(chain.game, rolling.actor.catalogue, orders);
  const { title, at } = orders[0].body;
  const declaration = {
    battle,
    title,
    turn,
    orderedBy: [...new Set(orders.map(({ body }) => body.by))],
    askedAt: Date.parse(at),
  };
  try {
    return await begin(chain, atEntry(chain, rolling), declaration);
  } catch (error) {
    if (!(error instanceof Unconfirmed)) throw error;
    // An army that has lost troops since it was ordered attacks with what it has.
    const mustered = muster(chain.game, battle);
    const input = withParties(battle.input, (party, side, place) => {
      const fielded = mustered.fielded[side][place];
      return fielded && fielded.brings.troops > fielded.free.troops ? { ...party, all: true } : party;
    });
    const actor = atEntry(chain, rolling, betrayalsIn(chain.game, mustered));
    return begin(chain, actor, { ...declaration, battle: { ...battle, input } });
  }
}

/** The turn's opening, unless it was rolled by hand, or a patrol. */
async function unordered(chain: Chain, rolling: Rolling, item: PlanItem, turn: Playing): Promise<Taken | undefined> {
  const ruleset = rolling.actor.catalogue.games.find(({ id }) => id === item.ruleset);
  const action = ruleset?.actions.find(({ id }) => id === item.action);
  if (!ruleset || !action || (!item.armies && openingThisTurn(chain.game, ruleset))) return undefined;
  const options = item.armies ? patrolOptions(chain.game, ruleset, item.armies) : {};
  return begin(chain, atEntry(chain, rolling), {
    battle: declareBattle(ruleset, action, options, rolling.settings),
    turn,
  });
}

function patrolOptions(game: Game, { turn }: Ruleset, ids: number[]): Options {
  const armies = armiesNumbered(game, ids);
  const nations = nationsOf(game, armies);
  const gone = armies.find(
    ({ units, disbanded }) => disbanded || !turn?.patrols?.units.some((kind) => countOf(units, kind) > 0),
  );
  if (gone) throw new Refusal(`${gone.name} is gone.`);
  const [attacker, defender] = armies.map(({ id, name, nation }) => ({
    name: nations.find((known) => known.id === nation)?.name,
    army: { id, name },
  }));
  const calendar = calendarOf(game);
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
