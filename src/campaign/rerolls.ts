// A card names the battles that it could be a reroll of, so that nobody can quietly roll until they like the result.

import { DAY } from "../engine/arithmetic.ts";
import type { Battle } from "../engine/ruleset.ts";
import { bySide, enemyOf, SIDES, type Side } from "../engine/sides.ts";
import type { Lineup } from "../log/events.ts";
import { isRespelling } from "../reading/names.ts";
import { goesBy, isThisSeason } from "./battles.ts";
import type { BattleRecord, Game } from "./game.ts";
import { nationNamed } from "./nations.ts";
import { calendarOf } from "./time/turns.ts";

const NAMED_ON_A_CARD = 10;

/**
 * The nearest battles, within a day before or after this one, in which the same sides met. Another action of the same
 * game is no reroll. For an action with no sides, any roll of it in the same turn is one.
 */
export function possibleRerolls(
  game: Game,
  { ruleset, action }: Pick<Battle, "ruleset" | "action">,
  lineup: Lineup,
  { number, at }: Pick<BattleRecord, "number" | "at">,
  when: "earlier" | "later",
): number[] {
  const sides = SIDES.filter((side) => lineup.names[side].length > 0).length;
  if (ruleset.plain || sides === 1) return [];

  const turn = turnAt(game, game.battles[number - 1]?.seq);
  const met = meetsAgain(game, lineup);
  const isReroll = (other: BattleRecord): boolean => {
    const isSameGame = other.ruleset === ruleset.id;
    if (isSameGame && other.action !== action.id) return false;
    return sides === 0 ? isSameGame && turnAt(game, other.seq) === turn : met(other);
  };

  const found: number[] = [];
  const direction = when === "earlier" ? -1 : 1;
  for (let next = number + direction; found.length < NAMED_ON_A_CARD; next += direction) {
    const other = game.battles[next - 1];
    if (!other || direction * (other.at - at) > DAY) break;
    if (isReroll(other)) found.push(next);
  }
  return found.sort((a, b) => a - b);
}

/** The hidden battles in which the same sides met, oldest first. */
export function unrevealedBetween(game: Game, lineup: Lineup): number[] {
  const hidden = game.battles.filter(
    (battle) => battle.hidden && battle.state !== "void" && isThisSeason(game, battle),
  );
  return hidden
    .filter(meetsAgain(game, lineup))
    .slice(0, NAMED_ON_A_CARD)
    .map(({ number }) => number);
}

/**
 * Tells whether one of these attackers faced one of these defenders in a battle. Any such pair counts, either way
 * round, by name or by player, so neither a token ally, swapped roles nor a respelling hides it.
 */
function meetsAgain(game: Game, { names, players }: Lineup): (battle: BattleRecord) => boolean {
  const isCalled = bySide((side) => goesBy(game, names[side]));
  // Russia is no respelling of Prussia where both are registered.
  const isRespelt = (ours: string, theirs: string): boolean =>
    !(nationNamed(game, ours) && nationNamed(game, theirs)) && isRespelling(ours, theirs);

  return ({ seq, lineups }) => {
    const stoodOn = (ours: Side, theirs: Side): boolean =>
      lineups.some(
        (other) =>
          other.players[theirs].some((player) => players[ours].includes(player)) ||
          other.names[theirs].some(
            (used) => isCalled[ours](used, seq) || names[ours].some((name) => isRespelt(name, used)),
          ),
      );
    return SIDES.some((side) => stoodOn("attacker", side) && stoodOn("defender", enemyOf(side)));
  };
}

function turnAt(game: Game, seq: number | undefined): number | undefined {
  return calendarOf(game, seq)?.turn;
}
