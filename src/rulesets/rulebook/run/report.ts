import { sum } from "../../../engine/arithmetic.ts";
import type { Commitment } from "../../../engine/campaign.ts";
import type { Units } from "../../../engine/holding.ts";
import { FAULTED } from "../../../engine/rulebook.ts";
import type { Outcome } from "../../../engine/ruleset.ts";
import { type BySide, bySide, does, type Force, type Side } from "../../../engine/sides.ts";
import type { Report } from "../../../engine/table.ts";
import { capitalised, grouped, shortened } from "../../../engine/words.ts";
import type { Kinds } from "../compile/kinds.ts";
import { column } from "./army.ts";
import type { Fight } from "./fight.ts";

export interface Result extends Outcome {
  winner: Side | null;
  losses: BySide<number[]>;
  unitsLost?: BySide<Units>;
  /** The same for each nation, in lower case, for the ledger. */
  unitsLostBy?: BySide<Units[]>;
  /** The number and the text of the line at which the battle broke down. */
  fault?: string;
}

export function resultOf({ winner, verdict, armies }: Fight, kinds: Kinds | undefined): Result {
  const lost = bySide((side) => armies[side].losses());
  const result: Result = { winner, losses: bySide((side) => lost[side].map(sum)) };
  if (verdict !== undefined) result.verdict = verdict;
  if (!kinds) return result;
  return {
    ...result,
    unitsLost: bySide((side) => unitsOf(kinds.names, (kind) => sum(column(lost[side], kind)))),
    unitsLostBy: bySide((side) => lost[side].map((nation) => unitsOf(kinds.keys, (kind) => nation[kind] ?? 0))),
  };
}

export function commitmentsOf(forces: BySide<Force>, result: Result | null): BySide<Commitment[]> {
  return bySide((side) =>
    forces[side].map(({ units = {} }, nation) => ({ brings: units, loses: result?.unitsLostBy?.[side][nation] ?? {} })),
  );
}

function unitsOf(kinds: readonly string[], count: (kind: number) => number): Units {
  return Object.fromEntries(kinds.map((name, kind) => [name, count(kind)] as const).filter(([, number]) => number > 0));
}

function unitLines(units: Units = {}, heading = ""): string[] {
  const list = Object.entries(units).map(([kind, number]) => `${grouped(number)} ${kind}`);
  return list.length > 0 ? [shortened(heading + list.join(", "), 300)] : [];
}

export function reportResult(forces: BySide<Force>, { winner, verdict, fault, unitsLost }: Result): Report {
  const words = verdict && shortened(verdict, 150);
  const won = winner && `${does(forces[winner], "wins", "win")}${words ? `: ${words}` : ""}`;
  return {
    verdict: fault ? `No result: the rulebook broke down on ${fault.split(":")[0]}` : (won ?? words ?? "No winner"),
    sides: bySide((side) => (forces[side].length === 1 ? unitLines(forces[side][0]?.units, "Had: ") : [])),
    losses: bySide((side) => unitLines(unitsLost?.[side], "Lost: ")),
  };
}

export function labelOf({ winner, verdict, fault }: Result): string {
  if (fault) return `${FAULTED} ${fault.split(":")[0]}`;
  const words = verdict && shortened(verdict, 60);
  return winner ? `${capitalised(winner)} wins${words ? `: ${words}` : ""}` : (words ?? "No winner");
}

export function reportProgress({ forces, armies }: Fight, asked: Side): Report {
  return {
    verdict: `${does(forces[asked], "has", "have")} a choice to make`,
    gauges: bySide((side) => ({ had: armies[side].start, left: armies[side].troops, unit: "troops" })),
  };
}
