import { TROOPS } from "../engine/economy.ts";
import { countOf, type Holding, isEmpty, outOf, together, type Units, unitsAmong, without } from "../engine/holding.ts";
import type { Engagement } from "../log/ledger.ts";

/** What of a battle's losses can still be replenished. The wounded come back by themselves, and are left out. */
function missingFrom({ missing, unitsLost = {}, unitsSettled = {} }: Engagement): Holding {
  const { units } = without({ troops: 0, units: unitsLost }, { troops: 0, units: unitsSettled });
  return { troops: missing, units: unitsAmong(units) };
}

export function missingIn(rows: readonly Engagement[]): Holding {
  return together(rows.map(missingFrom));
}

/** The same engagement, with `back` no longer missing. */
function settled(row: Engagement, back: Holding): Engagement {
  const { units } = together([{ troops: 0, units: row.unitsSettled ?? {} }, back]);
  return { ...row, missing: row.missing - back.troops, ...(Object.keys(units).length > 0 && { unitsSettled: units }) };
}

/** Shares `amount` among the missing of these battles, the oldest first. Each `row` is as it stands afterwards. */
export function madeGood(rows: readonly Engagement[], amount: Holding): { row: Engagement; back: Holding }[] {
  let left = amount;
  return rows.flatMap((row) => {
    const back = outOf(left, missingFrom(row));
    left = without(left, back);
    return isEmpty(back) ? [] : { row: settled(row, back), back };
  });
}

/**
 * A total that is set by hand already allows for the losses before it, so they must never come back on top of it.
 * Gives the engagements that change when the troops, or these kinds of unit, are set.
 */
export function writeOff(rows: readonly Engagement[], set: { troops: boolean; kinds: string[] }): Engagement[] {
  return rows.flatMap((row) => {
    const units = unitsAmong(missingFrom(row).units, set.kinds);
    const { missing, wounded } = set.troops ? row : { missing: 0, wounded: 0 };
    const { gained = {}, gainsSettled = [] } = row;
    const isSet = (kind: string): boolean => (kind === TROOPS ? set.troops : set.kinds.includes(kind));
    const gains = Object.keys(gained).filter((kind) => isSet(kind) && !gainsSettled.includes(kind));
    if (isEmpty({ troops: missing + wounded, units }) && gains.length === 0) return [];
    return {
      ...settled(row, { troops: missing, units }),
      wounded: row.wounded - wounded,
      ...(gains.length > 0 && { gainsSettled: [...gainsSettled, ...gains] }),
    };
  });
}

/** A battle's losses of each kind that has since been replenished or set. A correction leaves those totals alone. */
export function overtakenUnits({ unitsLost = {}, unitsSettled = {} }: Partial<Engagement>): Units {
  return unitsAmong(
    unitsLost,
    Object.keys(unitsLost).filter((kind) => countOf(unitsSettled, kind) > 0),
  );
}
