import type { Contingent } from "../engine/sides.ts";
import { grouped } from "../engine/words.ts";
import { writeForce } from "./force.ts";

/** A parsed option, as it could be typed. */
export function writeOption(value: unknown): string {
  if (typeof value === "number") return Number.isInteger(value) ? grouped(value) : String(value);
  if (typeof value !== "object" || value === null) return String(value ?? "");
  if (Array.isArray(value)) {
    if (value.every(isContingent)) return writeForce(value);
    return value.map(writeOption).join(value.every(isNamed) ? "; " : ", ");
  }
  if (isNamed(value)) {
    const mention = value.player && `<@${value.player}>`;
    return mention && mention !== value.name ? `${value.name} ${mention}` : value.name;
  }
  const units = Object.entries(value).filter(([, count]) => count !== 0);
  return units.map(([unit, count]) => `${writeOption(count)} ${unit}`).join(", ") || "none";
}

function isNamed(value: unknown): value is { name: string; player?: string } {
  return typeof value === "object" && value !== null && "name" in value;
}

function isContingent(value: unknown): value is Contingent {
  return isNamed(value) && "troops" in value;
}
