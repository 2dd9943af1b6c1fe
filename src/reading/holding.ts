import pluralize from "pluralize";
import { type Holding, type UnitKind, type Units, unitsAmong } from "../engine/holding.ts";
import { Refusal } from "../engine/refusal.ts";
import { counted, grouped, quoted } from "../engine/words.ts";
import { parseCount } from "./count.ts";
import { nameKey, notAmong } from "./names.ts";
/** "+2" adds, "-2" takes away, and "=2" or "2" is the count itself. */
export interface Amount {
  sign: "+" | "-" | "=" | "";
  count: number;
}

/** Troops, and units by their kinds' names. */
export interface Amounts {
  troops?: Amount | undefined;
  units: Record<string, Amount>;
}

// A comma between digits groups them, and a plus with a space on both sides is an "and".
const BETWEEN_ITEMS = /[;；&\n]|(?<!\p{Nd})[,，]|[,，](?!\p{Nd})|\sand\s|\s\+\s/iu;
const SIGN = /^([-−–+=]?)\s*(.*)$/s;

/** The ways to write a kind, the longest first so that "heavy tanks" is not read as "tanks". */
function spellingsOf(kinds: readonly UnitKind[]): [spelling: string, kind: string][] {
  const numbers = (word: string): string[] => [
    word,
    singularOf(word),
    `${word}s`,
    `${word}es`,
    word.replace(/s$/, ""),
    word.replace(/es$/, ""),
    word.replace(/ies$/, "y"),
    word.replace(/y$/, "ies"),
  ];
  return kinds
    .flatMap(({ name, also = [] }) =>
      [name, ...also].flatMap((word) => numbers(plain(word))).map((spelling): [string, string] => [spelling, name]),
    )
    .filter(([spelling]) => spelling !== "")
    .sort(([a, one], [b, other]) => b.length - a.length || Number(plain(other) === b) - Number(plain(one) === a));
}

function plain(text: string): string {
  return nameKey(text).replace(/(?<=\p{L})[-_](?=\p{L})/gu, " ");
}

/** Reads "200k, 4 battleships" or "+2 cruisers". An item that names no kind is troops. */
export function parseAmounts(typed: string, kinds: readonly UnitKind[]): Amounts {
  const spellings = spellingsOf(kinds);
  const units = new Map<string, Amount>();
  let troops: Amount | undefined;
  for (const item of typed.split(BETWEEN_ITEMS).map(plain).filter(Boolean)) {
    const [spelling = "", kind] = spellings.find(([word]) => isAtAnEnd(item, word)) ?? [];
    const figure = item.startsWith(spelling) ? item.slice(spelling.length) : item.slice(0, -spelling.length);
    const amount = amountIn(figure.replace(/^\s*[:x×](?!\p{L})|(?<!\p{L})[x×]\s*$/u, "").trim(), item, kind, kinds);
    if (kind ? units.has(kind) : troops) throw new Refusal(`${quoted(kind ?? "troops")} is listed twice. Add them up.`);
    if (kind) units.set(kind, amount);
    else troops = amount;
  }
  if (!troops && units.size === 0) throw new Refusal("It is empty.");
  return { troops, units: Object.fromEntries(units) };
}

function isAtAnEnd(item: string, word: string): boolean {
  const isEdge = (character = ""): boolean => !/\p{L}/u.test(character);
  return (
    (item.startsWith(word) && isEdge(item[word.length])) || (item.endsWith(word) && isEdge(item.at(-word.length - 1)))
  );
}

function amountIn(figure: string, item: string, kind: string | undefined, kinds: readonly UnitKind[]): Amount {
  const [, sign = "", count = ""] = SIGN.exec(figure) ?? [];
  if (kind && count === "") throw new Refusal(`${quoted(item)} needs a number, such as ${quoted(`4 ${kind}`)}.`);
  try {
    return { sign: sign === "+" || sign === "=" || sign === "" ? sign : "-", count: parseCount(count) };
  } catch (error) {
    const word = kind ? undefined : /\p{L}{2}[\p{L} ]*$/u.exec(count)?.[0];
    if (!word) throw error;
    const names = kinds.map(({ name }) => name);
    throw notAmong(names, word, `${quoted(word)} is not a kind of unit here.`);
  }
}

/** "territory" for "territories", and "man at arms" for "men at arms". */
function singularOf(kind: string): string {
  return kind.replace(/^.+?(?= (?:of|at|in|on) |$)/, (noun) => pluralize.singular(noun));
}

export function writeUnit(kind: string, count: number): string {
  const plural = kind.replaceAll("-", " ");
  return counted(count, singularOf(plural), plural);
}

/** The kind that a word means, in the singular or the plural. */
export function findKind(typed: string, kinds: readonly UnitKind[]): string | undefined {
  return spellingsOf(kinds).find(([spelling]) => spelling === plain(typed))?.[1];
}

/** "4 battleships, 1 cruiser" */
export function writeUnits(units: Units): string {
  return Object.entries(unitsAmong(units))
    .map(([kind, count]) => writeUnit(kind, count))
    .join(", ");
}

export function writeHolding({ troops, units }: Holding): string {
  return [troops > 0 ? counted(troops, "troop") : "", writeUnits(units)].filter(Boolean).join(", ") || "nothing";
}

/** The same, but troops alone are just their number. */
export function writeBriefly(holding: Holding): string {
  return writeUnits(holding.units) === "" ? grouped(holding.troops) : writeHolding(holding);
}
