import { sum } from "../../engine/arithmetic.ts";
import type { Standing } from "../../engine/campaign.ts";
import type { Holding } from "../../engine/holding.ts";
import type { Ruleset } from "../../engine/ruleset.ts";
import type { Detachment, Foe, War } from "../../log/ledger.ts";
import { presentTurn } from "../../store/ledger/calendar.ts";
import { type Fought, finishedInTurn } from "../../store/ledger/engagements.ts";
import type { Nation } from "../../store/ledger/nations.ts";
import { warsOf } from "../../store/ledger/wars.ts";
import type { Records } from "../../store/schema.ts";
import { broughtBy, detachmentsOf } from "../free.ts";
import { enemyAmong, foeOf, spellIn } from "../war/wars.ts";
import type { Holder } from "./roster.ts";
/** What the present turn remembers of some nations. */
export interface TurnSoFar {
  fought: Fought[];
  wars: War[];
  turn: number | undefined;
}

export async function turnSoFar(records: Records, nations: Nation[]): Promise<TurnSoFar> {
  const turn = await presentTurn(records);
  if (!turn) return { fought: [], wars: [], turn };
  const fought = await finishedInTurn(
    records,
    turn,
    nations.map(({ id }) => id),
  );
  return { fought, wars: await warsOf(records, nations.map(foeOf)), turn: turn.turn };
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
    rested: Math.max(0, rested),
    traits: { ...nation.traits, ...army?.traits },
    thisTurn: own.map(({ row }) => ({ side: row.side, verdict: row.verdict, troops: row.sizes })),
    declaredWar: declared.some((war) => enemyAmong(war, foeOf(nation), foes)),
  };
}
