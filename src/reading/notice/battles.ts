import { sum } from "../../engine/arithmetic.ts";
import { type BySide, bySide, SIDES, type Side } from "../../engine/sides.ts";
import { grouped, quoted } from "../../engine/words.ts";
import { MAX_NATIONS, writeForce } from "../force.ts";
import { isFact, keyOf, type Nation, nationsIn, someOf } from "./nations.ts";
import type { Statement } from "./statements.ts";

export interface Draft {
  /** A count that is not known is written "?", which no force accepts until it is filled in. */
  forces: BySide<string>;
  troops: BySide<number>;
  doubts: string[];
}

/** One draft, unless the notice goes through both sides, with counts, more than once. */
export function battlesIn(statements: readonly Statement[]): Draft[] {
  const rounds: Round[] = [];
  for (const statement of statements) {
    let round = rounds.at(-1);
    if (!round || (isWhole(round) && startsAnew(statement, round))) {
      round = { statements: [], sides: new Set(), counted: new Set() };
      rounds.push(round);
    }
    round.statements.push(statement);
    if (statement.side) round.sides.add(statement.side);
    if (statement.counts.length > 0) round.counted.add(keyOf(statement) || String(statement.side));
  }
  const last = rounds.at(-1);
  if (last && rounds.length > 1 && !last.statements.some(isFact)) rounds.pop();
  if (rounds.length < 2 || !rounds.every(isWhole)) return [draftOf(statements)];
  const drafts = rounds.map((round) => draftOf(round.statements));
  return [...new Map(drafts.map((draft) => [JSON.stringify(draft), draft])).values()];
}

interface Round {
  statements: Statement[];
  sides: Set<Side>;
  counted: Set<string>;
}

function isWhole({ sides, counted }: Round): boolean {
  return sides.size === 2 && counted.size >= 2;
}

function startsAnew(statement: Statement, { sides: [first], counted }: Round): boolean {
  return statement.titled || (statement.side === first && (statement.by !== "tag" || counted.has(keyOf(statement))));
}

function draftOf(statements: readonly Statement[]): Draft {
  const nations = nationsIn(statements.filter((statement) => !isTotal(statement)));
  const sides = bySide((side) => nations.filter((nation) => nation.side === side));
  const troops = bySide((side) => sum(sides[side].map((nation) => nation.troops ?? 0)));
  const unplaced = nations.filter(({ side, doubt }) => !side && !doubt);
  const doubts = nations.flatMap(({ doubt }) => doubt ?? []);

  if (nations.length === 0) doubts.push('No forces were found. Write each side like "Attacker: Kest 50k".');
  else if (unplaced.length > 0) {
    const named = unplaced.map(({ name, troops = 0 }) => `${quoted(name)} (${grouped(troops)})`);
    doubts.push(`No side is given for ${someOf(named)}. Say who attacks and who defends.`);
  } else doubts.push(...SIDES.flatMap((side) => doubtAbout(side, sides[side]) ?? []));
  const sums = [troops.attacker, troops.defender, troops.attacker + troops.defender];
  const totals = statements.filter(isTotal).flatMap((total) => nationsIn([total]));
  if (doubts.length === 0 && totals.some((total) => !sums.includes(total.troops ?? 0))) {
    doubts.push("A total is not the sum of the counts. Check that no nation is missing.");
  }
  const strays = straysIn(statements, nations).map(quoted);
  if (strays.length > 0) doubts.push(`No side or count is given for ${someOf(strays)}. Add any nation that fights.`);
  return { forces: bySide((side) => sides[side].map(written).join("; ")), troops, doubts };
}

function isTotal({ name }: Statement): boolean {
  return /^(?:(?:grand |sub)?total|combined)$/i.test(name);
}

function doubtAbout(side: Side, nations: readonly Nation[]): string | undefined {
  const [first, second] = nations;
  if (!first) return `Nobody is marked as the ${side}. Say who is.`;
  if (nations.length > MAX_NATIONS) return `The ${side}s are too many. The limit is ${MAX_NATIONS} nations a side.`;
  if (second && nations.some(({ name }) => name === "")) return `One of the ${side}s' counts has no nation. Name it.`;
  if (!second && first.plural && / (?:and|&) /.test(first.name)) {
    return `${quoted(first.name)} could be one nation or two. If it is two, give each its own count.`;
  }
  return undefined;
}

/** Bare names among the forces, which may be nations. Those in talk, in a title or in a signature are not. */
function straysIn(statements: readonly Statement[], nations: readonly Nation[]): string[] {
  const known = new Set(nations.map(keyOf));
  const last = statements.findLast(isFact)?.sentence ?? -1;
  const isKnown = (name: string): boolean => {
    const words = name.split(" ", 12);
    return words.some((_, index) => known.has(keyOf({ name: words.slice(0, index + 1).join(" ") })));
  };
  return statements
    .slice(statements.findIndex(({ counts, by }) => counts.length > 0 || by === "heading" || by === "tag"))
    .filter((statement) => !isFact(statement) && !statement.inTalk && statement.sentence <= last)
    .map(({ name }) => name)
    .filter((name) => /^[\p{Lu}\p{Lo}]/u.test(name) && !isKnown(name));
}

function written({ name, player, troops }: Nation): string {
  if (name === "") return troops === undefined ? "" : grouped(troops);
  return writeForce([{ name, player, troops: troops ?? 0 }]).replace(/: 0$/, ": ?");
}
