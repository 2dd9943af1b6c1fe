import { countOf } from "../engine/holding.ts";
import { Refusal } from "../engine/refusal.ts";
import type { LedgerChange } from "../log/ledger.ts";
import { type Amounts, writeHolding, writeUnit } from "../reading/holding.ts";
import { withMissing } from "../store/ledger/engagements.ts";
import type { Nation } from "../store/ledger/nations.ts";
import type { Records } from "../store/schema.ts";
import { recounted } from "./amounts.ts";
import { move } from "./movements.ts";
import { madeGood } from "./replenish.ts";
import { openStocktake } from "./stocktake.ts";
/** A moderator's change to what a nation holds. With `settle`, the troops added are no longer `owed` to it. */
export async function adjust(
  records: Records,
  nation: Nation,
  amounts: Amounts,
  { reason, settle }: { reason: string; settle: boolean },
): Promise<{ ledger: LedgerChange; owed: number }> {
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
  const stocktake = await openStocktake(records, [nation]);
  stocktake.setUnits(nation.id, units);
  const ledger = { movements, ...stocktake.close(movements, why) };
  if (amount === 0 && !ledger.unitMovements)
    throw new Refusal(`${nation.name} has ${writeHolding(nation)}, so that would change nothing.`);
  if (!settle) return { ledger, owed: nation.missing };

  const settled = Math.min(amount, nation.missing);
  if (settled <= 0)
    throw new Refusal("Only troops that are added can settle losses, and only those still to be replenished.");
  const engagements = madeGood(await withMissing(records, nation.id), settled).map(({ row, back }) => ({
    ...row,
    missing: row.missing - back,
  }));
  return { ledger: { ...ledger, engagements }, owed: nation.missing - settled };
}
