import { Refusal } from "../../engine/refusal.ts";
import type { Contingent, Force } from "../../engine/sides.ts";
import { grouped, oneLine, quoted } from "../../engine/words.ts";
import { attempt, Unclear } from "../attempt.ts";
import { figuresIn } from "../count.ts";
import { withMilSettled } from "../mil.ts";
import { nameKey } from "../names.ts";
import { inDigits } from "../number-words.ts";
import { statedScale } from "../stated-scale.ts";
import { ROLES } from "../vocabulary.ts";
import { alliesIn, type Item } from "./allies.ts";
import { KIND, THING, twoReadings, withoutFootnotes } from "./beside.ts";
import { countComesFirst, parseContingent } from "./contingent.ts";
import { isNoNation } from "./likely-names.ts";

export { parseParty } from "./contingent.ts";

export const MAX_NATIONS = 50;
const MAX_LENGTH = 20_000;

// A semicolon always parts two nations. The others do so only between counts, since names contain them too.
const JOINER = String.raw`\+(?! (?:men|troops|soldiers)\b)|[&\n、]|(?<!\p{Nd})[,，]|[,，](?!\p{Nd})|(?<!\S)(?:and|And|AND|plus)(?!\S)`;
const SEPARATORS = new RegExp(String.raw`\[[^[\]]*\]|<@&\d+>|((?:(?:[;；]|${JOINER})\s*)+)`, "gu");

// A no-break or thin space between digits groups them, unless it also follows the name, as in "District 9 300".
const THIN_SPACE = /(?<=\p{Nd})(?<!\p{L}[\u00a0\u2007\u2009\u202f]\p{Nd}{1,3})[\u00a0\u2007\u2009\u202f](?=\p{Nd})/u;

// No name is to come after "4k cavalry".
const ENDS_IN_KIND = new RegExp(` (?:${KIND}|${THING}) ?$`, "u");
const BULLET = /^(?:[-*•]|\d{1,2}[.)]) (?=\p{L})/u;
/** "Norvane 24k (20k infantry, 4k cavalry)" is three items. */
const BREAKDOWN = new RegExp(String.raw` ?\((?<=\p{Nd}[\p{L} ]{0,24}\()(\p{Nd}[^()]{1,200}${KIND})\)`, "giu");

/**
 * Reads a force, or throws `Unclear` if any word or number in it is not accounted for.
 * `unnamed` is the name of a force given as a bare count. If it is a side's name, the other side's label is refused.
 */
export function parseForce(text: string, { unnamed, notes }: { unnamed: string; notes: boolean }): Force {
  if (text.length > MAX_LENGTH) throw new Refusal(`That is too long. The limit is ${grouped(MAX_LENGTH)} characters.`);

  const items = itemsIn(text, notes);
  const side = ROLES.get(unnamed.toLowerCase())?.side;
  const enemy = side && items.find((item) => (item.side ?? side) !== side);
  if (enemy) throw new Refusal(`${quoted(enemy.typed)} is marked as the ${enemy.side}, but this is the ${side}.`);

  const { force, doubt, readings } = alliesIn(items);
  if (!doubt) return checked(force, unnamed);
  const spellings = readings.map((reading) => attempt(() => writeForce(checked(reading, unnamed))));
  throw new Unclear(doubt, [...new Set(spellings.filter((spelling) => typeof spelling === "string"))]);
}

function checked(force: Force, unnamed: string): Force {
  if (force.length === 0) throw new Refusal("It is empty. Give a nation and its troops.");
  if (force.length > MAX_NATIONS) throw tooMany();
  if (force.length === 1) return force.map((alone) => (alone.name === "" ? { ...alone, name: unnamed } : alone));
  const named = new Set<string>();
  for (const { name, troops } of force) {
    if (name === "") {
      throw new Refusal(`"${grouped(troops)}" has no nation. Write each ally as "Name: count", with ; between them.`);
    }
    if (named.has(nameKey(name))) throw new Refusal(`${quoted(name)} is named twice. Give it one count.`);
    named.add(nameKey(name));
  }
  return force;
}

function tooMany(): Refusal {
  return new Refusal(`That is too many nations. The limit is ${MAX_NATIONS} a side.`);
}

function itemsIn(typed: string, notes: boolean): Item[] {
  const { rest, apply } = statedScale(inDigits(withMilSettled(withoutFootnotes(tidy(typed)))));
  const text = rest.replace(BREAKDOWN, ", $1");
  const parts = partsOf(text).filter(({ start, end }) => text.slice(start, end).trim() !== "");
  // A nation may take a few items, for its kinds of soldier.
  if (parts.length > 4 * MAX_NATIONS) throw tooMany();

  const pieces = apply(parts.map(({ start, end }) => text.slice(start, end).replaceAll("\n", " ").trim()));
  return pieces.map((piece, index) => {
    const joiner = parts[index]?.joiner;
    const item = { ...parseContingent(piece, notes), typed: piece, joiner };
    refuseSplitName(pieces[index - 1] ?? "", joiner, piece);
    return item;
  });
}

/** "Area 51 and Friends: 500" may be one nation, since only the last number has a colon. */
function refuseSplitName(first: string, joiner: string | undefined, second: string): void {
  if (!joiner || !second.includes(":") || !/^[^:]+\p{L} \p{Nd}{1,3}$/u.test(first)) return;
  const rest = `${joiner === "," ? "" : " "}${joiner} ${second}`;
  throw twoReadings(first + rest, `${first}; ${second}`, first.replace(/ (?=\p{Nd}+$)/u, "-") + rest);
}

/** The spelling that `parseForce` reads back unchanged. */
export function writeForce(force: Force): string {
  const spelt = force.map((ally) =>
    force.length > 1 && !ally.notes && isNoNation(ally.name, force) ? { ...ally, name: `“${ally.name}”` } : ally,
  );
  return spelt.map(writeContingent).join("; ");
}

function writeContingent({ name, player, troops, units, notes }: Contingent): string {
  const mention = player === undefined || name === `<@${player}>` ? "" : ` <@${player}>`;
  const kinds = Object.entries(units ?? {}).map(([kind, count]) => `${grouped(count)} ${kind}`);
  return `${name}${mention}: ${kinds.join(", ") || grouped(troops)}${notes?.length ? ` [${notes.join(", ")}]` : ""}`;
}

/** Puts each registered name in quotation marks, so that it is read as it stands whatever its words. */
export function withNamesQuoted(typed: string, isRegistered: (name: string) => boolean): string {
  return partsOf(typed.slice(0, MAX_LENGTH)).reduceRight((text, { start, end }) => {
    const count = figuresIn(text.slice(start, end).replace(/\[[^[\]]*\]\s*$/, "")).at(-1);
    const head = text.slice(start, start + (count?.start ?? 0));
    const name = head.replace(/<@!?\d+>|[\s:-]+$/g, "").trim();
    if (!name || !isRegistered(name)) return text;
    return `${text.slice(0, start)}“${name}”${head.match(/<@!?\d+>/)?.[0] ?? ""}: ${text.slice(start + head.length)}`;
  }, typed);
}

/** For autocomplete: the name being typed and all that comes before it, until its count is begun. */
export function lastName(typed: string): { before: string; partial: string } | undefined {
  const inNotes = typed.lastIndexOf("[") > typed.lastIndexOf("]");
  if (inNotes || /\p{Nd}[,，]$/u.test(typed)) return undefined;
  const partial = typed.slice(partsOf(typed).at(-1)?.start).trimStart();
  if (/[:：]$/.test(partial.trimEnd()) || figuresIn(partial).length > 0) return undefined;
  return { before: typed.slice(0, typed.length - partial.length), partial };
}

function tidy(text: string): string {
  const lines = text.split(/[\r\n]+/).map((line) => line.split(THIN_SPACE).map(oneLine).join("\u202f"));
  return lines
    .map((line) => (lines.length > 1 ? line.replace(BULLET, "") : line))
    .filter(Boolean)
    .join("\n");
}

/** Where one contingent lies. `joiner` is what came before it, unless that was a semicolon or a line break. */
interface Part {
  start: number;
  end: number;
  joiner?: string;
  count?: "first" | "last";
}

/** Cuts at every separator, then gives each piece with no figure to the neighbour whose name it belongs to. */
function partsOf(text: string): Part[] {
  const parts: Part[] = [];
  for (const piece of piecesOf(text)) {
    const open = parts.at(-1);
    const continues = open?.count === undefined || (open.count === "first" && piece.count === undefined);
    if (!open || piece.joiner === undefined || !continues || piece.start === piece.end) parts.push(piece);
    else {
      open.end = piece.end;
      open.count ??= piece.count && "last";
    }
  }
  return parts;
}

function piecesOf(text: string): Part[] {
  const cuts = [...text.matchAll(SEPARATORS)].filter(([, separator]) => separator !== undefined);
  return [undefined, ...cuts].map((cut, index) => {
    const start = cut ? cut.index + cut[0].length : 0;
    const end = cuts[index]?.index ?? text.length;
    const piece = text.slice(start, end);
    const count =
      countComesFirst(piece) && !ENDS_IN_KIND.test(piece) ? "first" : figuresIn(piece).length > 0 ? "last" : undefined;
    return { start, end, joiner: cut && !/[;；]/.test(cut[0]) ? cut[0].trim() : undefined, count };
  });
}
