import { countOf, type Holding, NO_HOLDING, without } from "../engine/holding.ts";
import { Refusal } from "../engine/refusal.ts";
import type { Engagement, LedgerChange } from "../log/ledger.ts";
import { type Amount, type Amounts, writeHolding, writeUnit } from "../reading/holding.ts";
import { recounted } from "./amounts.ts";
import { withLosses } from "./engagements.ts";
import type { Game, Nation } from "./game.ts";
import { madeGood, missingIn, writeOff } from "./losses.ts";
import { move } from "./movements.ts";
import { openStocktake } from "./stocktake.ts";

interface Adjustment {
  ledger: LedgerChange;
  /** What is still to be replenished afterwards. */
  owed: Holding;
  /** Whether a new total settled earlier losses. */
  wroteOff: boolean;
}

/** A moderator's change to what a nation holds. With `settle`, what is added is no longer owed to it. */
export function adjust(
  game: Game,
  nation: Nation,
  amounts: Amounts,
  { reason, settle }: { reason: string; settle: boolean },
): Adjustment {
  if (!amounts.troops && Object.keys(amounts.units).length === 0)
    throw new Refusal("Give the troops or the units to change.");
  const [kind, unsigned] =
    Object.entries(amounts.units).find(([kind, { sign }]) => !sign && countOf(nation.units, kind) > 0) ?? [];
  if (kind && unsigned) {
    const count = writeUnit(kind, unsigned.count);
    throw new Refusal(`That could mean two things. Write +${count} to add them, or =${count} to set the total.`);
  }
  const { troops, units } = recounted(nation.name, nation, amounts);
  const amount = troops - nation.troops;
  const why = { cause: "adjust", reason } as const;
  const movements = amount === 0 ? [] : [move(nation, amount, why)];
  const stocktake = openStocktake(game, [nation]);
  stocktake.setUnits(nation.id, units);
  const changes = stocktake.close(movements, why);

  const isTotal = ({ sign }: Amount): boolean => sign === "=" || sign === "";
  const kinds = Object.entries(amounts.units).flatMap(([kind, given]) => (isTotal(given) ? kind : []));
  const losses = withLosses(game, [nation.id]);
  const writtenOff = writeOff(losses, { troops: amounts.troops !== undefined && isTotal(amounts.troops), kinds });
  if (amount === 0 && !changes.unitMovements && writtenOff.length === 0)
    throw new Refusal(`${nation.name} has ${writeHolding(nation)}, so that would change nothing.`);

  const remaining = latest(losses, writtenOff);
  const added = settle ? without({ troops, units }, nation) : NO_HOLDING;
  const engagements = latest(
    writtenOff,
    madeGood(remaining, added).map(({ row }) => row),
  );
  if (settle && engagements.length === 0)
    throw new Refusal("Only troops or units that are added can settle losses, and only those still to be replenished.");
  return {
    ledger: { movements, ...changes, ...(engagements.length > 0 && { engagements }) },
    owed: missingIn(latest(losses, engagements)),
    wroteOff: writtenOff.length > 0,
  };
}

/** One nation's engagements, each as it stands after `changed`. */
function latest(rows: Engagement[], changed: Engagement[]): Engagement[] {
  return [...new Map([...rows, ...changed].map((row) => [row.battle, row])).values()];
}
