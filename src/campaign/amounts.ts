import { countOf, type Holding } from "../engine/holding.ts";
import { Refusal } from "../engine/refusal.ts";
import { grouped } from "../engine/words.ts";
import { MAX_TROOPS } from "../reading/count.ts";
import { type Amount, type Amounts, writeUnit } from "../reading/holding.ts";
/** What `owner` holds once the amounts are applied. A count with no sign is the new count of its kind. */
export function recounted(owner: string, before: Holding, { troops, units }: Amounts): Holding {
  const apply = ({ sign, count }: Amount, had: number, written: string): number => {
    const total = sign === "+" ? had + count : sign === "-" ? had - count : count;
    if (total < 0)
      throw new Refusal(`${owner} has ${written}, so it cannot lose ${grouped(count)}. Write =0 to take them all.`);
    if (total > MAX_TROOPS) throw new Refusal(`${owner} has ${written}, and the limit is ${grouped(MAX_TROOPS)}.`);
    return total;
  };
  const changed = Object.entries(units).map(([kind, amount]) => {
    const had = countOf(before.units, kind);
    return [kind, apply(amount, had, writeUnit(kind, had))] as const;
  });
  return {
    troops: troops ? apply(troops, before.troops, grouped(before.troops)) : before.troops,
    units: { ...before.units, ...Object.fromEntries(changed) },
  };
}

export function hasSigns({ troops, units }: Amounts): boolean {
  return [troops, ...Object.values(units)].some((amount) => amount?.sign);
}
