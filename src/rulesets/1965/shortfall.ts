import type Fraction from "fraction.js";
import { type BySide, troopsOf } from "../../engine/sides.ts";
import { type Army, scoreOf, type Unit } from "./army.ts";
import { type Band, bandAbove, bandOf } from "./bands.ts";
import { product } from "./factors.ts";

/** The fewest more men who would have bettered a side's verdict. In a coalition they join its best unit. */
export interface Shortfall {
  men: bigint;
  unit: Unit;
  reaches: Band;
  /** So many would not fit in the fortification, and are enough without it. */
  outgrowsFort?: true;
}

export function attackerShortfall({ attacker, defender }: BySide<Army>, band: Band): Shortfall | undefined {
  const next = bandAbove(band);
  if (!next) return undefined;
  const { unit, perMan } = bestUnit(attacker);
  const [attack, defence] = [scoreOf(attacker), scoreOf(defender)];
  const men = defence.mul(next.from).sub(attack).div(perMan).ceil().n;
  return { men, unit, reaches: bandOf(attack.add(perMan.mul(men)).div(defence)) };
}

/** For a defender that lost, so `band` has a lower edge to push the ratio under. */
export function defenderShortfall(armies: BySide<Army>, band: Band, capacity: number | undefined): Shortfall {
  const { attacker, defender } = armies;
  const { unit, perMan } = bestUnit(defender);
  const [attack, defence] = [scoreOf(attacker), scoreOf(defender)];
  // A ratio exactly on the edge is still in the band, so it takes one man more.
  const men = attack.div(band.from).sub(defence).div(perMan).floor().n + 1n;
  if (defender.fortification && capacity !== undefined && men > capacity - troopsOf(defender.units)) {
    const inTheOpen = { ...defender, factors: defender.factors.filter((factor) => factor !== defender.fortification) };
    return { ...defenderShortfall({ attacker, defender: inTheOpen }, band, undefined), outgrowsFort: true };
  }
  return { men, unit, reaches: bandOf(attack.div(defence.add(perMan.mul(men)))) };
}

function bestUnit({ units, factors }: Army): { unit: Unit; perMan: Fraction } {
  const unit = units.reduce((best, next) => (product(next.factors).gt(product(best.factors)) ? next : best));
  return { unit, perMan: product([...unit.factors, ...factors]) };
}
