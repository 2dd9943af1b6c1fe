import { sum } from "../../../engine/arithmetic.ts";
import type { Commitment } from "../../../engine/campaign.ts";
import { type Goods, type KeptValue, plusGoods, type Spoils, traitOf } from "../../../engine/economy.ts";
import { mapUnits, type Units } from "../../../engine/holding.ts";
import { FAULTED } from "../../../engine/rulebook.ts";
import type { Outcome } from "../../../engine/ruleset.ts";
import { type BySide, bySide, does, type Force, nameOf, SIDES, type Side } from "../../../engine/sides.ts";
import type { Report } from "../../../engine/table.ts";
import { capitalised, shortened } from "../../../engine/words.ts";
import { writeUnits } from "../../../reading/holding.ts";
import type { Kinds } from "../compile/kinds.ts";
import { column } from "./army.ts";
import type { Fight } from "./fight.ts";

export interface Result extends Outcome {
  winner: Side | null;
  losses: BySide<number[]>;
  unitsLost?: BySide<Units>;
  /** The same for each nation, in lower case, for the ledger. */
  unitsLostBy?: BySide<Units[]>;
  /** For each nation. */
  gains?: BySide<Goods[]>;
  resourcesLost?: BySide<Goods[]>;
  /** The new value of each kept value that changed, by its option. */
  kept?: Record<string, KeptValue>;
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
  const list = writeUnits(units);
  return list ? [shortened(heading + list, 300)] : [];
}

function keptLines({ kept }: Spoils, whose: Side | undefined): string[] {
  return kept
    .filter(({ side }) => side === whose)
    .map(({ name, from, to }) => `${capitalised(name.replaceAll("-", " "))} ${traitOf(from)} → ${traitOf(to)}`);
}

function spoilsSection(forces: BySide<Force>, spoils: Spoils): NonNullable<Report["sections"]> {
  const sides = SIDES.flatMap((side) => {
    const units = spoils.gains[side].reduce((all, goods) => plusGoods(all, goods), {});
    const changes = [
      ...unitLines(
        mapUnits(units, (count) => Math.max(0, count)),
        "Gains ",
      ),
      ...unitLines(
        mapUnits(units, (count) => Math.max(0, -count)),
        "Loses ",
      ),
      ...keptLines(spoils, side),
    ];
    return changes.length > 0
      ? [`${nameOf(forces[side].map(({ name, army }) => ({ name: army?.name ?? name })))}: ${changes.join(" · ")}`]
      : [];
  });
  return [{ title: "Afterwards", lines: [...sides, ...keptLines(spoils, undefined)] }];
}

export function reportResult(
  forces: BySide<Force>,
  { winner, verdict, fault, unitsLost }: Result,
  spoils?: Spoils,
): Report {
  const words = verdict && shortened(verdict, 150);
  const won = winner && `${does(forces[winner], "wins", "win")}${words ? `: ${words}` : ""}`;
  return {
    verdict: fault ? `No result: the rulebook broke down on ${fault.split(":")[0]}` : (won ?? words ?? "No winner"),
    sides: bySide((side) => (forces[side].length === 1 ? unitLines(forces[side][0]?.units, "Had: ") : [])),
    losses: bySide((side) => unitLines(unitsLost?.[side], "Lost: ")),
    ...(spoils && { sections: spoilsSection(forces, spoils) }),
  };
}

export function resultLabel({ winner, verdict, fault }: Result): string {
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
