import { mainResults, type Odds, percent, plusOrMinus } from "../engine/odds/odds.ts";
import type { Spread } from "../engine/odds/tally.ts";
import { type Battle, partiesOf } from "../engine/ruleset.ts";
import { type BySide, bySide, nameOf, SIDES } from "../engine/sides.ts";
import { capitalised, counted, grouped, listed, quoted } from "../engine/words.ts";
import type { Line, Section } from "./message.ts";

const MAX_RESULTS = 10;

export function oddsHeadline(battle: Battle, odds: Odds): string {
  const names = namesOf(battle);
  const parts =
    odds.attacker + odds.defender > 0
      ? SIDES.map((side) => `${names[side]} ${percent(odds[side], odds)}`)
      : odds.results.slice(0, 1).map(({ label, chance }) => `Likeliest: ${label}, ${percent(chance, odds)}`);
  return `${parts.join(" · ")}${odds.exact ? "" : ` (${plusOrMinus(odds)})`}`;
}

export function oddsSections(battle: Battle, odds: Odds): Section[] {
  const { losses } = odds;
  const names = namesOf(battle);
  const chances = mainResults(odds, MAX_RESULTS).map(
    ({ label, chance }): Line => [{ strong: percent(chance, odds) }, ` ${label}`],
  );
  const lossLines = losses ? SIDES.map((side) => describeLosses(names[side], losses[side])) : [];
  return [
    { title: "Chances", lines: chances },
    ...(losses ? [{ title: "Typical losses", lines: lossLines }] : []),
    { title: "Method", lines: [describeMethod(odds)], fold: "small" },
  ];
}

function namesOf(battle: Battle): BySide<string> {
  const parties = partiesOf(battle);
  return bySide((side) => nameOf(parties[side]) || capitalised(side));
}

function describeLosses(name: string, { low, median, high }: Spread): Line {
  const typical = [`${name}: `, { strong: grouped(median) }];
  return low === high ? typical : [...typical, ` (${grouped(low)} to ${grouped(high)})`];
}

function describeMethod(odds: Odds): string {
  const sentences = [describeRuns(odds)];
  if (odds.assumed.length > 0) sentences.push(`Assumes the players choose ${listed(odds.assumed.map(quoted))}.`);
  if (odds.unfinished > 0) sentences.push("Battles that showed no sign of ending were cut off, with no winner.");
  if (odds.losses && odds.runs > 1) sentences.push("A range holds at least 8 battles in 10.");
  return sentences.join(" ");
}

function describeRuns(odds: Odds): string {
  if (!odds.exact) return `Simulated from ${counted(odds.runs, "battle")}: ${plusOrMinus(odds)}, at 95% confidence.`;
  return odds.runs === 1 ? "Exact: no dice are rolled." : `Exact: all ${grouped(odds.runs)} ways the dice can fall.`;
}
