import Fraction from "fraction.js";
import type { BySide, Side } from "../../engine/sides.ts";
import type { Wording } from "../../engine/table.ts";
import { capitalised, cutDecimal, grouped } from "../../engine/words.ts";
import { type Army, scoreOfUnit, scoreOfUnits, type Unit } from "./army.ts";
import { type Band, bandAbove } from "./bands.ts";
import type { Factor } from "./factors.ts";
import type { Shortfall } from "./shortfall.ts";

/** A lone nation gets a line for each factor, and allies a line each, so that a coalition still fits the card. */
export function describeArmy(side: Side, { units, factors }: Army): Wording[] {
  const [alone, ally] = units;
  if (alone && !ally) {
    const steps = (): string[] => running(new Fraction(alone.troops), [...alone.factors, ...factors]);
    return [() => [`${capitalised(side)}: ${alone.name} ${grouped(alone.troops)}`, ...steps()].join("\n")];
  }
  const total = (): string => {
    const together = scoreOfUnits(units);
    return [`${capitalised(side)}s together: ${figure(together, 2)}`, ...running(together, factors)].join("\n");
  };
  return [...units.map((unit) => () => describeUnit(unit)), total];
}

export function describeRatio(scores: BySide<Fraction>, band: Band): string {
  const above = bandAbove(band);
  const edges = [...(band.from.gt(0) ? [`from ${band.from}`] : []), ...(above ? [`under ${above.from}`] : [])];
  const ratio = figure(scores.attacker.div(scores.defender), 3);
  return [
    `Ratio ${figure(scores.attacker, 2)} ÷ ${figure(scores.defender, 2)} = ${ratio}`,
    `${capitalised(edges.join(" to "))}: ${band.name}`,
  ].join("\n");
}

export function describeMeaning({ ground, casualties, cohesion }: Band): string {
  return `What it means\nGround: ${ground}\nCasualties: ${casualties}\nCohesion: ${cohesion}`;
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
