// Forming, changing and disbanding armies: where a map allows it, and which part waits for the end of the turn.

import type { Chain } from "../campaign/chain.ts";
import type { Game, Nation } from "../campaign/game.ts";
import { findPlace } from "../campaign/places.ts";
import { playsInTurns } from "../campaign/time/turns.ts";
import { type Holding, isEmpty, NO_HOLDING, together, without } from "../engine/holding.ts";
import { Refusal } from "../engine/refusal.ts";
import type { Ruleset } from "../engine/ruleset.ts";
import { listed, shortened } from "../engine/words.ts";
import type { LoggedAs } from "../log/entry.ts";
import type { Army } from "../log/ledger.ts";
import type { OrderContent, OrderTo } from "../log/turns.ts";
import { writeHolding } from "../reading/holding.ts";
import { nameKey } from "../reading/names.ts";
import { type Board, boardOf, byName, canFight, forceOf, hasShips, isFleet, landOf, neighboursOf } from "./board.ts";
import { refuseTooMany, unsentOf } from "./orders.ts";
import { type Author, ordersOf, seal } from "./sealing.ts";
import { turnGame } from "./settings.ts";

/** Whether this member's changes to this nation's armies wait for the end of the turn. */
export function changesWait(game: Game, { owner }: Nation, member: string): boolean {
  return owner === member && playsInTurns(game);
}

/** A nation forms and reinforces at once until it has been through one roll with an owner, on the present map if there is one. */
export function isSettingUp({ lastRoll, places }: Game, nation: Nation): boolean {
  if (!lastRoll || lastRoll.seq < (nation.playedSince ?? nation.seq)) return true;
  return places.size > 0 && ![...places.keys()].some((id) => id <= lastRoll.lastPlace);
}

/** For questions about armies that come before any game is settled. `games` are those that are on. */
export function boardFor(game: Game, games: readonly Ruleset[]): Board {
  return boardOf(game, turnGame(game.settings, games) ?? games.find(({ turn }) => turn?.navy));
}

/** Whether a place is a nation's own land, or a sea beside it. With no map, anywhere is. */
export function isAtHome(board: Board, nation: number, name: string | null): boolean {
  const place = board.placeCalled(name);
  if (!board.hasMap || !place) return !board.hasMap;
  return (place.sea ? neighboursOf(board, place) : [place]).some(({ owner, sea }) => owner === nation && !sea);
}

export function isResized(before: Holding, after: Holding): boolean {
  return !isEmpty(without(before, after)) || !isEmpty(without(after, before));
}

function refuseAway(board: Board, nation: Nation, army: Army, deed: string): void {
  if (isAtHome(board, nation.id, army.place)) return;
  const land = landOf(board, nation.id);
  const seas = [...new Set(land.flatMap((place) => neighboursOf(board, place)))].filter(({ sea }) => sea);
  const [what, where, places] = isFleet(board, army) ? ["A fleet", "in a sea beside", seas] : ["An army", "on", land];
  const names = shortened(
    listed(
      byName(places).map(({ name }) => name),
      "or",
    ),
    600,
  );
  throw new Refusal(
    `${what} is ${deed} only ${where} ${nation.name}'s land${names ? `: ${names}` : ", and there is none"}.`,
  );
}

/**
 * Holds a change to the rules of the map, if there is one, and spells the army's place as the map does. `before` is
 * undefined for a new army. `byDecree` is for a moderator who changes another's army, and may do so anywhere.
 */
export function onTheMap(
  board: Board,
  nation: Nation,
  before: Army | undefined,
  changed: Army,
  byDecree: boolean,
): Army {
  if (!board.hasMap) return changed;
  const from = board.placeCalled(before?.place);
  if (changed.disbanded) {
    if (before && from && !byDecree) refuseAway(board, nation, before, "disbanded");
    return changed;
  }
  const moves = changed.place !== before?.place;
  const resizes = !before || isResized(before, changed);
  if (!moves && !resizes) return changed;

  const place = changed.place === null ? undefined : findPlace(board.game, changed.place);
  const army = { ...changed, place: place?.name ?? null };
  if (hasShips(board, army) && !isFleet(board, army))
    throw new Refusal("On a map a fleet holds only ships, and an army none.");
  if (board.reserveFights && canFight(board, board.ground, army)) {
    throw new Refusal(
      "Here reserves do the fighting (turn.reserve), so there are no land armies. Use /move with a count.",
    );
  }
  if (from && place !== from && !byDecree && playsInTurns(board.game)) {
    throw new Refusal(`On a map an army changes its place only by an order. Use /move.`);
  }
  if (place && place.sea !== isFleet(board, army)) {
    throw new Refusal(
      place.sea
        ? `${place.name} is a sea, where only a fleet can be.`
        : `${place.name} is land, and a fleet stands in a sea.`,
    );
  }
  if (!place || !before || (!byDecree && (resizes || !from)))
    refuseAway(board, nation, army, before ? "reinforced or placed" : "formed");
  else if (!place.sea && !board.friendly(nation.id, place.owner)) {
    throw new Refusal(`${place.name} is not friendly to ${nation.name}. /place edit changes its owner.`);
  }
  return army;
}

/** An army that grows at once must not take the troops that its owner has ordered out of the reserve. */
export function refuseTakingSent(board: Board, author: Author, before: Holding, after: Army): void {
  const own = ordersOf(board.game, author.catalogue, author.signature.by);
  const unsent = unsentOf(board, after.nation, own);
  if (isEmpty(without(without(after, before), unsent))) return;
  throw new Refusal(
    `Your orders leave only ${writeHolding(unsent)} in the reserve. Withdraw one in /turn show, or take fewer.`,
  );
}

/** The armies that this member has ordered a nation to form when the turn ends. */
export function armiesToCome(game: Game, { catalogue, signature }: Author, nation: number): OrderTo<"form">[] {
  return ordersOf(game, catalogue, signature.by)
    .filter((order) => order.type === "form")
    .filter((order) => order.nation === nation);
}

/** One more would lapse at the end of the turn if it had the same name, or needed the same troops. */
export function refuseFormingTwice(board: Board, author: Author, army: Army): void {
  const coming = armiesToCome(board.game, author, army.nation);
  const namesake = coming.find(({ name }) => nameKey(name) === nameKey(army.name));
  if (namesake) {
    throw new Refusal(
      `You are already forming ${namesake.name}. Give this one another name, or withdraw that order in /turn show.`,
    );
  }
  const reserve = forceOf(board, { nation: army.nation, army: null })?.holding ?? NO_HOLDING;
  const left = without(reserve, together(coming.map(({ holds }) => holds)));
  if (isEmpty(without(army, left))) return;
  throw new Refusal(
    `The reserve has ${writeHolding(left)} left after the armies that you are already forming. Withdraw one in /turn show, or take fewer.`,
  );
}

/** Seals changes that are carried out when the turn ends. */
export function sealChanges(chain: Chain, author: Author, changes: OrderContent[], open = false): LoggedAs<"sealed">[] {
  const own = ordersOf(chain.game, author.catalogue, author.signature.by);
  return changes.map((change) => {
    refuseTooMany(own, change.nation);
    return seal(chain, author, change, open);
  });
}
