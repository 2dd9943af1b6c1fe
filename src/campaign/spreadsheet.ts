import { setImmediate } from "node:timers/promises";
import { Refusal } from "../engine/refusal.ts";
import { nameKey } from "../reading/names.ts";
import { readCell } from "../reading/sheets/cells.ts";
import type { Grid } from "../reading/sheets/grid.ts";
import { headingKey } from "../reading/sheets/header.ts";
import { type Choices, type Roster, readRoster } from "../reading/sheets/roster/index.ts";
import { type Cell, onlyHeading, refuseRepeats } from "../reading/sheets/sheet.ts";
import { writeCsv } from "../reading/sheets/write.ts";
import type { Nation } from "../store/ledger/nations.ts";
import { type Enrolment, parseNationName } from "./register.ts";
import type { Traits } from "./traits.ts";

const ROWS_AT_A_TIME = 100;

/** A column besides the name and the troops. */
interface Column {
  /** The first is the one written. Where a sheet has several, the first listed is read. */
  headings: [string, ...string[]];
  write(nation: Nation): string;
  /** What a cell that is not empty changes in the enrolment. */
  read(cell: Cell, enrolment: Enrolment): Partial<Enrolment>;
}

function columnsOf(known: Traits): Column[] {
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
          traits: { ...traits, [trait]: clearable(cell, (typed) => known.parse(trait, typed)) },
        }),
      }),
    ),
  ];
}

export function writeNations(nations: Nation[], known: Traits): string {
  const columns = columnsOf(known);
  const rows = nations.map((nation) => [nation.name, nation.troops, ...columns.map(({ write }) => write(nation))]);
  return writeCsv([["name", "troops", ...columns.map(({ headings }) => headings[0])], ...rows]);
}

export interface NationSheet extends Pick<Roster, "skipped" | "inferred"> {
  enrolments: Enrolment[];
  /** The headings of the columns that were read, and of those that were not. */
  read: string[];
  ignored: string[];
}

/** An empty cell leaves what is on file, and "none" clears it. It pauses now and then, to let other work run. */
export async function readNations(
  grids: Grid[],
  choices: Choices,
  onFile: Nation[],
  known: Traits,
): Promise<NationSheet> {
  const columns = columnsOf(known);
  const registered = new Set(onFile.map(({ key }) => key));
  const { header, lines, skipped, inferred, ...roster } = readRoster(grids, choices, {
    headings: columns.flatMap(({ headings }) => headings.map(headingKey)),
    isRegistered: (name) => registered.has(nameKey(name)),
  });
  const present = columns.flatMap(({ headings, read }) => {
    const heading = headings.map((text) => onlyHeading(header, headingKey(text))).find(Boolean);
    return heading ? [{ heading, read }] : [];
  });

  const enrolments: Enrolment[] = [];
  for (const { name, troops, row } of lines) {
    if (enrolments.length % ROWS_AT_A_TIME === 0) await setImmediate();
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

  const used = [...roster.read, ...present.map(({ heading }) => heading)];
  const ignored = header.filter((heading) => !used.includes(heading));
  return {
    enrolments,
    skipped,
    inferred,
    read: used.map(({ text }) => text),
    ignored: ignored.map(({ text }) => text),
  };
}

function clearable(cell: Cell, parse: (text: string) => string): string | null {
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
