import { sum } from "../../engine/arithmetic.ts";
import type { Table } from "../../engine/table.ts";
import { counted, grouped } from "../../engine/words.ts";
import type { Comparison, Pool } from "./notation.ts";

const MEETS: Record<Comparison, (face: number, target: number) => boolean> = {
  ">=": (face, target) => face >= target,
  "<=": (face, target) => face <= target,
  ">": (face, target) => face > target,
  "<": (face, target) => face < target,
  "=": (face, target) => face === target,
};

/** What all the pools of one roll share. */
export interface Tray {
  table: Table;
  /** There are too many dice to show on the card. */
  bulk: boolean;
  /** How many more dice explosions may add. */
  spare: number;
  /** An explosion was denied its die. */
  ranOut: boolean;
}

/** Rolls the pool, then one more die for each that exploded, and so on until none does. */
export function rollPool(pool: Pool, tray: Tray): number {
  let faces: number[] = [];
  for (let count = pool.count; count > 0; ) {
    const wave = tray.table.rollMany(count, pool.sides, (rolled) => describeWave(pool, faces, rolled, tray), tray.bulk);
    const exploded = explosionsIn(pool, wave);
    faces = faces.length === 0 ? wave : faces.concat(wave);
    count = Math.min(exploded, tray.spare);
    tray.spare -= count;
    tray.ranOut ||= count < exploded;
  }
  return worthOf(pool, keptOf(pool, faces));
}

export function nameOfPool({ count, sides, explodes, keep, target }: Pool): string {
  const keeps = keep ? `${keep.end}${keep.count}` : "";
  const counts = target ? `${target.comparison}${target.face}` : "";
  return `${count > 1 ? count : ""}d${sides}${explodes ? "!" : ""}${keeps}${counts}`;
}

function explosionsIn({ explodes, sides }: Pool, wave: number[]): number {
  return explodes ? wave.filter((face) => face === sides).length : 0;
}

function keptOf({ keep }: Pool, faces: number[]): number[] {
  return keep ? faces.toSorted((a, b) => (keep.end === "kh" ? b - a : a - b)).slice(0, keep.count) : faces;
}

function worthOf({ target }: Pool, kept: number[]): number {
  return target ? kept.filter((face) => MEETS[target.comparison](face, target.face)).length : sum(kept);
}

/** The last wave of a pool speaks for all its dice. */
function describeWave(pool: Pool, earlier: number[], wave: number[], { spare }: Tray): string {
  const following = Math.min(explosionsIn(pool, wave), spare);
  if (following > 0) return counted(following, "explodes", "explode");

  const faces = earlier.length === 0 ? wave : earlier.concat(wave);
  const kept = keptOf(pool, faces);
  const worth = worthOf(pool, kept);
  const value = pool.target
    ? `${counted(worth, "success", "successes")} (${pool.target.comparison}${pool.target.face})`
    : `total ${grouped(worth)}`;
  return kept.length === wave.length && earlier.length === 0 ? value : `${marked(pool, faces, kept)}: ${value}`;
}

/** The faces in the order rolled: ! after one that exploded, and brackets round one that was dropped. */
function marked({ explodes, sides }: Pool, faces: number[], kept: number[]): string {
  const places = new Map<number, number>();
  for (const face of kept) places.set(face, (places.get(face) ?? 0) + 1);
  const shown = faces.map((face) => {
    const left = places.get(face) ?? 0;
    places.set(face, left - 1);
    const text = explodes && face === sides ? `${face}!` : `${face}`;
    return left > 0 ? text : `[${text}]`;
  });
  return shown.join(" ");
}
