// What a player does with their own nation's goods: buying and giving.

import { writePrice } from "../../cards/economy.ts";
import { type Catalogue, economiesOf } from "../../engine/catalogue.ts";
import { type Goods, goodsOf, type Price, plusGoods } from "../../engine/economy.ts";
import { countOf, mapUnits, unitsAmong } from "../../engine/holding.ts";
import { Refusal } from "../../engine/refusal.ts";
import { grouped, listed, shortened } from "../../engine/words.ts";
import type { Delivery, LedgerChange } from "../../log/ledger.ts";
import { MAX_TROOPS } from "../../reading/count.ts";
import { findKind, writeUnit, writeUnits } from "../../reading/holding.ts";
import { unfinishedOf } from "../engagements.ts";
import { fightsNamed, readinessOf } from "../free.ts";
import type { Game, Nation } from "../game.ts";
import { armiesOf } from "../nations.ts";
import { playsInTurns } from "../time/turns.ts";
import { resourcesOf, unitKindsOf } from "../traits.ts";
import { Books } from "./books.ts";

export interface Trade {
  ledger: LedgerChange;
  /** What is still to arrive, when the turn ends. */
  later: Goods;
}

/** By the ledger's name for each kind. Where two rulebooks sell one, the first counts. */
export function pricesOf(game: Game, catalogue: Catalogue): Price[] {
  const kinds = unitKindsOf(catalogue);
  const prices = economiesOf(catalogue, game.settings).flatMap(({ economy: { prices, borrowed } }) =>
    prices.flatMap((price) => {
      const kind = borrowed.includes(price.kind) ? findKind(price.kind, kinds) : price.kind;
      return kind ? { ...price, kind } : [];
    }),
  );
  return prices.filter(({ kind }, index) => prices.findIndex((other) => other.kind === kind) === index);
}

export function buy(game: Game, catalogue: Catalogue, nation: Nation, goods: Goods): Trade & { paid: Goods } {
  const prices = pricesOf(game, catalogue);
  const books = new Books(game);
  let paid: Goods = {};
  for (const [kind, count] of Object.entries(goods)) {
    const price = prices.find((each) => each.kind === kind);
    if (!price) throw new Refusal(`There is no price for ${kind}. ${onSale(prices)}`);
    const [cost, left] = [price.cost(count), plusGoods(books.reserve(nation.id), paid, -1)];
    if (count > price.affordable(left)) {
      const has = Object.keys(cost).map((resource) => writeUnit(resource, countOf(left, resource)));
      const after = Object.keys(paid).length > 0 ? " after the rest" : "";
      throw new Refusal(
        `${writeUnit(kind, count)} would cost ${writeUnits(cost)}. ${nation.name} has ${listed(has)}${after}, and can afford ${writeUnit(kind, price.affordable(left))}.`,
      );
    }
    paid = plusGoods(paid, cost);
  }
  refuseWhileAtStake(game, nation, paid);
  refuseOverLimit(game, nation, goods);
  books.moveAll(nation, paid, -1, { cause: "buy" });
  if (playsInTurns(game))
    return { ledger: { ...books.change(), deliveries: [{ nation: nation.id, goods, paid }] }, later: goods, paid };
  books.moveAll(nation, goods, 1, { cause: "buy" });
  return { ledger: books.change(), later: {}, paid };
}

export function onSale(prices: readonly Price[]): string {
  if (prices.length === 0) return 'Nothing is for sale on this server. A rulebook can sell things with a "price" line.';
  return `For sale: ${shortened(prices.map(writePrice).join("; "), 800)}.`;
}

export function give(game: Game, catalogue: Catalogue, giver: Nation, receiver: Nation, goods: Goods): Trade {
  if (giver.id === receiver.id) throw new Refusal(`${giver.name} cannot give to itself.`, "to");
  const promised = game.deliveries
    .filter(({ from }) => from === giver.id)
    .reduce((all, gift) => plusGoods(all, gift.goods), {});
  const free = plusGoods(freeOf(game, giver), promised, -1);
  const [short] = Object.keys(goods).filter((kind) => countOf(goods, kind) > countOf(free, kind));
  if (short) {
    const besides =
      countOf(promised, short) > 0
        ? `, besides the ${grouped(countOf(promised, short))} that it has already promised`
        : "";
    throw new Refusal(
      `${giver.name} has ${writeUnit(short, Math.max(0, countOf(free, short)))} free in its reserve${besides}.`,
    );
  }
  const resources = unitsAmong(goods, resourcesOf(catalogue));
  refuseWhileAtStake(game, giver, resources);
  refuseOverLimit(game, receiver, goods);

  const now = playsInTurns(game) ? resources : goods;
  const later = unitsAmong(plusGoods(goods, now, -1));
  const books = new Books(game);
  handOver(books, giver, receiver, now);
  const deliveries = Object.keys(later).length > 0 && [{ nation: receiver.id, from: giver.id, goods: later }];
  return { ledger: { ...books.change(), ...(deliveries && { deliveries }) }, later };
}

/** Brings in all that was bought and promised, and gives each delivery as it turned out. */
export function deliver(game: Game, books: Books): (Delivery & { name: string })[] {
  // What each giver may still part with. It cannot pass on in one turn what it is given or has bought.
  const spare = new Map<number, Goods>();
  return game.deliveries.flatMap((delivery) => {
    const [receiver, giver] = [game.nations.get(delivery.nation), game.nations.get(delivery.from ?? 0)];
    if (!receiver || (giver && receiver.retired)) return [];
    if (!giver) {
      books.moveAll(receiver, delivery.goods, 1, { cause: "buy" });
      return { ...delivery, name: receiver.name };
    }
    const free = spare.get(giver.id) ?? freeOf(game, giver);
    const goods = unitsAmong(mapUnits(delivery.goods, (count, kind) => Math.min(count, countOf(free, kind))));
    spare.set(giver.id, plusGoods(free, goods, -1));
    handOver(books, giver, receiver, goods);
    return { ...delivery, name: receiver.name, goods };
  });
}

function handOver(books: Books, giver: Nation, receiver: Nation, goods: Goods): void {
  for (const [kind, count] of Object.entries(goods)) {
    const taken = books.move(receiver, kind, count, { cause: "give", reason: `from ${giver.name}` });
    books.move(giver, kind, -taken, { cause: "give", reason: `to ${receiver.name}` });
  }
}

/** What is in no army and in no unfinished fight. */
function freeOf(game: Game, nation: Nation): Goods {
  return goodsOf(readinessOf({ nation }, armiesOf(game, [nation.id]), unfinishedOf(game, [nation.id])).free);
}

/** A battle reads a treasury as it begins. Spending it before the end would leave the winner plunder that nobody pays. */
function refuseWhileAtStake(game: Game, nation: Nation, resources: Goods): void {
  const fights = unfinishedOf(game, [nation.id]).filter(({ battle, side }) =>
    Object.keys(resources).some((kind) =>
      Object.hasOwn(game.battles[battle - 1]?.input ?? {}, `${side}-${kind.replaceAll(" ", "-")}`),
    ),
  );
  if (fights.length === 0) return;
  throw new Refusal(
    `${nation.name}'s ${listed(Object.keys(resources))} is at stake in ${fightsNamed(fights.map(({ battle }) => battle))}. Finish that first.`,
  );
}

function refuseOverLimit(game: Game, nation: Nation, goods: Goods): void {
  const all = arrivingAt(game, nation.id, plusGoods(goodsOf(nation), goods));
  const over = Object.keys(goods).find((kind) => countOf(all, kind) > MAX_TROOPS);
  if (over) throw new Refusal(`${nation.name} would pass the limit of ${writeUnit(over, MAX_TROOPS)}.`);
}

/** What will join a nation's reserve when the turn ends, added to `held`. */
export function arrivingAt({ deliveries }: Game, nation: number, held: Goods = {}): Goods {
  return deliveries
    .filter((delivery) => delivery.nation === nation)
    .reduce((all, { goods }) => plusGoods(all, goods), held);
}
