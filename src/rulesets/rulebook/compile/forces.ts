import { z } from "zod";
import { sum } from "../../../engine/arithmetic.ts";
import { type Units, unitsAmong } from "../../../engine/holding.ts";
import { Refusal } from "../../../engine/refusal.ts";
import type { Contingent, Force } from "../../../engine/sides.ts";
import { grouped, oneLine, quoted } from "../../../engine/words.ts";
import { MAX_TROOPS, parseCount, withinLimit } from "../../../reading/count.ts";
import { type FieldInfo, field, partyShape } from "../../../reading/fields.ts";
import { MAX_NATIONS, parseParty } from "../../../reading/forces/force.ts";
import { isName } from "../../../reading/forces/likely-names.ts";
import { didYouMean, nameKey } from "../../../reading/names.ts";
import type { Kinds } from "./kinds.ts";

const BETWEEN_ITEMS = /(?<!\d),|,(?!\d{3}(?!\d))|\+|(?: and | & )(?=\d)/;
const COUNT = String.raw`\d[\d,.]*(?: \d{3}(?!\d))*(?:[km]\b)?`;
const COUNT_FIRST = new RegExp(`^(${COUNT}) ?(?:[x×] )?(.*)$`, "i");
const COUNT_LAST = new RegExp(`^(.*?):? (?:[x×] ?)?(${COUNT})$`, "i");

export function exampleForce(name: string, { names }: Kinds, each: number): string {
  return `${name}: ${names
    .slice(0, 3)
    .map((kind) => `${grouped(each)} ${kind}`)
    .join(", ")}`;
}

/** A force typed by kind, as in "Kest: 5 infantry, 2 tanks; Eskar: 3 tanks". */
export function unitForce(unnamed: string, kinds: Kinds): z.ZodType<Force> {
  const isUnits = (units: unknown): boolean =>
    typeof units === "object" &&
    Object.entries(units ?? {}).every(
      ([kind, count]) => kinds.keys.includes(kind) && Number.isInteger(count) && count > 0,
    );
  const contingent = z
    .object({ ...partyShape, troops: z.int().min(1).max(MAX_TROOPS), units: z.custom<Units>(isUnits) })
    .refine(
      ({ troops, units }) => troops === sum(Object.values(units ?? {})),
      "Its troops must be the sum of its units.",
    );
  const info: FieldInfo = {
    type: "text",
    description: "Nation: units by kind; allies after ;",
    example: exampleForce("Kest", kinds, 5),
    nations: () => [],
    draws(holding) {
      const units = unitsAmong(holding.units, kinds.keys);
      const troops = sum(Object.values(units));
      return troops > 0 ? { troops, units } : undefined;
    },
  };
  return field(info, (typed) => parseUnitForce(typed, unnamed, kinds), z.array(contingent).min(1).max(MAX_NATIONS));
}

function parseUnitForce(typed: string, unnamed: string, kinds: Kinds): Force {
  const parts = typed
    .split(/[;；\n]/)
    .map(oneLine)
    .filter(Boolean);
  if (parts.length === 0) throw new Refusal("It is empty. Give a nation and its units.");
  if (parts.length > MAX_NATIONS) throw new Refusal(`That is too many nations. The limit is ${MAX_NATIONS} a side.`);
  const force = parts.map((part) => parseUnitsOf(part, parts.length === 1 ? unnamed : undefined, kinds));
  const twice = force.find(
    ({ name }, index) => force.findIndex((ally) => nameKey(ally.name) === nameKey(name)) < index,
  );
  if (twice) throw new Refusal(`${quoted(twice.name)} is named twice. Part its kinds with commas, and allies with ;.`);
  return force;
}

function parseUnitsOf(part: string, unnamed: string | undefined, kinds: Kinds): Contingent {
  const colon = part.search(/[:：]/);
  const [name, list] = colon < 0 ? atFirstCount(part) : [part.slice(0, colon), part.slice(colon + 1)];
  if (colon < 0 && !isName(name.trim(), true)) {
    throw new Refusal(`Umpire does not understand ${quoted(name)}. Write the name, a colon, and then its units.`);
  }
  if (name.trim() === "" && !unnamed)
    throw new Refusal(`${quoted(part)} has no nation. Put its name and a colon first.`);

  const counts = new Map<number, number>();
  for (const item of list.replace(/\.$/, "").split(BETWEEN_ITEMS).map(oneLine).filter(Boolean)) {
    const [count, called] = COUNT_FIRST.exec(item)?.slice(1) ?? COUNT_LAST.exec(item)?.slice(1).reverse() ?? [];
    if (!count || !called)
      throw new Refusal(`${quoted(item)} needs both a number and a kind. ${didYouMean("", kinds.names)}`.trim());
    const kind = kinds.find(called);
    if (kind === undefined) {
      const hint = / \d/.test(called) ? "Put a comma between kinds." : didYouMean(called, kinds.names);
      throw new Refusal(`${quoted(called)} is not a kind of unit here. ${hint}`.trim());
    }
    if (counts.has(kind)) throw new Refusal(`${quoted(called)} is listed twice. Add them up.`);
    counts.set(kind, parseCount(count));
  }
  const troops = withinLimit(BigInt(sum([...counts.values()])));
  if (troops === 0) throw new Refusal(`${quoted(part)} has no units. It needs at least 1.`);

  const inOrder = [...counts].sort(([a], [b]) => a - b);
  const units = unitsAmong(Object.fromEntries(inOrder.map(([kind, count]) => [kinds.keys[kind], count])));
  return { ...parseParty(name.trim() || (unnamed ?? "")), troops, units };
}

function atFirstCount(part: string): [string, string] {
  const at = part.search(/(?<=^| )\d/);
  return at < 0 ? [part, ""] : [part.slice(0, at), part.slice(at)];
}
