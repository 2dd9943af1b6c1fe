import { sum } from "../../engine/arithmetic.ts";
import { drawHandful, type Tray } from "../../engine/handful.ts";
import { counted } from "../../engine/words.ts";
import { MEETS, offsetOf, type Pool } from "./expression.ts";
import { figure } from "./words.ts";

const FATE_SIGNS = ["−", "0", "+"];

export function rollPool(pool: Pool, tray: Tray): number {
  return worthOf(
    pool,
    drawHandful(pool, tray, (kept) => describe(pool, kept, tray)),
  );
}

export function nameOfPool(pool: Pool): string {
  const { count, sides, fate, explodes, keep, target } = pool;
  const drops = keep && keep.count < 0 && `${keep.end === "kh" ? "dl" : "dh"}${-keep.count}`;
  const keeps = drops || (keep ? `${keep.end}${keep.count}` : "");
  const counts = target ? `${target.comparison}${target.face}` : "";
  return `${count > 1 ? count : ""}d${fate ? "F" : sides}${rerollsOf(pool)}${explodes ? "!" : ""}${keeps}${counts}`;
}

function rerollsOf(pool: Pool): string {
  if (!pool.reroll) return "";
  const { low, high, once } = pool.reroll;
  const [comparison, face] = low === high ? ["", low] : low === 1 ? ["<=", high] : [">=", low];
  return `${once ? "ro" : "r"}${comparison}${face + offsetOf(pool)}`;
}

function worthOf(pool: Pool, kept: number[]): number {
  const { target } = pool;
  const offset = offsetOf(pool);
  if (!target) return sum(kept) + offset * kept.length;
  return kept.filter((face) => MEETS[target.comparison](face + offset, target.face)).length;
}

function describe(pool: Pool, kept: number[], { bulk }: Tray): string {
  const { target, fate } = pool;
  const worth = worthOf(pool, kept);
  const value = target
    ? `${counted(worth, "success", "successes")} (${target.comparison}${target.face})`
    : `total ${figure(worth)}`;
  return fate && !bulk ? `${kept.map((face) => FATE_SIGNS[face - 1]).join(" ")}, ${value}` : value;
}
