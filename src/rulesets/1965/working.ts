import Fraction from "fraction.js";
import type { BySide, Side } from "../../engine/sides.ts";
import type { Wording } from "../../engine/table.ts";
import { capitalised, cutDecimal, grouped } from "../../engine/words.ts";
import { type Army, scoreOfUnit, scoreOfUnits, type Unit } from "./army.ts";
import { type Band, bandAbove } from "./bands.ts";
import { type Factor, product } from "./factors.ts";
import type { Shortfall } from "./shortfall.ts";

const STRENGTHS: BySide<string> = { attacker: "Attack strength", defender: "Defence strength" };

/** A lone nation gets a line for each factor, and allies a line each, so that a coalition still fits the card. */
export function describeArmy(side: Side, { units, factors }: Army): Wording[] {
  const [alone, ally] = units;
  const strength = (start: Fraction, applied: readonly Factor[]): string => {
    const [first, ...rest] = running(start, applied);
    const heading = `${STRENGTHS[side]} ${figure(start.mul(product(applied)), 2)}`;
    return [heading, ...(first ? [`${figure(start, 2)} ${first}`] : []), ...rest].join("\n");
  };
  if (alone && !ally) return [() => strength(new Fraction(alone.troops), [...alone.factors, ...factors])];
  return [...units.map((unit) => () => describeUnit(unit)), () => strength(scoreOfUnits(units), factors)];
}

export function describeRatio(scores: BySide<Fraction>, band: Band): string {
  const above = bandAbove(band);
  const edges = [...(band.from.gt(0) ? [`from ${band.from}`] : []), ...(above ? [`under ${above.from}`] : [])];
  const ratio = figure(scores.attacker.div(scores.defender), 3);
  return `Attack ÷ defence = ${ratio}\n${capitalised(edges.join(" to "))}: ${band.name}`;
}

export function describeMeaning({ ground, casualties, cohesion }: Band): string[] {
  return [`Ground: ${ground}`, `Casualties: ${casualties}`, `Cohesion: ${cohesion}`];
}

export function describeShortfall(side: Side, army: Army, { men, unit, reaches, outgrowsFort }: Shortfall): string {
  const source = army.units.length > 1 ? ` from ${unit.name}` : "";
  const crowded = outgrowsFort ? " (too many for the fortification)" : "";
  return `With ${grouped(men)} more ${side}${men === 1n ? "" : "s"}${source}${crowded}: ${reaches.name}`;
}

function describeUnit(unit: Unit): string {
  return `${unit.name} ${grouped(unit.troops)} ${unit.factors.map(describeFactor).join(" ")} = ${figure(scoreOfUnit(unit), 2)}`;
}

function running(start: Fraction, factors: readonly Factor[]): string[] {
  let score = start;
  return factors.map((factor) => {
    score = score.mul(factor.times);
    return `${describeFactor(factor)} = ${figure(score, 2)}`;
  });
}

function describeFactor({ name, times }: Factor): string {
  return `× ${figure(times, 4)} (${name})`;
}

/** Cut to `places`, with a mark where digits were left off. */
function figure(value: Fraction, places: number): string {
  const isExact = (value.n * 10n ** BigInt(places)) % value.d === 0n;
  if (isExact) return cutDecimal(value, places);
  const [whole, decimals = ""] = cutDecimal(value, places).split(".");
  return `${whole}.${decimals.padEnd(places, "0")}…`;
}
