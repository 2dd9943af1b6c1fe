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

interface Die {
  face: number;
  dropped: boolean;
  /** What it adds to the pool's value. */
  worth: number;
}

/** Rolls the pool, then one more die for each that exploded, and so on until none does. */
export function rollPool(pool: Pool, tray: Tray): number {
  const exploding = (wave: number[]): number => (pool.explodes ? wave.filter((face) => face === pool.sides).length : 0);
  const following = (wave: number[]): number => Math.min(exploding(wave), tray.spare);
  const faces: number[] = [];
  const reads = (wave: number[]): string =>
    following(wave) > 0
      ? counted(following(wave), "explodes", "explode")
      : describe(pool, diceOf(pool, faces.concat(wave)));

  for (let count = pool.count; count > 0; ) {
    const wave = tray.table.rollMany(count, pool.sides, reads, tray.bulk);
    faces.push(...wave);
    count = following(wave);
    tray.spare -= count;
    tray.ranOut ||= count < exploding(wave);
  }
  return worthOf(diceOf(pool, faces));
}

export function nameOfPool({ count, sides, explodes, keep, target }: Pool): string {
  const keeps = keep ? `${keep.end}${keep.count}` : "";
  const counts = target ? `${target.comparison}${target.face}` : "";
  return `${count > 1 ? count : ""}d${sides}${explodes ? "!" : ""}${keeps}${counts}`;
}

function diceOf({ keep, target }: Pool, faces: number[]): Die[] {
  const dice = faces.map((face) => ({
    face,
    dropped: false,
    worth: target ? Number(MEETS[target.comparison](face, target.face)) : face,
  }));
  if (keep) {
    const bestFirst = dice.toSorted((a, b) => (keep.end === "kh" ? b.face - a.face : a.face - b.face));
    for (const die of bestFirst.slice(keep.count)) Object.assign(die, { dropped: true, worth: 0 });
  }
  return dice;
}

function worthOf(dice: Die[]): number {
  return dice.reduce((total, { worth }) => total + worth, 0);
}

function describe(pool: Pool, dice: Die[]): string {
  const { keep, target } = pool;
  const worth = worthOf(dice);
  const value = target
    ? `${counted(worth, "success", "successes")} (${target.comparison}${target.face})`
    : `total ${grouped(worth)}`;
  if (!keep && dice.length === pool.count) return value;
  const shown = dice.map(({ face, dropped }) => {
    const marked = pool.explodes && face === pool.sides ? `${face}!` : `${face}`;
    return dropped ? `[${marked}]` : marked;
  });
  return `${shown.join(" ")}: ${value}`;
}
