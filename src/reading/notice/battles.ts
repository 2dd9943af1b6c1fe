import { sum } from "../../engine/arithmetic.ts";
import type { Action, NoticeReading } from "../../engine/ruleset.ts";
import { type BySide, bySide, SIDES, type Side } from "../../engine/sides.ts";
import { grouped, quoted } from "../../engine/words.ts";
import { isNoNation, isStatistic, namesIn } from "../forces/allies.ts";
import { MAX_NATIONS, writeForce } from "../forces/force.ts";
import { type Counting, isFact, keyOf, type Nation, nationsIn, someOf } from "./nations.ts";
import { optionsIn } from "./options.ts";
import type { Statement } from "./statements.ts";
import { addsUp, withoutTotals } from "./totals.ts";

export interface Draft {
  /** A count that is not known is written "?", which no force accepts until it is filled in. */
  options: NoticeReading["battles"][number];
  troops: BySide<number>;
  doubts: string[];
  remarks: string[];
}

/** One draft, unless the notice goes through both sides, with counts, more than once. */
export function battlesIn(statements: readonly Statement[], action: Action, counting: Counting): Draft[] {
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
  if (rounds.length < 2 || !rounds.every(isWhole)) return [draftOf(statements, action, counting)];
  const drafts = rounds.map((round) => draftOf(round.statements, action, counting));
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

function draftOf(said: readonly Statement[], action: Action, counting: Counting): Draft {
  const { statements, totals } = withoutTotals(said);
  const nations = nationsIn(statements, counting);
  const sides = bySide((side) => nations.filter((nation) => nation.side === side));
  const troops = bySide((side) => sum(sides[side].map((nation) => nation.troops ?? 0)));
  const unplaced = nations.filter(({ side, doubt }) => !side && !doubt);
  const doubts = nations.flatMap(({ doubt }) => doubt ?? []);

  if (nations.length === 0) doubts.push('No forces were found. Write each side like "Attacker: Kest 50k".');
  else if (unplaced.length > 0) {
    const named = unplaced.map(({ name, troops = 0, units }) => `${quoted(name)} (${units ?? grouped(troops)})`);
    doubts.push(`No side is given for ${someOf(named)}. Say who attacks and who defends.`);
  } else doubts.push(...SIDES.flatMap((side) => doubtAbout(side, sides[side]) ?? []));
  if (doubts.length === 0 && counting === "troops" && !totals.every((total) => addsUp(total, troops))) {
    doubts.push("A total is not the sum of the counts. Check that no nation is missing.");
  }
  const strays = straysIn(statements, nations).map(quoted);
  if (strays.length > 0) doubts.push(`No side or count is given for ${someOf(strays)}. Add any nation that fights.`);
  const forces = bySide((side) => sides[side].map((nation) => written(nation, counting)).join("; "));
  const { options, remarks } = optionsIn(said, nations, action);
  return { options: { ...forces, ...options }, troops, doubts, remarks };
}

function doubtAbout(side: Side, nations: readonly Nation[]): string | undefined {
  const [first, second] = nations;
  if (!first) return `Nobody is marked as the ${side}. Say who is.`;
  if (nations.length > MAX_NATIONS) return `The ${side}s are too many. The limit is ${MAX_NATIONS} nations a side.`;
  if (second && nations.some(({ name }) => name === "")) return `One of the ${side}s' counts has no nation. Name it.`;
  if (!second && first.plural && namesIn(first.name)?.length !== 1 && / (?:and|&) /.test(first.name)) {
    return `${quoted(first.name)} could be one nation or two. If it is two, give each its own count.`;
  }
  const thing =
    second &&
    nations.find(
      ({ name, troops, registered }) =>
        !registered && (isNoNation(name, nations) || isStatistic({ name, troops }, nations)),
    );
  return thing && `${quoted(thing.name)} is not a nation. Give one count of troops for each nation.`;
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

function written({ name, player, troops, units, notes }: Nation, counting: Counting): string {
  const count = units ?? (troops === undefined ? "?" : grouped(troops));
  if (name === "") return count.replace("?", "");
  const named = writeForce([{ name, player, troops: 0 }]).replace(/: 0$/, "");
  return counting === "nothing" ? named : `${named}: ${count}${notes.length > 0 ? ` [${notes.join(", ")}]` : ""}`;
}
