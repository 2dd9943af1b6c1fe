import type { Muster, Standing } from "../../engine/campaign.ts";
import { type Battle, type Input, namesOf, type Ruleset } from "../../engine/ruleset.ts";
import { type BySide, bySide } from "../../engine/sides.ts";
import type { Recalled } from "../../engine/turn.ts";
import { battlesOf } from "../battles.ts";
import type { BattleRecord, Game } from "../game.ts";
import { calendarOf, presentTurn } from "../time/turns.ts";

/** A server plays in turns once they have a length. Until then nothing is remembered from one battle to the next. */
function battlesBeforeTurn(game: Game): number | undefined {
  return calendarOf(game)?.length && presentTurn(game)?.battles;
}

/** The battles of one action after the one numbered `after`, oldest first, and neither hidden nor void. */
function recalled(game: Game, ruleset: Ruleset, action: string, after: number): (Recalled & BattleRecord)[] {
  const counts = (battle: BattleRecord): boolean =>
    battle.action === action && battle.ruleset === ruleset.id && !battle.hidden && battle.state !== "void";
  return game.battles
    .slice(after)
    .filter(counts)
    .flatMap((battle) => {
      const names = battle.lineups.at(-1)?.names;
      return battle.outcome && names ? { ...battle, names, outcome: battle.outcome } : [];
    });
}

/** The first roll of a game's opening that still stands. */
export function openingThisTurn(game: Game, ruleset: Ruleset, after?: number): Recalled | undefined {
  const action = ruleset.turn?.opening;
  const from = after ?? battlesBeforeTurn(game);
  return action && from !== undefined ? recalled(game, ruleset, action, from)[0] : undefined;
}

/** Lets the game fill in what its turn has settled so far. */
export function recall(
  game: Game,
  battle: Battle,
  standings: BySide<(Standing | undefined)[]> | undefined,
): Muster<Input> | undefined {
  const { ruleset, action, input } = battle;
  const after = ruleset.turn?.recall && battlesBeforeTurn(game);
  if (!ruleset.turn?.recall || after === undefined) return undefined;
  const names = namesOf(battle);
  const declaredWar = bySide((side) =>
    standings?.[side].some(Boolean) ? standings[side].some((one) => one?.declaredWar) : undefined,
  );
  const { remembers } = ruleset.turn;
  const tookPart = names.attacker.map((name) => battlesOf(game, name));
  const earlier = (remembers ? recalled(game, ruleset, remembers, after) : []).filter((one) =>
    tookPart.some((isIn) => isIn(one)),
  );
  return ruleset.turn.recall(action.id, input, {
    opening: openingThisTurn(game, ruleset, after),
    earlier,
    declaredWar,
    names,
  });
}
