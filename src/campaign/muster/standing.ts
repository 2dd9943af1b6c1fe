import { sum } from "../../engine/arithmetic.ts";
import type { Standing } from "../../engine/campaign.ts";
import type { Holding } from "../../engine/holding.ts";
import type { Ruleset } from "../../engine/ruleset.ts";
import type { Detachment, Engagement, Foe, War } from "../../log/ledger.ts";
import { finishedSince } from "../engagements.ts";
import { broughtBy, detachmentsOf } from "../free.ts";
import type { Game, Nation } from "../game.ts";
import { presentTurn } from "../time/turns.ts";
import { enemyAmong, foeOf, spellIn, warsOf } from "../war/wars.ts";
import type { Holder } from "./roster.ts";
/** What the present turn remembers of some nations. */
export interface TurnSoFar {
  fought: Engagement[];
  wars: War[];
  turn: number | undefined;
}

export function turnSoFar(game: Game, nations: Nation[]): TurnSoFar {
  const turn = presentTurn(game);
  if (!turn) return { fought: [], wars: [], turn };
  const fought = finishedSince(
    game,
    turn.battles,
    nations.map(({ id }) => id),
  );
  return { fought, wars: warsOf(game, nations.map(foeOf)), turn: turn.calendar.turn };
}

function survivingAttackers(detachments: Detachment[]): number {
  return sum(detachments.map(({ attacked, troops, lost }) => (attacked ? Math.max(0, troops - lost.troops) : 0)));
}

/** A holder as the game `ruleset` is told of it, when it faces `foes`. */
export function standingOf(
  holder: Holder,
  free: Holding,
  ruleset: Ruleset,
  { fought, wars, turn }: TurnSoFar,
  foes: Foe[] = [],
): Standing {
  const { nation, army } = holder;
  const rows = fought.filter((row) => row.nation === nation.id && row.ruleset === ruleset.id);
  const own = broughtBy(holder, rows);
  // The nation's count as well, so that troops are no fresher for having changed armies.
  const rested = Math.min(
    free.troops - survivingAttackers(own.map(({ detachment }) => detachment)),
    nation.troops - survivingAttackers(rows.flatMap(detachmentsOf)),
  );
  const declared = wars.filter((war) => spellIn(war, foeOf(nation))?.declared === turn);
  return {
    name: (army ?? nation).name,
    isArmy: army !== undefined,
    troops: (army ?? nation).troops,
    fullStrength: army?.full ?? nation.troops + nation.missing + nation.wounded,
    free,
    treasury: nation.units,
    rested: Math.max(0, rested),
    traits: { ...nation.traits, ...army?.traits },
    thisTurn: own.map(({ row }) => ({ side: row.side, verdict: row.verdict, troops: row.sizes })),
    declaredWar: declared.some((war) => enemyAmong(war, foeOf(nation), foes)),
  };
}
