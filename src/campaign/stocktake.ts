import { isDeepStrictEqual } from "node:util";
import { shareOut } from "../engine/arithmetic.ts";
import type { Holding, Units } from "../engine/holding.ts";
import { countOf, isEmpty, mapUnits, NO_HOLDING, outOf, together, unitsAmong, without } from "../engine/holding.ts";
import { shortened } from "../engine/words.ts";
import type { Army, Detachment, Engagement, LedgerChange, Movement, UnitMovement } from "../log/ledger.ts";
import { nameKey } from "../reading/names.ts";
import { detachmentsOf } from "./free.ts";
import type { Game, Nation } from "./game.ts";
import { overtakenUnits } from "./losses.ts";
import { withinLimit } from "./movements.ts";
import { armiesOf, nextId } from "./nations.ts";
import type { NationPart, Share } from "./parts.ts";
import { foeOf, warsOf } from "./war/wars.ts";

type Why = Pick<Movement, "cause" | "battle" | "reason">;
type Detail = Pick<Engagement, "detachments" | "unitsLost" | "unitsSettled">;

/** Some nations' units and armies, as one entry changes them. */
export interface Stocktake {
  /** Takes a battle's losses, and says what was taken. An amendment gives the engagement that it replaces. */
  charge(part: NationPart, before?: Engagement): Detail;
  /** Undoes that. */
  refund(engagement: Engagement): void;
  setUnits(nation: number, units: Units): void;
  /** What has changed. An army cannot hold what its nation no longer has once `movements` are made, so it is cut to fit. */
  close(movements: readonly Movement[], why: Why): Pick<LedgerChange, "unitMovements" | "unitsLeft" | "armies">;
}

export function openStocktake(
  game: Game,
  nations: readonly Pick<Nation, "id" | "name" | "troops" | "units">[],
): Stocktake {
  const onFile = armiesOf(
    game,
    nations.map(({ id }) => id),
  );
  const armies = new Map(onFile.map((army) => [army.id, army]));
  const units = new Map(nations.map((nation) => [nation.id, nation.units]));
  const foughtWithUnits = new Set<number>();
  let nextArmy = nextId(game, "armies");

  const heldBy = (nation: number): Holding => ({ troops: 0, units: units.get(nation) ?? {} });
  const armiesIn = (nation: number): Army[] =>
    [...armies.values()].filter((army) => army.nation === nation && !army.disbanded);
  const change = (army: Army, changes: Partial<Army>): Army => {
    const changed = { ...army, ...changes };
    armies.set(changed.id, changed);
    return changed;
  };

  const split = (army: Army, taken: Units, apart: number[]): number[] => {
    const piece = outOf(army, { troops: 0, units: taken });
    if (isEmpty(piece)) return [];
    const rest = change(army, { ...without(army, piece), apart });
    return [change(rest, { ...piece, id: nextArmy++, name: pieceName(army, armiesIn(army.nation)), full: 0 }).id];
  };

  const detach = ({ party, brings, loses, attacks, splits }: Share, wars: number[]): Detachment => {
    const army = party.army && armies.get(party.army.id);
    const brought = { army: party.army?.id ?? null, attacked: attacks, ...brings };
    if (!army) return { lost: { troops: loses.troops, units: {} }, ...brought };
    const lost = outOf(army, loses);
    change(army, without(army, lost));
    const pieces = splits.flatMap((taken) => split(armies.get(army.id) ?? army, taken, wars));
    return { lost, ...brought, ...(pieces.length > 0 && { splits: pieces }) };
  };

  return {
    charge({ nation, facts, shares }, before) {
      const divides = shares.some(({ splits }) => splits.length > 0);
      const wars = divides ? warsOf(game, [foeOf(nation)]).map(({ id }) => id) : [];
      if (shares.some(({ brings, loses }) => ifAny({ ...brings.units, ...loses.units })))
        foughtWithUnits.add(nation.id);
      const due = together(shares.map(({ loses }) => loses));
      const overtaken = overtakenUnits(before ?? {});
      const lost = outOf(heldBy(nation.id), { ...due, units: { ...due.units, ...mapUnits(overtaken, () => 0) } });
      units.set(nation.id, without(heldBy(nation.id), lost).units);
      const detachments = shares.map((share) => detach(share, wars));
      const isPlain = isDeepStrictEqual(detachments, detachmentsOf(facts));
      const unitsSettled = mapUnits(overtaken, (count, kind) =>
        Math.max(countOf(before?.unitsSettled ?? {}, kind), count - countOf(due.units, kind)),
      );
      return {
        detachments: isPlain ? undefined : detachments,
        unitsLost: ifAny({ ...lost.units, ...overtaken }),
        unitsSettled: ifAny(unitsSettled),
      };
    },

    refund(engagement) {
      const { nation, detachments = [], unitsLost = {} } = engagement;
      if (ifAny(unitsLost)) foughtWithUnits.add(nation);
      const back = without({ troops: 0, units: unitsLost }, { troops: 0, units: overtakenUnits(engagement) });
      units.set(nation, together([heldBy(nation), back]).units);
      for (const { army: id, lost, splits = [] } of detachments) {
        const army = armies.get(id ?? 0);
        if (!army) continue;
        const pieces = splits.flatMap((piece) => armies.get(piece) ?? []);
        for (const piece of pieces) change(piece, { ...NO_HOLDING, disbanded: true });
        const isWhole =
          pieces.length > 0 && armiesIn(nation).every((other) => other === army || other.apart.length === 0);
        change(army, { ...together([army, lost, ...pieces]), apart: isWhole ? [] : army.apart });
      }
    },
    setUnits: (nation, held) => units.set(nation, held),
    close(movements, why) {
      const totals = new Map(movements.map(({ nation, total }) => [nation, total]));
      for (const { id, units: before } of nations) {
        units.set(
          id,
          mapUnits(heldBy(id).units, (count, kind) => withinLimit(countOf(before, kind), count)),
        );
      }
      const unitMovements = nations.flatMap((nation) => moveUnits(nation, heldBy(nation.id).units, why));
      const withArmies = new Set(onFile.map(({ nation }) => nation));
      for (const { id, troops } of nations.filter(({ id }) => withArmies.has(id))) {
        for (const army of fitted(armiesIn(id), { ...heldBy(id), troops: totals.get(id) ?? troops })) change(army, {});
      }
      const before = new Map(onFile.map((army) => [army.id, army]));
      const changed = [...armies.values()].filter((army) => !isDeepStrictEqual(army, before.get(army.id)));
      const unitsLeft = nations
        .filter(({ id }) => foughtWithUnits.has(id) && Object.keys(heldBy(id).units).length > 0)
        .map(({ id, name }) => ({ nation: id, name, units: unitsAmong(heldBy(id).units) }));
      return {
        ...(unitMovements.length > 0 && { unitMovements }),
        ...(unitsLeft.length > 0 && { unitsLeft }),
        ...(changed.length > 0 && { armies: changed }),
      };
    },
  };
}

function ifAny(units: Units): Units | undefined {
  return Object.keys(units).length > 0 ? units : undefined;
}

function moveUnits({ id, name, units }: Pick<Nation, "id" | "name" | "units">, after: Units, why: Why): UnitMovement[] {
  return Object.entries(after).flatMap(([unit, total]) => {
    const amount = total - countOf(units, unit);
    return amount === 0 ? [] : { nation: id, name, unit, amount, total, ...why };
  });
}

/** Where they hold more together than `limit`, they share the shortfall in proportion. */
export function fitted(armies: Army[], limit: Holding): Army[] {
  const excess = without(together(armies), limit);
  if (isEmpty(excess)) return [];
  const cuts = (total: number, held: (army: Army) => number): number[] => shareOut(total, armies.map(held));
  const troops = cuts(excess.troops, (army) => army.troops);
  const byKind = new Map(
    Object.entries(excess.units).map(([kind, total]) => [kind, cuts(total, (army) => countOf(army.units, kind))]),
  );
  return armies.map((army, index) => {
    const units = mapUnits(army.units, (_, kind) => byKind.get(kind)?.[index] ?? 0);
    return { ...army, ...without(army, { troops: troops[index] ?? 0, units }) };
  });
}

/** "Armada 2", or the first number after it that is not taken. */
function pieceName({ name }: Army, others: Army[]): string {
  const taken = new Set(others.map((other) => nameKey(other.name)));
  for (let number = 2; ; number++) {
    const candidate = `${shortened(name, 70)} ${number}`;
    if (!taken.has(nameKey(candidate))) return candidate;
  }
}
