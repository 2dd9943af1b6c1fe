import type { Catalogue } from "../engine/catalogue.ts";
import { countOf } from "../engine/holding.ts";
import { Refusal } from "../engine/refusal.ts";
import { oneLine, shortened } from "../engine/words.ts";
import { attempt } from "../reading/attempt.ts";
import { parseColour, readColour } from "../reading/colour.ts";
import { nameKey } from "../reading/names.ts";
import { readCell } from "../reading/sheets/cells.ts";
import type { Grid } from "../reading/sheets/grid.ts";
import { headingKey } from "../reading/sheets/header.ts";
import { type Cell, onlyHeading, refuseRepeats } from "../reading/sheets/sheet.ts";
import { readCount } from "../reading/sheets/troop-list/figures.ts";
import { type Choices, readTroopList, type TroopList } from "../reading/sheets/troop-list/index.ts";
import { writeCsv } from "../reading/sheets/write.ts";
import { writeNamedValues } from "../reading/turn-options.ts";
import type { Game, Nation } from "./game.ts";
import { directoryOf } from "./naming.ts";
import { type Enrolment, parseAliases, parseNationName } from "./register.ts";
import { readTraits, traitsOf, unitKindsOf } from "./traits.ts";

/** A column besides the name and the troops. */
interface Column {
  /** The first is the one written. Where a sheet has several, the first listed is read. */
  headings: [string, ...string[]];
  write(nation: Nation): string;
  /** What a cell that is not empty changes in the enrolment. */
  read(cell: Cell, enrolment: Enrolment): Partial<Enrolment>;
  /** Given for a column that is written only where some nation has something in it. */
  isUsedBy?(nation: Nation): boolean;
  /** Given for a heading that a sheet may use for something else, and is then read only if a cell fits. */
  fits?(text: string): boolean;
}

function columnsOf(catalogue: Catalogue): Column[] {
  const known = traitsOf(catalogue);
  const otherTraits = ({ traits }: Nation): Nation["traits"] =>
    Object.fromEntries(Object.entries(traits).filter(([trait]) => !known.names.includes(trait)));
  return [
    {
      headings: ["owner", "player"],
      // A spreadsheet would round a bare id.
      write: ({ owner }) => (owner === null ? "" : `<@${owner}>`),
      read: (cell) => ({ owner: clearable(cell, parseOwner) }),
    },
    ...known.names.map(
      (trait): Column => ({
        headings: [trait],
        write: ({ traits }) => traits[trait] ?? "",
        read: (cell, { traits }) => ({
          traits: {
            ...traits,
            [trait]: clearable(cell, (typed) => known.parse(trait, typed.replace(/^(\d+)\.0$/, "$1"))),
          },
        }),
      }),
    ),
    {
      headings: ["aliases", "alias"],
      write: ({ aliases }) => aliases.join(", "),
      read: (cell) => ({ aliases: clearable(cell, parseAliases) ?? [] }),
      isUsedBy: ({ aliases }) => aliases.length > 0,
    },
    {
      headings: ["colour", "color"],
      write: ({ colour = "" }) => colour,
      read: (cell) => ({ colour: readCell(cell, parseColour) }),
      isUsedBy: ({ colour }) => colour !== undefined,
      fits: (text) => readColour(text) !== undefined,
    },
    {
      headings: ["alliance"],
      write: ({ alliance = "" }) => alliance,
      read: (cell) => ({ alliance: clearable(cell, (typed) => shortened(oneLine(typed), 60)) }),
      isUsedBy: ({ alliance }) => alliance !== undefined,
    },
    {
      // Those that have no column of their own.
      headings: ["traits"],
      write: (nation) => writeNamedValues(otherTraits(nation)),
      read: (cell, { traits }) => ({
        traits: { ...clearable(cell, (typed) => readTraits(typed, catalogue)), ...traits },
      }),
      isUsedBy: (nation) => Object.keys(otherTraits(nation)).length > 0,
      fits: (text) => !(attempt(() => readTraits(text, catalogue)) instanceof Refusal),
    },
    ...unitKindsOf(catalogue).map(
      ({ name }): Column => ({
        headings: [name],
        write: ({ units }) => String(countOf(units, name)),
        read: (cell, { units }) => ({
          units: { ...units, [name]: nameKey(cell.text) === "none" ? 0 : readCount(cell) },
        }),
        isUsedBy: ({ units }) => Object.hasOwn(units, name),
        fits: (text) => /^\W?\d/.test(text),
      }),
    ),
  ];
}

export function writeNations(nations: Nation[], catalogue: Catalogue): string {
  const columns = columnsOf(catalogue).filter(({ isUsedBy }) => !isUsedBy || nations.some(isUsedBy));
  const rows = nations.map((nation) => [nation.name, nation.troops, ...columns.map(({ write }) => write(nation))]);
  return writeCsv([["name", "troops", ...columns.map(({ headings }) => headings[0])], ...rows]);
}

export interface NationSheet extends Pick<TroopList, "skipped" | "inferred"> {
  enrolments: Enrolment[];
  /** The headings of the columns that were read, and of those that were not. */
  read: string[];
  ignored: string[];
}

/** An empty cell leaves what is on file, and "none" clears it.  */
export function readNations(grids: Grid[], choices: Choices, game: Game, catalogue: Catalogue): NationSheet {
  const columns = columnsOf(catalogue);
  const directory = directoryOf(game);
  const { header, lines, skipped, inferred, ...list } = readTroopList(grids, choices, {
    headings: columns.flatMap(({ headings }) => headings.map(headingKey)),
    units: unitKindsOf(catalogue).map(({ name }) => headingKey(name)),
    isRegistered: (name) => directory.called(name) !== undefined,
  });
  const present = columns.flatMap(({ headings, read, fits }) => {
    const heading = headings.map((text) => onlyHeading(header, headingKey(text))).find(Boolean);
    const isRead = heading && (!fits || lines.some(({ row }) => fits(row.cell(heading).text)));
    return isRead ? [{ heading, read }] : [];
  });

  const enrolments: Enrolment[] = [];
  for (const { name, troops, row } of lines) {
    const enrolment: Enrolment = { name: readCell(name, parseNationName), troops, traits: {} };
    for (const { heading, read } of present) {
      if (row.cell(heading).text !== "") Object.assign(enrolment, read(row.cell(heading), enrolment));
    }
    enrolments.push(enrolment);
  }
  refuseRepeats(
    lines.map(({ name }) => name),
    ({ text }) => nameKey(text),
  );

  const used = [...list.read, ...present.map(({ heading }) => heading)];
  const ignored = header.filter((heading) => !used.includes(heading));
  return {
    enrolments,
    skipped,
    inferred,
    read: used.map(({ text }) => text),
    ignored: ignored.map(({ text }) => text),
  };
}

function clearable<T>(cell: Cell, parse: (text: string) => T): T | null {
  return nameKey(cell.text) === "none" ? null : readCell(cell, parse);
}

function parseOwner(text: string): string {
  if (/^\d{15}0{2,}$|^\d[.,]\d+e\+?\d+$/i.test(text)) {
    throw new Refusal(
      "A spreadsheet seems to have rounded this id. Write it as a mention, such as <@284019337712345678>.",
    );
  }
  const [, mentioned, bare] = /^(?:<@!?(\d{1,20})>|(\d{1,20}))$/.exec(text) ?? [];
  const id = mentioned ?? bare;
  if (id === undefined) throw new Refusal("An owner is a member's id or mention, such as <@284019337712345678>.");
  return id;
}
