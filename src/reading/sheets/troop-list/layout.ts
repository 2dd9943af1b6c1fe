import { Ambiguity, Refusal } from "../../../engine/refusal.ts";
import { listed, quoted, shortened } from "../../../engine/words.ts";
import { filled, type Grid } from "../grid.ts";
import { findHeader, type Headed, headingKey, noHeader } from "../header.ts";
import { type Heading, onlyHeading } from "../sheet.ts";
import { isCount, isFigure, isScientific } from "./figures.ts";
import { BESIDE_TROOPS, NAME_HEADINGS, SCALE_WORDS, SURE_TROOPS, TROOP_WORDS } from "./vocabulary.ts";

const MAX_OFFERED = 20;
const SAMPLE = 3;
const PLAINLY = 2;
/** The score of a row that has several cells, but no heading that Umpire knows. */
const UNKNOWN_WORDS = 1;
/** "1914", and an estimate such as "2024e" or "1964*". */
const YEAR = /^(1\d|20)\d\d($|[^\d,.km])/;
const SCALE_WORD = new RegExp(`^(?:${SCALE_WORDS.map(([, words]) => words).join("|")})$`, "u");
const ALL_NAME_HEADINGS = new Set([...NAME_HEADINGS.sure, ...NAME_HEADINGS.usual]);
// "Ash: 400,000" or "Ash 400000", but not "District 9,300", whose comma parts two cells.
const TYPED_LINE = /^(?:[-*•] |\d+[.)] )?(\p{L}[^,;:]{0,100}?)(?: ?[:=] ?| [-–—] | (?![^,]*,))(~?\d[^:;]{0,40})$/u;
const NO_TROOPS = { label: "None", options: { column: "none" } };
const ADD_HEADER = "Add a header row such as name,troops.";

/** Finds the header of a list of nations. `made` says that the list had none, and was given one. */
export function headedTroopList(grids: readonly Grid[]): Headed & { made?: true } {
  const typed = typedList(grids);
  if (typed) return typed;
  const found = findHeader(grids, likenessToHeader);
  if (!found) throw noHeader(grids, `That file needs a column of names and one of troops, such as Norvane,400000.`);
  const keys = found.headings.map(headingKey);
  if (likenessToHeader(keys) <= UNKNOWN_WORDS) {
    if (grids.some(({ fault }) => fault)) throw noHeader(grids, "");
    if (found.headings.some(isCount) && keys.filter((key) => YEAR.test(key)).length < 2) return plainList(found);
  }
  // The corner of a table is often left empty.
  const firstCells = found.records.slice(found.headerAt + 1).map(([first = ""]) => first);
  const cornerIsNames =
    keys[0] === "" && !keys.some((key) => ALL_NAME_HEADINGS.has(key)) && firstCells.some((text) => /\p{L}/u.test(text));
  return cornerIsNames ? { ...found, headings: found.headings.with(0, "column A") } : found;
}

function likenessToHeader(keys: string[]): number {
  if (filled(keys) < 2 && keys[0] !== "") return 0;
  const words = keys.filter((key) => !/^[~\d]/.test(key));
  const names = words.some((key) => ALL_NAME_HEADINGS.has(key));
  const troops = words.some((key) => likenessToTroops(key) > 0);
  if (names && troops) return 5;
  if (words.some((key) => NAME_HEADINGS.sure.includes(key))) return 4;
  if (names && keys.some((key) => YEAR.test(key))) return 3;
  // Beside a number, "Empire" and "Red Army" are nations.
  if ((names || troops) && words.length === keys.length) return 2;
  return filled(keys) > 1 ? UNKNOWN_WORDS : 0;
}

/** A list as it is typed in a message, "Ash: 400,000", whose commas part no cells. */
function typedList([commas, another]: readonly Grid[]): (Headed & { made: true }) | undefined {
  if (commas?.delimiter !== "," || !commas.records.length || another) return undefined;
  const records = commas.records.map((cells) => (filled(cells) > 0 ? TYPED_LINE.exec(cells.join())?.slice(1) : []));
  if (!records.every((cells) => cells !== undefined) || !records.every(([, count = "0"]) => isCount(count)))
    return undefined;
  return { delimiter: ":", records, headerAt: -1, headings: ["name", "troops"], made: true };
}

/** A name and one count in each row, perhaps after its number. */
function plainList(found: Headed): Headed & { made: true } {
  const first = found.headings;
  const nameAt = first.findIndex((text) => text !== "" && !/^#?\d+[.)]?$/.test(text));
  const troopsAt = first.findIndex((text, index) => index > nameAt && isCount(text));
  if (nameAt < 0 || troopsAt < 0)
    throw new Refusal(`That file has no headings, and no name before its figures. ${ADD_HEADER}`);
  const headings = Array.from({ length: troopsAt + 1 }, () => "")
    .with(nameAt, "name")
    .with(troopsAt, "troops");
  if (filled(first.slice(nameAt)) > 2) {
    const commas = 'If a count has a comma in it, put it in "quotation marks".';
    throw new Refusal(
      `That file has no headings, and more than a name and a count in ${quoted(first.join())}. ${ADD_HEADER} ${commas}`,
    );
  }
  return { ...found, headerAt: found.headerAt - 1, headings, made: true };
}

/** The column with a heading for names, or else the first that holds words. */
export function nameColumn(header: readonly Heading[]): Heading {
  const key = [...ALL_NAME_HEADINGS].find((wanted) => header.some((heading) => heading.key === wanted));
  const column = key
    ? onlyHeading(header, key)
    : header.find((heading) => heading.texts.length > 0 && !holdsCounts(heading));
  if (!column) throw new Refusal('No column holds the nations\' names. Head one "name".');
  return column;
}

/** The one column whose heading plainly says troops, if any. Asks if several do, or if a heading only may. */
export function troopsColumn(columns: readonly Heading[]): Heading | undefined {
  const own = onlyHeading(columns, "troops");
  if (own) return own;
  const counts = columns.filter(holdsCounts);
  const [plain, another] = distinct(counts.filter(({ text }) => likenessToTroops(text) === PLAINLY));
  if (another || (!plain && counts.some(({ text }) => likenessToTroops(text) > 0 || YEAR.test(text))))
    throw whichColumn(columns);
  return plain ?? columns.find(({ key }) => SURE_TROOPS.includes(key));
}

/** A file is imported at once only if the heading is one that Umpire's manual gives, and no other could be meant. */
export function isSureOf(troops: Heading, columns: readonly Heading[]): boolean {
  return (
    troops.key === "troops" || (SURE_TROOPS.includes(troops.key) && distinct(columns.filter(holdsCounts)).length < 2)
  );
}

/** By its heading, or by its letter. "none" says that the file has no troops. */
export function chosenColumn(columns: readonly Heading[], typed: string): Heading | undefined {
  const spellings = ({ text, column }: Heading): string[] => [`column ${column}`, `${shortened(text, 30)} (${column})`];
  const column =
    onlyHeading(columns, headingKey(typed)) ??
    columns.find((heading) => spellings(heading).map(headingKey).includes(headingKey(typed)));
  if (column || headingKey(typed) === NO_TROOPS.options.column) return column;
  throw whichColumn(columns, `No column is headed ${quoted(typed)}. `);
}

/** Offers those of `columns` that hold counts: the likeliest first, and of years the latest. */
export function whichColumn(columns: readonly Heading[], because = ""): Refusal {
  const counts = columns.filter(holdsCounts);
  const suspects = columns.filter((heading) => !counts.includes(heading) && heading.texts.some(isScientific));
  const scientific = suspects.find(({ text }) => counts.length === 0 || likenessToTroops(text) > 0);
  if (scientific) {
    return new Refusal(
      `${because}A spreadsheet wrote column ${scientific.column} in scientific form, and may have rounded its counts. Format the column as plain numbers.`,
    );
  }
  if (counts.length === 0)
    return new Ambiguity(
      `${because}No column holds troop counts. Add one headed "troops", or press None to do without.`,
      [NO_TROOPS],
    );
  const rank = ({ text }: Heading): number =>
    likenessToTroops(text) + (YEAR.test(text) ? Number.parseInt(text, 10) / 10_000 : 0);
  const offered = counts.toSorted((a, b) => rank(b) - rank(a)).slice(0, MAX_OFFERED);
  const readings = offered.map(({ text, key, column }) => {
    const twice = columns.filter((other) => other.key === key).length > 1;
    const label = twice ? `${shortened(text, 30)} (${column})` : shortened(text, 60);
    return { label, options: { column: label === text ? text : `column ${column}` } };
  });
  const more = counts.length > offered.length ? " For another, give its heading as the column option." : "";
  const labels = listed(
    readings.map(({ label }) => quoted(label)),
    "or",
  );
  return new Ambiguity(`${because}Which column holds the troops: ${labels}?${more}`, [...readings, NO_TROOPS]);
}

/** "activeDuty" and "Army size" are plainly the troops. "Labor Force" and "Tank Strength" only have a word for them. */
function likenessToTroops(heading: string): number {
  const words = headingKey(heading.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, " ")).match(/(?<![\p{L}\d])\p{L}+|[%$]/gu) ?? [];
  if (!words.some((word) => TROOP_WORDS.has(word))) return 0;
  return words.every((word) => TROOP_WORDS.has(word) || BESIDE_TROOPS.has(word) || SCALE_WORD.test(word)) ? PLAINLY : 1;
}

function holdsCounts({ texts }: Heading): boolean {
  const first = texts.findIndex(isFigure);
  return first >= 0 && texts.slice(first, first + SAMPLE).some(isCount);
}

/** Columns that say the same leave nothing to ask. */
function distinct(columns: readonly Heading[]): Heading[] {
  const [first] = columns;
  const agree = columns.every(({ texts }) => texts.join("\n") === first?.texts.join("\n"));
  return agree ? columns.slice(0, 1) : [...columns];
}
