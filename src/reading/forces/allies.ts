import { BRANCHES, TEAM_NAMES } from "../vocabulary.ts";
// From the items of a force to its nations: not every item is an ally.

import { Refusal } from "../../engine/refusal.ts";
import { type Contingent, type Force, type Party, troopsOf } from "../../engine/sides.ts";
import { grouped, quoted } from "../../engine/words.ts";
import { withinLimit } from "../count.ts";
import { nameKey } from "../names.ts";
import { anyOf, JOINED_NAMES, ROLES, TOGETHER, TOTALS, TROOP_LABELS, words } from "../vocabulary.ts";
import { KIND, NOT_TROOPS, type Said } from "./beside.ts";

/** What stands between two separators. Its name is empty if it has none. */
export interface ForceItem extends Said {
  contingent: Contingent;
  typed: string;
  /** It follows "+" or "and", so it is not a part of the count before it. */
  added: boolean;
}

const AROUND_TOTAL = anyOf(TROOP_LABELS, ROLES.keys(), words("grand sub in a of for our my allied side"));
const TOTAL = new RegExp(
  `^(?:(?:${AROUND_TOTAL} ){0,3}${anyOf(TOTALS)}(?: ${AROUND_TOTAL}){0,3}|${anyOf(TOGETHER)})$`,
  "iu",
);

const NO_NATION = new RegExp(
  `^(?:(?:${NOT_TROOPS}|infantry|cavalry)(?: \\d+)?$|(?:${NOT_TROOPS}|${KIND})(?:,| and | & ))`,
  "iu",
);
const ENDS_IN_THING = new RegExp(` (?:${NOT_TROOPS}|infantry|cavalry)$`, "iu");
const ONLY_KIND = new RegExp(`^${KIND}$`, "iu");
const ENDS_IN_KIND = new RegExp(`^(.+?)(:?) (${KIND})$`, "iu");
const LIST_MARK = new RegExp(`${anyOf(JOINED_NAMES)}|( ?[,+/] ?(?:and |& )?| (?:and|&) )`, "giu");

export const HAS_BRANCH: RegExp = new RegExp(anyOf(BRANCHES), "iu");
const DWARFING = 100;

type Counted = Pick<Party, "name"> & { troops?: number | undefined };

export function isTotal(name: string): boolean {
  return TOTAL.test(name);
}

/** Whether only a registered nation could have this name among allies. */
export function isNoNation(name: string, allies: readonly Pick<Party, "name">[] = []): boolean {
  return (
    isTotal(name) ||
    ROLES.has(name.toLowerCase()) ||
    (/^\p{Ll}/u.test(name) && ONLY_KIND.test(name)) ||
    isThing(name, allies)
  );
}

/** "Tanks", and beside Norvane also "Norvane tanks". */
function isThing(name: string, allies: readonly Pick<Party, "name">[]): boolean {
  const key = nameKey(name);
  if (name === allies[0]?.name && name !== key && TEAM_NAMES.has(key)) return false;
  if (!ENDS_IN_THING.test(key)) return NO_NATION.test(key);
  const owner = allies
    .map((ally) => nameKey(ally.name))
    .find((ally) => key.startsWith(`${ally} `) || key.startsWith(`${ally}'s `));
  return NO_NATION.test(key.slice(owner?.length).replace(/^(?:'s)? /, ""));
}

/** A word in lower case with a handful to it, beside a named army, as in "Norvane 50k; rations 80". */
export function isStatistic({ name, troops = 0 }: Counted, allies: readonly Counted[]): boolean {
  const dwarfs = (ally: Counted): boolean => /^\p{Lu}/u.test(ally.name) && (ally.troops ?? 0) >= DWARFING * troops;
  return troops < 1000 && /^[\p{Ll} ]+$/u.test(name) && allies.some(dwarfs);
}

/** The names in "Rook, Ashby and Pell". Nothing if an "and" could as well be inside one of them. */
export function namesIn(list: string): string[] | undefined {
  const marks = [...list.matchAll(LIST_MARK)].filter(([, mark]) => mark !== undefined);
  if (marks.slice(0, -1).some(([mark]) => /and|&/i.test(mark))) return undefined;
  const starts = [0, ...marks.map((mark) => mark.index + mark[0].length)];
  const names = starts.map((start, index) => list.slice(start, marks[index]?.index));
  return names.includes("") ? undefined : names;
}

/** Adds up kinds of soldier, shares out "each" and drops a total that is right. */
export function alliesIn(items: readonly ForceItem[]): Force {
  const force: Force = [];
  const totals: { total: ForceItem; run: number }[] = [];
  let sinceTotal = 0;
  for (const item of byNation(items)) {
    const { name } = item.contingent;
    if (items.length > 1 && (isTotal(name) || (name === "" && item.of === "all"))) {
      totals.push({ total: item, run: troopsOf(force.slice(sinceTotal)) });
      sinceTotal = force.length;
    } else force.push(...sharedOut(item));
  }
  const sum = troopsOf(force);
  const wrong = totals.find(({ total, run }) => ![sum, run].includes(total.contingent.troops));
  if (wrong) {
    throw new Refusal(
      `${quoted(wrong.total.typed)} is not the total of the others, which is ${grouped(sum)}. Check the counts, or leave the total out.`,
    );
  }
  const thing = force.length > 1 && force.find(({ name }) => isThing(name, force));
  if (thing) throw new Refusal(`${quoted(thing.name)} is not a nation. Give one count of troops for each nation.`);
  const loose = items.find(({ contingent, typed }) => !typed.includes(":") && isStatistic(contingent, force));
  if (loose) {
    const { name, troops } = loose.contingent;
    throw new Refusal(`If ${quoted(name)} is a nation, write ${quoted(`${name}: ${troops}`)}. If not, leave it out.`);
  }
  return force;
}

function sharedOut({ contingent, of, typed }: ForceItem): Contingent[] {
  if (!of) return [contingent];
  const names = namesIn(contingent.name);
  if (of === "all" && names?.length === 1) return [contingent];
  if (of === "each" && names && names.length > 1 && !contingent.player) {
    return names.map((name) => ({ ...contingent, name }));
  }
  throw new Refusal(
    `${quoted(typed)} does not say who has how many. Write each ally as "Name: count", with ; between.`,
  );
}

/** Makes one item of each nation's kinds of soldier. */
function byNation(items: readonly ForceItem[]): ForceItem[] {
  const groups: [ForceItem, ...ForceItem[]][] = [];
  const hasBranch = items.some((item) => item.kind || HAS_BRANCH.test(item.contingent.name));
  for (const [index, typed] of items.entries()) {
    const group = groups.at(-1);
    const item = !hasBranch && /^\p{Lu}/u.test(typed.contingent.name) ? typed : withKind(typed, items[index + 1]);
    const { name } = item.contingent;
    const owner = group?.[0];
    const belongs = owner && item.kind && (name === "" || (owner.kind && name === owner.contingent.name));
    // "Norvane 20k; Militia 5k" may well be two allies.
    const isAlly = name === "" && /^\p{Lu}/u.test(item.kind ?? "") && !owner?.kind && !kindOf(items[index + 1]);
    if (isAlly) groups.push([{ ...item, kind: undefined, contingent: { ...item.contingent, name: item.kind ?? "" } }]);
    else if (belongs && group) group.push(item);
    else groups.push([items.length === 1 ? typed : item]);
  }
  return groups.map(addedUp);
}

/** The kind of an item that names nothing else: "4k cavalry" or "cavalry 4k". */
function kindOf(item: ForceItem | undefined): string | undefined {
  const name = item?.contingent.name ?? "";
  return name === "" ? item?.kind : ONLY_KIND.exec(name)?.[0];
}

/** Finds a kind written before the count: "Norvane infantry 20k, cavalry 4k", but not "Royal Marines 5k". */
function withKind(item: ForceItem, next: ForceItem | undefined): ForceItem {
  const { contingent } = item;
  if (item.kind) return item;
  if (kindOf(item)) return { ...item, kind: contingent.name, contingent: { ...contingent, name: "" } };
  const [, name = "", colon, kind = ""] = (kindOf(next) && ENDS_IN_KIND.exec(contingent.name)) || [];
  const standsApart = colon || (/^\p{Ll}/u.test(kind) && /\p{Lu}/u.test(name));
  return standsApart ? { ...item, kind, contingent: { ...contingent, name } } : item;
}

function addedUp([first, ...rest]: readonly [ForceItem, ...ForceItem[]]): ForceItem {
  const [second] = rest;
  if (!second) return first;
  const all = [first, ...rest];
  const more = troopsOf(rest.map(({ contingent }) => contingent));
  const isBreakdown = !first.kind && !second.added && rest.length > 1 && more === first.contingent.troops;
  const repeats = new Set(all.map(({ kind }) => kind?.toLowerCase())).size < all.length;
  if (repeats || all.some(({ of }, index) => of && index > 0) || !(first.kind || second.added || isBreakdown)) {
    throw new Refusal(
      `It is not clear whether ${quoted(second.typed)} adds to ${quoted(first.typed)}. Give one count of troops for each nation.`,
    );
  }
  const troops = withinLimit(BigInt(first.contingent.troops + (isBreakdown ? 0 : more)));
  const { player } = all.find(({ contingent }) => contingent.player)?.contingent ?? {};
  const notes = all.flatMap(({ contingent }) => contingent.notes ?? []);
  const contingent = { ...first.contingent, troops, ...(player && { player }), ...(notes.length > 0 && { notes }) };
  return { ...first, contingent };
}
