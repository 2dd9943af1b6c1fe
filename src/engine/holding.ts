/** How many there are of each kind of unit, by the kind's name. A kind that is left out has none. */
export type Units = Readonly<Record<string, number>>;

/** What a nation or one of its armies has. */
export interface Holding {
  troops: number;
  units: Units;
}

/** Something other than troops that a game lets a nation hold. */
export interface UnitKind {
  /** In lower case. It is read in the singular or the plural, with spaces or hyphens. */
  name: string;
  also?: readonly string[] | undefined;
  /** It never fights, and no army holds it. */
  resource?: true;
}

export const NO_HOLDING: Holding = { troops: 0, units: {} };

/** A rulebook may call a kind anything, "constructor" included. */
export function countOf(units: Units, kind: string): number {
  return (Object.hasOwn(units, kind) && units[kind]) || 0;
}

export function mapUnits(units: Units, recount: (count: number, kind: string) => number): Units {
  return Object.fromEntries(Object.entries(units).map(([kind, count]) => [kind, recount(count, kind)]));
}

/** The units of these kinds, leaving out any kind with a count of 0. */
export function unitsAmong(units: Partial<Units>, kinds: readonly string[] = Object.keys(units)): Units {
  return Object.fromEntries(
    Object.entries(units).flatMap(([kind, count]) => (count && kinds.includes(kind) ? [[kind, count]] : [])),
  );
}

export function together(holdings: readonly Holding[]): Holding {
  const units = new Map<string, number>();
  let troops = 0;
  for (const holding of holdings) {
    troops += holding.troops;
    for (const [kind, count] of Object.entries(holding.units)) units.set(kind, (units.get(kind) ?? 0) + count);
  }
  return { troops, units: Object.fromEntries(units) };
}

/** What is left of `holding` without `taken`, and never less than none. */
export function without(holding: Holding, taken: Holding): Holding {
  return {
    troops: Math.max(0, holding.troops - taken.troops),
    units: mapUnits(holding.units, (count, kind) => Math.max(0, count - countOf(taken.units, kind))),
  };
}

/** As much of `wanted` as `holding` has. */
export function outOf(holding: Holding, wanted: Holding): Holding {
  return {
    troops: Math.min(holding.troops, wanted.troops),
    units: unitsAmong(mapUnits(wanted.units, (count, kind) => Math.min(count, countOf(holding.units, kind)))),
  };
}

export function isEmpty({ troops, units }: Holding): boolean {
  return troops === 0 && Object.values(units).every((count) => count === 0);
}
