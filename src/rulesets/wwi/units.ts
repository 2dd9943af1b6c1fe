import { z } from "zod";
import { sum } from "../../engine/arithmetic.ts";
import type { UnitKind } from "../../engine/holding.ts";
import { Refusal } from "../../engine/refusal.ts";
import type { Gauge } from "../../engine/table.ts";
import { counted, grouped, quoted } from "../../engine/words.ts";
import { drawn, field, type Suggestion } from "../../reading/fields.ts";
import { matching, notAmong } from "../../reading/names.ts";

/** Of one kind, on one side. It keeps a bombing raid to a few thousand dice. */
export const MAX_UNITS = 2000;

/** How many there are of each kind. A kind that is left out has none. */
export type Units<Kind extends string> = Partial<Record<Kind, number>>;

const ALSO_CALLED: Readonly<Record<string, readonly string[]>> = {
  battleships: ["bb", "dreadnought"],
  cruisers: ["ca", "cl"],
  destroyers: ["dd"],
  zeppelins: ["zep", "zepplin", "airship"],
};

/** One option for a whole fleet or air force, such as "4 battleships, 6 cruisers". `kinds` are plurals. */
export function unitList<Kind extends string>(
  description: string,
  kinds: readonly Kind[],
  example: string,
): z.ZodOptional<z.ZodType<Units<Kind>>> {
  const suggest = (typed: string): Suggestion[] => (typed.trim() ? suggestUnits(typed, kinds) : [{ value: example }]);
  const parsed = z.partialRecord(z.enum(kinds), z.int().min(0).max(MAX_UNITS));
  return drawn(field({ type: "text", description, example, suggest }, (typed) => parseUnits(typed, kinds), parsed));
}

/** All that a nation may hold in this game. */
export const UNIT_KINDS: readonly UnitKind[] = [
  "battleships",
  "cruisers",
  "destroyers",
  "fighters",
  "zeppelins",
  "bombers",
  "observers",
  "paris-guns",
  "economy",
].map((name) => ({ name, also: ALSO_CALLED[name] }));

export function unitsOf<Kind extends string>(kinds: readonly Kind[], count: (kind: Kind) => number): Units<Kind> {
  const units: Units<Kind> = {};
  for (const kind of kinds) units[kind] = count(kind);
  return units;
}

export function totalOf<Kind extends string>(kinds: readonly Kind[], units: Units<Kind>): number {
  return sum(kinds.map((kind) => units[kind] ?? 0));
}

export function showUnit(kind: string, count: number): string {
  const plural = kind.replace("zeppelins", "Zeppelins").replace("paris-guns", "Paris guns");
  return counted(count, plural.slice(0, -1));
}

export function showUnits<Kind extends string>(kinds: readonly Kind[], units: Units<Kind>): string[] {
  return kinds.flatMap((kind) => (units[kind] ? [showUnit(kind, units[kind])] : []));
}

/** A side's bar, and a line each for the units that it lost and those that it has left. */
export function tollOf<Kind extends string>(
  kinds: readonly Kind[],
  unit: string,
  had: Units<Kind>,
  lost: Units<Kind>,
): { gauge: Gauge; lines: string[] } {
  const left = unitsOf(kinds, (kind) => (had[kind] ?? 0) - (lost[kind] ?? 0));
  const line = (label: string, units: Units<Kind>): string[] =>
    totalOf(kinds, units) > 0 ? [`${label}: ${showUnits(kinds, units).join(", ")}`] : [];
  return {
    gauge: { had: totalOf(kinds, had), left: totalOf(kinds, left), unit },
    lines: [...line("Lost", lost), ...line("Left", left)],
  };
}

function parseUnits<Kind extends string>(typed: string, kinds: readonly Kind[]): Units<Kind> {
  const plain = typed
    .normalize("NFKC")
    .toLowerCase()
    .replace(/(?<=\d),(?=\d{3}\b)/g, "")
    .trim();
  if (/^(none|nothing|0)$/.test(plain)) return {};
  if (/\d[.,]\d|(?<!\p{L})[-−.]\d/u.test(plain)) throw new Refusal("Units are counted in whole numbers from 0.");
  const units: Units<Kind> = {};
  for (const item of plain.split(/[,;+&/\n]|\band\b/)) {
    const words = (item.match(/\d+|\p{L}+/gu) ?? []).filter((word) => word !== "x");
    const parts = words.map((word) => (/\d/.test(word) ? Number(word) : kindCalled(word, kinds)));
    while (parts.length > 0) {
      const pair = parts.splice(0, 2);
      const count = pair.find((part) => typeof part === "number");
      const kind = kinds.find((candidate) => pair.includes(candidate));
      if (count === undefined || !kind) throw new Refusal(`${quoted(item)} needs one number for each kind of unit.`);
      if (kind in units) throw new Refusal(`${quoted(kind)} is listed twice. Add them up.`);
      if (count > MAX_UNITS) throw new Refusal(`The limit is ${grouped(MAX_UNITS)} of each kind.`);
      units[kind] = count;
    }
  }
  if (Object.keys(units).length === 0) throw new Refusal("It names no units.");
  return units;
}

function kindCalled<Kind extends string>(word: string, kinds: readonly Kind[]): Kind {
  const singular = word.replace(/s$/, "");
  const kind = kinds.find((plural) => plural === `${singular}s` || ALSO_CALLED[plural]?.includes(singular));
  if (!kind) throw notAmong(kinds, word, `${quoted(word)} is not a kind of unit here.`);
  return kind;
}

/** Completes the kind after the last number. */
function suggestUnits(typed: string, kinds: readonly string[]): Suggestion[] {
  const [, before, partial = ""] = /^(.*\d) *(\p{L}*) *$/u.exec(typed.toLowerCase()) ?? [];
  if (before === undefined || !/^\s*\d/.test(before)) return [];
  const unused = kinds.filter((kind) => !before.includes(kind.slice(0, -1)));
  return matching(partial, unused).map((kind) => ({ value: `${before} ${kind}` }));
}
