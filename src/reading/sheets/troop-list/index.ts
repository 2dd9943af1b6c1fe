import { Refusal } from "../../../engine/refusal.ts";
import { grouped, quoted } from "../../../engine/words.ts";
import type { Grid } from "../grid.ts";
import { type Cell, type Heading, type Row, sheetOf } from "../sheet.ts";
import { doubtSplitCount, isCount, isFigure, isScaleNote, readCount, statedScale } from "./figures.ts";
import { chosenColumn, headedTroopList, isSureOf, nameColumn, troopsColumn, whichColumn } from "./layout.ts";
import { totalsAmong } from "./totals.ts";
import { NAME_HEADINGS, type Scale } from "./vocabulary.ts";

/** As many nations as a server can register, with room for totals. */
const MAX_ROWS = 2500;
const MAX_NOTES = 200;

/** What the moderator has said about a file that does not say so itself. */
export interface Choices {
  column?: string | undefined;
  scale?: Scale | undefined;
}

export interface Known {
  /** The keys of the headings that the caller reads for itself. */
  headings: readonly string[];
  /** Those of them that are kinds of unit. */
  units?: readonly string[];
  isRegistered(name: string): boolean;
}

/** A list of nations and their troops. */
export interface TroopList {
  header: Heading[];
  /** The columns of the names and, if there is one, the troops. */
  read: Heading[];
  lines: { name: Cell; troops: number | undefined; row: Row }[];
  /** Rows that were left out, by name. */
  skipped: { totals: string[]; noFigure: string[] };
  /** A sentence for each thing that the file left to be inferred. */
  inferred: string[];
}

export function readTroopList(grids: readonly Grid[], choices: Choices, known: Known): TroopList {
  const headed = headedTroopList(grids);
  const { header, rows } = sheetOf(headed);
  if (rows.length === 0) throw new Refusal("That file has a header but no nations.");
  const names = nameColumn(header);
  const others = header.filter((heading) => heading !== names && !known.headings.includes(heading.key));
  const troops = choices.column === undefined ? troopsColumn(others) : chosenColumn(others, choices.column);
  const hasNoTroops = !troops && choices.column !== undefined;
  // A file may be about owners or traits alone.
  const hasMore = others.length < header.length - 1;
  if (!troops && !hasNoTroops && !(hasMore && names.texts.some(known.isRegistered))) throw whichColumn(others);

  const next = header.find(({ index }) => index - 1 === troops?.index);
  const splitCount = troops && next && headed.delimiter === "," && doubtSplitCount(rows, troops, next);

  const all = rows.map((row) => ({
    row,
    name: row.cell(names),
    figure: troops ? row.cell(troops) : { ...row.cell(names), text: "" },
  }));
  const isUnitsRow = ({ name, figure }: (typeof all)[number]): boolean => name.text === "" && isScaleNote(figure.text);
  const kinds = header.filter(({ key }) => known.units?.includes(key));
  // With no counts at all to go by, every name is a nation.
  const holdsSomething = (row: Row): boolean =>
    kinds.length > 0 ? kinds.some((kind) => isCount(row.cell(kind).text)) : hasNoTroops;
  const isBlank = ({ row, name, figure }: (typeof all)[number]): boolean =>
    !isFigure(figure.text) && !known.isRegistered(name.text) && !(name.text !== "" && holdsSomething(row));
  const blank = new Set(all.filter(isBlank));
  const counted = all.filter((line) => !blank.has(line) && !isUnitsRow(line));
  if (counted.length > MAX_ROWS) {
    throw new Refusal(
      `That file is over the limit of ${grouped(MAX_ROWS)} rows with a figure. Give each nation one row.`,
    );
  }

  const notes = [
    ...headed.records.slice(0, headed.headerAt + Number(Boolean(headed.made))).flat(),
    ...all.filter(isUnitsRow).map(({ figure }) => figure.text),
    ...others.filter(({ key }) => /^(units?|scale|multiplier)$/.test(key)).flatMap(({ texts }) => texts.slice(0, 1)),
    ...[...blank].map(({ name }) => name.text),
  ];
  const stated =
    troops && !choices.scale ? statedScale(troops.text, notes.filter(Boolean).slice(0, MAX_NOTES)) : undefined;
  const scale = choices.scale ?? stated?.scale ?? "ones";
  const lines = counted.map(({ row, name, figure }) => ({
    row,
    name,
    troops: isFigure(figure.text) ? readCount(figure, scale) : undefined,
  }));
  const totals = totalsAmong(lines, known.isRegistered);
  const summed = new Set(totals.map(({ line }) => line));
  const called = ({ name }: { name: Cell }): string => name.text || `row ${name.row}`;

  const inferred = [
    splitCount,
    headed.made && "The file has no headings, so each row is read as a name and its troops.",
    !NAME_HEADINGS.sure.includes(names.key) && `The names are taken from ${quoted(names.text)}.`,
    troops && !choices.column && !isSureOf(troops, others) && `The troops are taken from ${quoted(troops.text)}.`,
    stated &&
      `The counts are in ${scale}, going by ${quoted(stated.by)}. If they are not, send the file with scale:ones.`,
    ...totals
      .filter(({ line, addsUp }) => !addsUp && line.troops)
      .slice(0, 3)
      .map(({ line }) => `${quoted(called(line))} is taken for a total, though the other rows do not add up to it.`),
  ];
  return {
    header,
    read: troops ? [names, troops] : [names],
    lines: lines.filter((line) => !summed.has(line)),
    skipped: { totals: [...summed].map(called), noFigure: [...blank].map(called) },
    inferred: inferred.filter((sentence) => typeof sentence === "string"),
  };
}
