import { type BySide, bySide, does, enemyOf, nameOf, type Side, troopsOf } from "../../engine/sides.ts";
import type { Report } from "../../engine/table.ts";
import { capitalised, counted, grouped, signed } from "../../engine/words.ts";
import { describePool, type Sheet } from "./armed-force.ts";
import type { FightInput } from "./input.ts";

export type Progress = { assaults: number; hp: BySide<number>; sheets: BySide<Sheet> };
export type Ending =
  { winner: Side; verdict: "crushed" | "retreat" | "surrender" } | { winner: null; verdict: "called-off" };

type Aftermath = { survivors: BySide<number>; health: BySide<number | null>; losses: BySide<number[]> };
type Quick = { winner: Side | null; verdict: "quick"; assaults: number; sheets: BySide<Sheet> };

export type FightOutcome = Quick | (Ending & Progress & Aftermath);

export function reportProgress(input: FightInput, progress: Progress): Report {
  return {
    verdict: `Undecided after ${counted(progress.assaults, "assault")}`,
    ...describeSides(input, progress),
  };
}

export function reportEnd(input: FightInput, outcome: FightOutcome): Report {
  const verdict = verdictOf(input, outcome);
  if (outcome.verdict === "quick") {
    return { verdict, sides: bySide((side) => [describeSheet(input, side, outcome.sheets[side])]) };
  }
  return {
    verdict,
    ...describeSides(input, outcome),
    losses: bySide((side) => describeSurvivors(input, side, outcome)),
  };
}

function verdictOf(input: FightInput, { winner, verdict, assaults }: FightOutcome): string {
  if (verdict === "called-off") return `Called off after ${counted(assaults, "assault")}, with no winner`;
  if (!winner) return `No winner after ${counted(assaults, "tied assault")}`;
  const loser = input[enemyOf(winner)];
  const wins = does(input[winner], "wins", "win");
  const after = `after ${counted(assaults, "assault")}`;
  return {
    quick: `${wins} the quick fight`,
    crushed: `${does(input[winner], "crushes", "crush")} ${nameOf(loser)} ${after}`,
    retreat: `${wins}: ${does(loser, "retreats", "retreat")} ${after}`,
    surrender: `${wins}: ${does(loser, "surrenders", "surrender")} ${after}`,
  }[verdict];
}

function describeSides(input: FightInput, { hp, sheets }: Progress): Pick<Report, "gauges" | "sides"> {
  return {
    gauges: bySide((side) => ({ had: sheets[side].hp, left: hp[side], unit: "HP" })),
    sides: bySide((side) => [describeSheet(input, side, sheets[side])]),
  };
}

function describeSheet(input: FightInput, side: Side, { level, power, pool, hitBonus, attackRate }: Sheet): string {
  const spent = input[`${side}-spends`] === "rate" ? `best of ${attackRate}` : `hit +${hitBonus}`;
  const kind = input[`${side}-kind`] ?? "mortal";
  const leadership = input[`${side}-leadership`];
  return [
    kind === "mortal" ? `Level ${grouped(level)}` : `${capitalised(kind)}, level ${grouped(level)}`,
    `power ${grouped(power)}`,
    describePool(pool),
    ...(hitBonus > 0 ? [spent] : []),
    ...(leadership === 0 ? [] : [`leadership ${signed(leadership)}`]),
  ].join(" · ");
}

function describeSurvivors(input: FightInput, side: Side, { survivors, health }: Aftermath): string[] {
  if (survivors[side] === 0) return ["No survivors"];
  if (health[side] === null) return [`All ${grouped(troopsOf(input[side]))} unhurt`];
  return [`${counted(survivors[side], "survivor")} at ${health[side]}% health`];
}
