import { sum } from "../../engine/arithmetic.ts";
import { drawHandful, type Tray } from "../../engine/handful.ts";
import { counted } from "../../engine/words.ts";
import type { Comparison, Pool } from "./notation.ts";

const MEETS: Record<Comparison, (face: number, target: number) => boolean> = {
  ">=": (face, target) => face >= target,
  "<=": (face, target) => face <= target,
  ">": (face, target) => face > target,
  "<": (face, target) => face < target,
  "=": (face, target) => face === target,
};

export function rollPool(pool: Pool, tray: Tray): number {
  const { target } = pool;
  if (!target) return sum(drawHandful(pool, tray));
  const successes = (kept: number[]): number =>
    kept.filter((face) => MEETS[target.comparison](face, target.face)).length;
  const reads = (kept: number[]): string =>
    `${counted(successes(kept), "success", "successes")} (${target.comparison}${target.face})`;
  return successes(drawHandful(pool, tray, reads));
}

export function nameOfPool({ count, sides, explodes, keep, target }: Pool): string {
  const keeps = keep ? `${keep.end}${keep.count}` : "";
  const counts = target ? `${target.comparison}${target.face}` : "";
  return `${count > 1 ? count : ""}d${sides}${explodes ? "!" : ""}${keeps}${counts}`;
}
