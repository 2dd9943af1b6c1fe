import type { Chain } from "../../campaign/chain.ts";
import { append } from "../../campaign/chain.ts";
import type { Game } from "../../campaign/game.ts";
import { allArmies } from "../../campaign/nations.ts";
import { turnsAfter } from "../../campaign/time/turn-length.ts";
import { openTurn, ordersThatAre } from "../../campaign/time/turns.ts";
import { fighting, openWars } from "../../campaign/war/wars.ts";
import type { Catalogue } from "../../engine/catalogue.ts";
import { countOf } from "../../engine/holding.ts";
import { Refusal } from "../../engine/refusal.ts";
import type { Ruleset } from "../../engine/ruleset.ts";
import { bySide, enemyOf, SIDES } from "../../engine/sides.ts";
import { sequenceOf } from "../../engine/turn.ts";
import type { LoggedAs } from "../../log/entry.ts";
import type { PlanItem } from "../../log/events.ts";
import type { Army } from "../../log/ledger.ts";
import { drawLots, type Order, partiesIn } from "../../log/orders.ts";
import { nameKey } from "../../reading/names.ts";
import { deriveSeed } from "../../rng/seed.ts";
import { type Actor, signatureOf } from "../actor.ts";
import { strengthsOf, withMeetings } from "./meetings.ts";

/** Every pair of fleets in one sea would otherwise grow as the square of their number. */
const MOST_PATROLS = 500;

type Drawn = PlanItem & { lot: number };

/** Opens every order at once, and draws the order of play. `games` are those that the server plays. */
export function closeTurn(chain: Chain, actor: Actor, games: readonly Ruleset[]): LoggedAs<"close"> {
  const calendar = openTurn(chain.game);
  // The calendar cannot be mended once the turn is closed, so a turn that could never end is refused now.
  turnsAfter(calendar, 1);
  const { game, secret } = chain;
  const orders = ordersThatAre(game, "sealed");
  const patrols = patrolsIn(game, games, orders);
  const strengths = strengthsOf(game, actor.catalogue, orders);
  const seed = deriveSeed(secret, actor.interaction);
  const lots = drawLots(seed, orders.length + patrols.length);
  const lotted = orders.map((order, place) => ({ order, lot: lots[place] ?? 0 })).sort((a, b) => a.lot - b.lot);
  const drawn = [
    ...withMeetings(lotted, strengths),
    ...patrols.map((item, place) => ({ ...item, lot: lots[orders.length + place] ?? 0 })),
  ].sort((a, b) => a.lot - b.lot);

  const body = {
    ...signatureOf(actor),
    turn: calendar.turn,
    date: calendar.date,
    secret,
    seed,
    lots,
    orders: orders.map(({ seq }) => seq),
    unopened: ordersThatAre(game, "dropped").map(({ seq }) => seq),
    plan: inSequence(drawn, actor.catalogue, games),
    // From its first close a server plays in turns, even if they do not move the date.
    ledger: calendar.length ? undefined : { calendar: { ...calendar, length: { months: 0, days: 0 } } },
  };
  return append(chain, { kind: "close", body });
}

/** Enemy armies that share a place, unless an order sets one on the other anyway. */
function patrolsIn(game: Game, games: readonly Ruleset[], orders: Order[]): PlanItem[] {
  const placed = allArmies(game).filter(({ place }) => place !== null);
  const enemies = new Map(placed.map(({ nation }) => [nation, new Set<number>()]));
  for (const war of placed.length > 0 ? openWars(game) : []) {
    const camps = bySide((side) =>
      fighting(war).flatMap(({ nation, side: its }) => (its === side && nation && enemies.has(nation) ? nation : [])),
    );
    for (const side of SIDES)
      for (const one of camps[side]) for (const other of camps[enemyOf(side)]) enemies.get(one)?.add(other);
  }
  const items: PlanItem[] = [];
  for (const { id: ruleset, turn: { patrols } = {} } of games) {
    const ordered = new Set(
      orders
        .filter(({ body }) => body.ruleset === ruleset && patrols?.givesWayTo(body.action, body.input))
        .map(({ body }) => pairOf(...SIDES.map((side) => partiesIn(body.input, side)[0]?.army?.id))),
    );
    const byPlace = new Map<string, Army[]>();
    for (const army of placed.filter(({ units }) => patrols?.units.some((kind) => countOf(units, kind) > 0))) {
      const there = byPlace.get(nameKey(army.place ?? "")) ?? [];
      for (const other of there) {
        if (!patrols || !enemies.get(army.nation)?.has(other.nation) || ordered.has(pairOf(other.id, army.id)))
          continue;
        if (items.push({ ruleset, action: patrols.action, orders: [], armies: [other.id, army.id] }) > MOST_PATROLS) {
          throw new Refusal(
            `Over ${MOST_PATROLS} pairs of enemy armies share a place, such as ${army.place}. Merge or move some first.`,
          );
        }
      }
      byPlace.set(nameKey(army.place ?? ""), [...there, army]);
    }
  }
  return items;
}

function pairOf(...ids: (number | undefined)[]): string {
  return ids.sort().join();
}

/** Game by game and action by action. The sort is stable, so within an action the lots decide. */
function inSequence(drawn: Drawn[], { games }: Catalogue, played: readonly Ruleset[]): PlanItem[] {
  const openings = played.flatMap(({ id, turn }) =>
    turn?.opening && (played.length === 1 || drawn.some(({ ruleset }) => ruleset === id))
      ? [{ ruleset: id, action: turn.opening, orders: [] }]
      : [],
  );
  const sequence = games.flatMap((game) => sequenceOf(game).map((action) => `${game.id} ${action}`));
  const rank = ({ ruleset, action }: PlanItem): number => sequence.indexOf(`${ruleset} ${action}`);
  return [...openings, ...drawn.map(({ lot: _, ...item }) => item)].sort((a, b) => rank(a) - rank(b));
}
