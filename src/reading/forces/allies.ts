// From the items of a force to its nations. An item is a nation, a kind of soldier or a total, or else it is in doubt.

import { sum } from "../../engine/arithmetic.ts";
import { Refusal } from "../../engine/refusal.ts";
import { type Contingent, type Force, troopsOf } from "../../engine/sides.ts";
import { grouped, quoted } from "../../engine/words.ts";
import { attempt } from "../attempt.ts";
import { withinLimit } from "../count.ts";
import { SHARE } from "../vocabulary.ts";
import { THING } from "./beside.ts";
import type { Written } from "./contingent.ts";
import { isAlly, isLower, isName, isNoNation, isTotal, namesIn } from "./likely-names.ts";

/** What stands between two separators. Its name is empty if it has none. */
export interface Item extends Written {
  typed: string;
  /** The comma or "and" before it. Nothing after a semicolon, and empty after a line break. */
  joiner?: string | undefined;
}

/** One of a nation's counts. It is `added` if it follows "+" or "and", so it is no part of the count before it. */
export interface Part {
  troops: number;
  kind?: string | undefined;
  added: boolean;
}

const HAS_THING = new RegExp(THING, "iu");

/** With a `doubt`, the force is one of `readings` or none of them. */
export function alliesIn(items: readonly Item[]): { force: Force; doubt?: string; readings: Force[] } {
  const doubts = new Map(items.flatMap((item) => doubtAbout(item, items) ?? []).map(({ item, why }) => [item, why]));
  const [doubt] = doubts.values();
  if (!doubt) return { force: forceOf(items), readings: [] };

  const inDoubt = [...doubts.keys()];
  // No reading could have the right count, since shares are not worked out.
  if (inDoubt.some(({ typed }) => SHARE.test(typed))) return { force: [], doubt, readings: [] };
  const isRemark = (item: Item): boolean => doubts.has(item) && item !== items[0] && !item.unread;
  const trimmed = items.map((item) => (doubts.has(item) && !isRemark(item) ? withShortName(item) : item));
  const asParts = trimmed.map((item) => (isRemark(item) ? asPart(item) : item));
  const ways = [
    trimmed.filter((item) => !isRemark(item)),
    inDoubt.some(({ contingent }) => HAS_THING.test(contingent.name)) ? [] : asParts,
    items,
  ];
  const readings = ways.map((way) => attempt(() => forceOf(way)));
  return { force: [], doubt, readings: readings.flatMap((force) => (force instanceof Refusal ? [] : [force])) };
}

function doubtAbout(item: Item, items: readonly Item[]): { item: Item; why: string } | undefined {
  const { contingent, form, typed, joiner, unread } = item;
  const { name, notes } = contingent;
  const force = items.map((other) => other.contingent);
  const [first = contingent] = force;
  const unknown = (words: string) => ({ item, why: `Umpire does not understand ${quoted(words)}.` });
  if (unread) return unknown(unread);
  if (form === "quoted" || (items.length > 1 && isTotal(name))) return undefined;
  if (name === "") return contingent === first || item.kind || item.of === "all" ? undefined : unknown(typed);
  if (items.length > 1 && !notes && isNoNation(name, force)) return { item, why: `${quoted(name)} is not a nation.` };
  // What follows a bare count is as likely to be what is counted: "52 archers", "84 Cav".
  if (form === "count-first" && (joiner || /^\p{Ll}/u.test(name) || items[0]?.form !== form)) return unknown(typed);
  if (contingent === first && items[1]?.joiner && isLower(name) && /\p{Lu}/u.test(force[1]?.name ?? ""))
    return unknown(typed);
  if (contingent === first || notes) return form === "colon" || isName(name, !item.isProse) ? undefined : unknown(name);
  return (form === "colon" && !joiner) || isAlly(contingent, first, Boolean(joiner)) ? undefined : unknown(typed);
}

/** "Veldra under General Moss" is likeliest to be Veldra. */
function withShortName(item: Item): Item {
  const words = item.contingent.name.split(/(?=[ :,])/);
  const starts = words.map((_, index) => words.slice(0, index + 1).join(""));
  const name = item.form === "count-first" ? "" : (starts.findLast((start) => isName(start)) ?? item.contingent.name);
  return { ...item, contingent: { ...item.contingent, name } };
}

function asPart(item: Item): Item {
  return { ...item, kind: item.typed, joiner: "+", contingent: { ...item.contingent, name: "" } };
}

/** Adds up kinds of soldier, shares out "each" and drops a total that is right. */
function forceOf(items: readonly Item[]): Force {
  const groups: [Item, ...Item[]][] = [];
  for (const item of items) {
    const group = groups.at(-1);
    if (group && item.kind && [group[0].contingent.name, ""].includes(item.contingent.name)) group.push(item);
    else groups.push([item]);
  }
  const isSum = ({ contingent: { name }, form, of }: Item): boolean =>
    items.length > 1 && form !== "quoted" && (isTotal(name) || (name === "" && of === "all"));
  const nations = groups.map(merged);
  const force = nations.filter((item) => !isSum(item)).flatMap(sharedOut);
  const all = troopsOf(force);
  const wrong = nations.find((item) => isSum(item) && item.contingent.troops !== all);
  if (!wrong) return force;
  throw new Refusal(
    `${quoted(wrong.typed)} is not the total of the others, which is ${grouped(all)}. Check the counts, or leave the total out.`,
  );
}

function sharedOut({ contingent, of, typed }: Item): Contingent[] {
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

function merged([first, ...rest]: readonly [Item, ...Item[]]): Item {
  const [second] = rest;
  if (!second) return first;
  const all = [first, ...rest];
  const troops = addedUp(
    all.map(({ contingent, kind, joiner = "" }) => ({ ...contingent, kind, added: /[+&]|and|plus/i.test(joiner) })),
  );
  if (troops === undefined || rest.some(({ of }) => of)) {
    throw new Refusal(
      `It is not clear whether ${quoted(second.typed)} adds to ${quoted(first.typed)}. Give one count of troops for each nation.`,
    );
  }
  const { player } = all.find(({ contingent }) => contingent.player)?.contingent ?? {};
  const notes = all.flatMap(({ contingent }) => contingent.notes ?? []);
  const contingent = { ...first.contingent, troops, ...(player && { player }), ...(notes.length > 0 && { notes }) };
  return { ...first, contingent };
}

/** "20k infantry, 4k cavalry", "20k + 4k cavalry" and "24k (20k infantry, 4k cavalry)" are all 24,000. */
export function addedUp([first, ...rest]: readonly Part[]): number | undefined {
  if (!first || rest.length === 0) return first?.troops;
  const kinds = new Set([first, ...rest].map(({ kind }) => kind?.toLowerCase()));
  if (kinds.size <= rest.length || rest.some(({ kind }) => !kind)) return undefined;
  const more = sum(rest.map(({ troops }) => troops));
  if (first.kind || rest[0]?.added) return withinLimit(BigInt(first.troops + more));
  return rest.length > 1 && more === first.troops ? more : undefined;
}
