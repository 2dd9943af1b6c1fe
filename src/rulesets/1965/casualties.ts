import type Fraction from "fraction.js";
import { percentOf } from "../../engine/arithmetic.ts";
import { Refusal } from "../../engine/refusal.ts";
import type { Setting } from "../../engine/settings.ts";
import { type BySide, bySide, type Force, SIDES } from "../../engine/sides.ts";
import type { Table } from "../../engine/table.ts";
import { cutDecimal, quoted } from "../../engine/words.ts";
import { choiceSetting } from "../../reading/choice-setting.ts";
import { parseWord } from "../../reading/lists.ts";
import { readCell, readPercent, writePercent } from "../../reading/sheets/cells.ts";
import { isServersOwn, lookupSetting } from "../../reading/sheets/lookup.ts";
import { type Cell, readSheet, refuseRepeats } from "../../reading/sheets/sheet.ts";
import { BANDS, type Band } from "./bands.ts";

const HOUSE_PERCENTS = `verdict,attacker,defender
attacker-decisive,5,40
attacker-strong,8,25
attacker-objective,10,15
attacker-marginal,12,12
defender-marginal,12,12
defender-repels,18,8
defender-halts,30,6
defender-destroys,60,4
`;

const VERDICTS = BANDS.map(({ verdict }) => verdict);

type Percents = ReadonlyMap<string, BySide<Fraction>>;

const casualties = choiceSetting({
  key: "1965.casualties",
  description: "Whether casualties come with figures",
  default: "table",
  choices: {
    table: "the verdict's words, then figures from 1965.casualty-table",
    words: "the verdict's words only, and no troops are lost",
  },
});

const casualtyLookup = lookupSetting<Percents>({
  key: "1965.casualty-table",
  description: "The percent that each side loses under each verdict",
  csv: HOUSE_PERCENTS,
  read(text) {
    const { rows } = readSheet(text, ["verdict", ...SIDES]);
    const verdictIn = (cell: Cell): string => readCell(cell, (typed) => parseWord(typed, VERDICTS));
    const labels = rows.map((row) => row.cell("verdict"));
    refuseRepeats(labels, verdictIn);
    const percents = new Map(
      rows.map((row) => [verdictIn(row.cell("verdict")), bySide((side) => readPercent(row.cell(side)))]),
    );
    return new Map(VERDICTS.map((verdict) => [verdict, rowFor(verdict, percents)]));
  },
  write: (percents) => [
    ["verdict", ...SIDES],
    ...[...percents].map(([verdict, lost]) => [verdict, ...SIDES.map((side) => writePercent(lost[side]))]),
  ],
});

export const casualtySettings: readonly Setting[] = [casualties, casualtyLookup];

function rowFor(verdict: string, percents: Percents): BySide<Fraction> {
  const row = percents.get(verdict);
  if (!row) throw new Refusal(`The table has no row for ${quoted(verdict)}. Every verdict needs one.`);
  return row;
}

/** Nothing on a server that keeps casualties in words. */
export function lossesOf(forces: BySide<Force>, { verdict }: Band, table: Table): BySide<number[]> | undefined {
  if (table.setting(casualties) === "words") return undefined;
  const lost = rowFor(verdict, table.setting(casualtyLookup));
  const isOwn = isServersOwn(table, casualtyLookup);
  const percents = (): string => SIDES.map((side) => `${side} ${cutDecimal(lost[side], 6)}%`).join(", ");
  if (isOwn) table.note(() => `Losses by this server's table: ${percents()}`);
  else table.note(() => `House table: ${percents()} lost`, "house");
  return bySide((side) => forces[side].map(({ troops }) => percentOf(troops, lost[side])));
}
