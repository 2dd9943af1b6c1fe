import type { Contingent, Party } from "../engine/sides.ts";
import { grouped } from "../engine/words.ts";
import { writeForce } from "./forces/force.ts";

/** A parsed option, as it could be typed. */
export function writeOption(value: unknown): string {
  if (typeof value === "number") return Number.isInteger(value) ? grouped(value) : String(value);
  if (typeof value !== "object" || value === null) return String(value ?? "");
  if (Array.isArray(value)) {
    if (value.every(isContingent)) return value.map(writeContingent).join("; ");
    return value.map(writeOption).join(value.every(isNamed) ? "; " : ", ");
  }
  if (isNamed(value)) {
    const name = value.army ? `${value.name} ${value.army.name}` : value.name;
    const mention = value.player && `<@${value.player}>`;
    return mention && mention !== name ? `${name} ${mention}` : name;
  }
  const units = Object.entries(value).filter(([, count]) => count !== 0);
  return units.map(([unit, count]) => `${writeOption(count)} ${unit}`).join(", ") || "none";
}

function writeContingent(contingent: Contingent): string {
  const { name, player, army, all, notes } = contingent;
  if (all) return `${writeOption({ name, player, army })}${notes?.length ? ` [${notes.join(", ")}]` : ""}`;
  return writeForce([{ ...contingent, name: writeOption({ name, army }) }]);
}

function isNamed(value: unknown): value is Party {
  return typeof value === "object" && value !== null && "name" in value;
}

function isContingent(value: unknown): value is Contingent {
  return isNamed(value) && "troops" in value;
}
