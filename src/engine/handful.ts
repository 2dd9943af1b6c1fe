import { sum } from "./arithmetic.ts";
import type { Table } from "./table.ts";
import { counted, grouped } from "./words.ts";

/** Like dice thrown together. They are rerolled, then explode, then are kept. Released rolls replay through this. */
export interface Handful {
  count: number;
  sides: number;
  /** A die that shows a face from `low` to `high` is drawn again, `once` or until it does not. */
  reroll?: { low: number; high: number; once: boolean };
  explodes?: boolean;
  /** A negative count keeps all but that many. */
  keep?: { end: "kh" | "kl"; count: number };
}

/** What all the handfuls of one roll share. */
export interface Tray {
  table: Pick<Table, "rollMany">;
  /** There are too many dice to show on the card. */
  bulk: boolean;
  /** How many more dice explosions and rerolls may add. */
  spare: number;
  /** An explosion or a reroll was denied its die. */
  ranOut: boolean;
}

type Reads = (faces: number[]) => string;

/**
 * Draws the handful whole, then its rerolls, then one more die for each that exploded, and so on until none does.
 * Gives the faces that are kept. `reads` says what they are worth.
 */
export function drawHandful(handful: Handful, tray: Tray, reads: Reads = readTotal): number[] {
  let faces: number[] = [];
  for (let count = handful.count; count > 0; ) {
    const wave = drawWave(handful, count, tray, (rolled) => describeWave(handful, faces, rolled, tray, reads));
    faces = joined(faces, wave);
    count = allow(tray, explosionsIn(handful, wave));
  }
  return keptOf(handful, faces);
}

/** Only the last wave of dice shows what they are all worth. */
function describeWave(handful: Handful, earlier: number[], wave: number[], tray: Tray, reads: Reads): string {
  const following = Math.min(explosionsIn(handful, wave), tray.spare);
  if (following > 0) return counted(following, "explodes", "explode");
  const faces = joined(earlier, wave);
  const kept = keptOf(handful, faces);
  const plain = kept.length === wave.length && earlier.length === 0;
  return plain || tray.bulk ? reads(kept) : `${marked(handful, faces, kept)}: ${reads(kept)}`;
}

export function readTotal(faces: number[]): string {
  return `total ${grouped(sum(faces))}`;
}

/** `count` dice, as they stand after their rerolls. */
function drawWave({ sides, reroll }: Handful, count: number, tray: Tray, reads: Reads): number[] {
  if (!reroll) return tray.table.rollMany(count, sides, reads, tray.bulk);
  const standing: number[] = [];
  for (let due = count, first = true; due > 0; first = false) {
    const fails = (face: number): boolean => (first || !reroll.once) && face >= reroll.low && face <= reroll.high;
    const describe = (rolled: number[]): string => {
      const again = Math.min(rolled.filter(fails).length, tray.spare);
      if (again > 0) return `${counted(again, "is", "are")} rerolled`;
      const wave = joined(standing, rolled);
      return first || tray.bulk ? reads(wave) : `leaving ${wave.join(" ")}; ${reads(wave)}`;
    };
    const rolled = tray.table.rollMany(due, sides, describe, tray.bulk);
    due = 0;
    for (const face of rolled) {
      if (fails(face) && allow(tray, 1) > 0) due++;
      else standing.push(face);
    }
  }
  return standing;
}

/** As many of the `wanted` extra dice as the tray has left. */
function allow(tray: Tray, wanted: number): number {
  const allowed = Math.min(wanted, tray.spare);
  tray.spare -= allowed;
  tray.ranOut ||= allowed < wanted;
  return allowed;
}

function joined(earlier: number[], wave: number[]): number[] {
  return earlier.length === 0 ? wave : earlier.concat(wave);
}

function explosionsIn({ explodes, sides }: Handful, wave: number[]): number {
  return explodes ? wave.filter((face) => face === sides).length : 0;
}

function keptOf({ keep }: Handful, faces: number[]): number[] {
  return keep ? faces.toSorted((a, b) => (keep.end === "kh" ? b - a : a - b)).slice(0, keep.count) : faces;
}

/** The faces in the order rolled: ! after one that exploded, and brackets round one that was dropped. */
function marked({ explodes, sides }: Handful, faces: number[], kept: number[]): string {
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
