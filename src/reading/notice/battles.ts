// From a notice's statements to the battles that they describe, and whatever is in doubt about each.

import type { Action, NoticeReading } from "../../engine/ruleset.ts";
import { type BySide, bySide, SIDES, type Side, troopsOf } from "../../engine/sides.ts";
import { grouped, quoted } from "../../engine/words.ts";
import { attempt } from "../attempt.ts";
import { parseCount } from "../count.ts";
import { MAX_NATIONS, writeForce } from "../forces/force.ts";
import { isAlly, isLower, isNoNation, namesIn } from "../forces/likely-names.ts";
import { type Counting, keyOf, type Nation, nationsIn, someOf } from "./nations.ts";
import { notesOf, optionsIn } from "./options.ts";
import type { Statement } from "./statements.ts";
import { is } from "./tokens.ts";

export interface Draft {
  /** A count that is not known is written "?", which no force accepts until it is filled in. */
  options: NoticeReading["battles"][number];
  nations: Nation[];
  troops: BySide<number>;
  doubts: string[];
  remarks: string[];
}

/** One draft, unless the notice goes through both sides, with counts, more than once. */
export function battlesIn(facts: readonly Statement[], action: Action, counting: Counting): Draft[] {
  const rounds: Round[] = [];
  for (const fact of facts) {
    let round = rounds.at(-1);
    if (!round || (isWhole(round) && startsAnew(fact, round))) {
      round = { facts: [], sides: new Set(), counted: new Set() };
      rounds.push(round);
    }
    round.facts.push(fact);
    if (fact.side) round.sides.add(fact.side);
    if (fact.counts.length > 0) round.counted.add(keyOf(fact) || String(fact.side));
  }
  if (rounds.length < 2 || !rounds.every(isWhole)) return [draftOf(facts, action, counting)];
  const drafts = rounds.map((round) => draftOf(round.facts, action, counting));
  return [...new Map(drafts.map((draft) => [JSON.stringify(draft.options), draft])).values()];
}

interface Round {
  facts: Statement[];
  sides: Set<Side>;
  counted: Set<string>;
}

function isWhole({ sides, counted }: Round): boolean {
  return sides.size === 2 && counted.size >= 2;
}

function startsAnew(fact: Statement, { sides: [first], counted }: Round): boolean {
  return fact.titled || (fact.side === first && !fact.isTotal && (fact.by !== "tag" || counted.has(keyOf(fact))));
}

function draftOf(facts: readonly Statement[], action: Action, counting: Counting): Draft {
  const { nations, totals } = nationsIn(facts, counting);
  const sides = bySide((side) => nations.filter((nation) => nation.side === side));
  const troops = bySide((side) => troopsOf(sides[side]));
  const unplaced = nations.filter(({ side, doubt }) => !side && !doubt);
  const doubts = nations.flatMap(({ doubt }) => doubt ?? []);

  if (nations.length === 0) doubts.push('No forces were found. Write each side like "Attacker: Kest 50k".');
  else if (unplaced.length > 0) {
    const named = unplaced.map(({ name, troops = 0, byKind }) => `${quoted(name)} (${byKind ?? grouped(troops)})`);
    doubts.push(`No side is given for ${someOf(named)}. Say who attacks and who defends.`);
  } else doubts.push(...SIDES.flatMap((side) => doubtAbout(side, sides[side]) ?? []));
  if (doubts.length === 0 && counting === "troops" && !totals.every((total) => addsUp(total, troops))) {
    doubts.push("A total is not the sum of the counts. Check that no nation is missing.");
  }
  const forces = bySide((side) => sides[side].map((nation) => written(nation, counting)).join("; "));
  const { options, remarks } = optionsIn(facts, nations, action);
  return { options: { ...forces, ...options }, nations, troops, doubts, remarks };
}

function doubtAbout(side: Side, nations: readonly Nation[]): string | undefined {
  const [first, second] = nations;
  if (!first) return `Nobody is marked as the ${side}. Say who is.`;
  if (nations.length > MAX_NATIONS) return `The ${side}s are too many. The limit is ${MAX_NATIONS} nations a side.`;
  if (second && nations.some(({ name }) => name === "")) return `One of the ${side}s' counts has no nation. Name it.`;
  const pair = nations.find(
    ({ name, about }) =>
      about.some(({ plural, registered }) => plural && !registered) &&
      namesIn(name)?.length !== 1 &&
      / (?:and|&) /.test(name),
  );
  if (pair) return `${quoted(pair.name)} could be one nation or two. If it is two, give each its own count.`;
  const odd = second && nations.find((nation) => !isSurelyNation(nation, nations));
  if (odd) return `${quoted(odd.name)} may not be a nation. Check that it fights, and that its count is of troops.`;
  const isBreakdown = nations.length > 2 && 2 * (first.troops ?? Number.NaN) === troopsOf(nations);
  return isBreakdown
    ? `The others add up to the count of ${quoted(first.name)}. Check that they are not parts of it.`
    : undefined;
}

/** An ally with no side of its own must look like the first: not far smaller, and written in the same way. */
function isSurelyNation(nation: Nation, allies: readonly Nation[]): boolean {
  const { name, troops, about } = nation;
  const [first = nation] = allies;
  if (about.some(({ registered }) => registered) || notesOf(nation).length > 0) return true;
  if (isNoNation(name, allies) || (isLower(name) && !allies.every((ally) => isLower(ally.name)))) return false;
  if (about.some(({ by }) => by === "tag" || by === "verb")) return true;
  if (troops !== undefined && troops < 1000 && 20 * troops <= troopsOf(allies)) return false;
  const [listed, again] = about;
  if (nation === first || again || listed?.by !== "list") return true;
  const [, joint] = listed.tokens;
  // "130 Arch", and "Slingers: 200" under "Kest 9,000"
  if (
    (is(listed.tokens[0], "count") && is(joint, "name")) ||
    (is(joint, "mark") && is(first.about[0]?.tokens[1], "count"))
  )
    return false;
  return isAlly(nation, first, listed.list.length > 1 || !isLower(first.name));
}

/** A total may be of one side or of both. Two, as in "50k vs 42k", are one for each side. */
function addsUp({ counts, by, side }: Statement, troops: BySide<number>): boolean {
  const { attacker, defender } = troops;
  const sums: unknown[] = by === "label" && side ? [troops[side]] : [attacker, defender, attacker + defender];
  const stated = counts.map(({ figure = "" }) => attempt(() => parseCount(figure)));
  return stated.every((total) => sums.includes(total)) && (stated[0] !== stated[1] || attacker === defender);
}

function written(nation: Nation, counting: Counting): string {
  const { name, player, troops, byKind } = nation;
  const count = byKind ?? (troops === undefined ? "?" : grouped(troops));
  if (name === "") return count.replace("?", "");
  const named = writeForce([{ name, player, troops: 0 }]).replace(/: 0$/, "");
  const notes = notesOf(nation);
  return counting === "nothing" ? named : `${named}: ${count}${notes.length > 0 ? ` [${notes.join(", ")}]` : ""}`;
}
