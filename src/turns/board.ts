// Who stands where, and what is in reach.
import { reserveOf } from "../campaign/free.ts";
import type { Game, Nation } from "../campaign/game.ts";
import { type Relations, relationsOf } from "../campaign/war/relations.ts";
import { groupsOf } from "../engine/groups.ts";
import { countOf, type Holding, outOf, unitsAmong } from "../engine/holding.ts";
import type { Action, Ruleset } from "../engine/ruleset.ts";
import { groundOf } from "../engine/ruleset.ts";
import type { Choices } from "../engine/turn.ts";
import type { Army, Place } from "../log/ledger.ts";
import type { ForceId } from "../log/turns.ts";
import { optionsOf } from "../reading/input.ts";
import { nameKey } from "../reading/names.ts";
import { readTurnSettings, type TurnSettings } from "./settings.ts";

/** A server's game, as the rules of a turn see it. */
export interface Board extends TurnSettings, Relations {
  game: Game;
  /** Undefined in a turn for which no game has been settled. Then nobody fights. */
  ruleset: Ruleset | undefined;
  ground: Action | undefined;
  hasMap: boolean;
  /** By an army's `place`. */
  placeCalled(name: string | null | undefined): Place | undefined;
}

/** An army, or a count from a reserve, as it stands at one moment. */
export interface Force {
  nation: Nation;
  army: Army | undefined;
  holding: Holding;
  choices: Choices;
}

export type Route = "land" | "sea";

export function boardOf(game: Game, ruleset: Ruleset | undefined): Board {
  const ids = new Map<string, number>();
  for (const { id, name } of game.places.values()) ids.set(name, id).set(nameKey(name), id);
  return {
    game,
    ruleset,
    ground: ruleset && groundOf(ruleset),
    hasMap: game.places.size > 0,
    ...readTurnSettings(game.settings, ruleset),
    ...relationsOf(game),
    placeCalled: (name) => (name ? game.places.get(ids.get(name) ?? ids.get(nameKey(name)) ?? 0) : undefined),
  };
}

export function armiesWhere({ game }: Board, passes: (army: Army) => boolean): Army[] {
  const armies = [];
  for (const army of game.armies.values()) if (!army.disbanded && passes(army)) armies.push(army);
  return armies.filter(({ nation }) => !game.nations.get(nation)?.retired);
}

export function armiesIn(board: Board, { id }: Place): Army[] {
  return armiesWhere(board, ({ place }) => board.placeCalled(place)?.id === id);
}

export function landOf({ game }: Board, nation: number): Place[] {
  const land = [];
  for (const place of game.places.values()) if (place.owner === nation && !place.sea) land.push(place);
  return land;
}

/** A retired nation's land is there for the taking. */
export function ownerOf({ game }: Board, place: Place | undefined): number | null {
  const nation = game.nations.get(place?.owner ?? 0);
  return nation && !nation.retired ? nation.id : null;
}

export function idOf({ nation, army }: { nation: Nation; army?: Army | undefined }): ForceId {
  return { nation: nation.id, army: army?.id ?? null };
}

/** Undefined if it is no more. A reserve is taken whole, or with as much of `sends` as it still has. */
export function forceOf(board: Board, id: ForceId, choices: Choices = {}, sends?: Holding): Force | undefined {
  const nation = board.game.nations.get(id.nation);
  if (!nation || nation.retired) return undefined;
  if (id.army !== null) {
    const army = board.game.armies.get(id.army);
    return army && !army.disbanded ? { nation, army, holding: army, choices } : undefined;
  }
  const reserve = reserveOf(
    nation,
    armiesWhere(board, (army) => army.nation === nation.id),
  );
  return { nation, army: undefined, holding: sends ? outOf(reserve, sends) : reserve, choices };
}

/** Each nation's armies, and then its reserve. */
export function forcesOf(board: Board, nations: readonly Nation[]): Force[] {
  const armies = groupsOf(
    armiesWhere(board, () => true),
    ({ nation }) => nation,
  );
  return nations.flatMap((nation) => {
    const own = armies.get(nation.id) ?? [];
    const reserve = { nation, army: undefined, holding: reserveOf(nation, own), choices: {} };
    return [...own.map((army) => ({ nation, army, holding: army, choices: {} })), reserve];
  });
}

/** How an action counts a holding, if its sides are counted at all. */
export function drawsOf(action: Action): ReturnType<typeof optionsOf>[number]["draws"] {
  return optionsOf(action.input).find(({ name }) => name === "attacker")?.draws;
}

/** The troops, or the number of units, that a holding brings to an action. */
export function sizeIn(action: Action, holding: Holding): number {
  return drawsOf(action)?.(holding)?.troops ?? 0;
}

export function canFight({ ruleset }: Board, action: Action | undefined, holding: Holding): boolean {
  return action !== undefined && (!drawsOf(action) || sizeIn(action, holding) >= (ruleset?.turn?.minTroops ?? 1));
}

export function hasShips({ ruleset }: Board, { units }: Holding): boolean {
  return ruleset?.turn?.navy?.ships.some((kind) => countOf(units, kind) > 0) ?? false;
}

/** A fleet holds only ships. */
export function isFleet(board: Board, holding: Holding): boolean {
  const ships = board.ruleset?.turn?.navy?.ships ?? [];
  const kinds = Object.keys(unitsAmong(holding.units));
  return holding.troops === 0 && kinds.length > 0 && kinds.every((kind) => ships.includes(kind));
}

export function neighboursOf({ game }: Board, { neighbours }: Place): Place[] {
  return neighbours.flatMap((id) => game.places.get(id) ?? []);
}

/** Where a force can set out from: where an army stands, or all of a reserve's land. */
export type Origin = (place: Place) => boolean;

export function originOf(board: Board, { nation, army }: Pick<Force, "nation" | "army">): Origin {
  const here = board.placeCalled(army?.place)?.id;
  return army ? ({ id }) => id === here : ({ owner }) => owner === nation.id;
}

/** Whether `nation` has the fleet that a crossing needs, in a game with ships. */
export function canCross(board: Board, nation: number, sea: Place): boolean {
  if (!board.ruleset?.turn?.navy) return true;
  return armiesIn(board, sea).some((fleet) => hasShips(board, fleet) && board.friendly(nation, fleet.nation));
}

/** Reach is land that borders the origin, or that borders the same sea. */
export function routeTo(board: Board, from: Origin, to: Place, crosses: (sea: Place) => boolean): Route | undefined {
  const isShore = (place: Place): boolean => !place.sea && place.id !== to.id && from(place);
  const around = to.sea ? [] : neighboursOf(board, to);
  if (around.some(isShore)) return "land";
  return around.some((sea) => sea.sea && neighboursOf(board, sea).some(isShore) && crosses(sea)) ? "sea" : undefined;
}

/** All the land in reach of these places, by name, with the land that borders them first. */
export function reachFrom(board: Board, origins: Place[], crosses: (sea: Place) => boolean): Map<Place, Route> {
  const around = [...new Set(origins.flatMap((origin) => neighboursOf(board, origin)))];
  const overseas = around.filter((sea) => sea.sea && crosses(sea)).flatMap((sea) => neighboursOf(board, sea));
  const reach = new Map<Place, Route>();
  for (const [route, places] of [["land", around] as const, ["sea", overseas] as const]) {
    for (const place of byName(places)) {
      if (!place.sea && !reach.has(place) && !origins.includes(place)) reach.set(place, route);
    }
  }
  return reach;
}

export function byName(places: Place[]): Place[] {
  return places
    .map((place) => ({ place, key: nameKey(place.name) }))
    .sort((a, b) => (a.key < b.key ? -1 : 1))
    .map(({ place }) => place);
}
