import { Refusal } from "../engine/refusal.ts";
import { listed, quoted } from "../engine/words.ts";
import { parseCount } from "../reading/count.ts";
import { nameKey } from "../reading/names.ts";
import { readCell } from "../reading/sheets/cells.ts";
import { badCell, type Cell, readSheet, refuseRepeats, type Sheet } from "../reading/sheets/sheet.ts";
import { writeCsv } from "../reading/sheets/write.ts";
import type { Nation } from "../store/ledger/nations.ts";
import { type Enrolment, parseNationName } from "./register.ts";
import type { Traits } from "./traits.ts";

/** Where a sheet has several, the first listed is read. */
const HEADINGS = {
  name: ["nation", "country", "name"],
  troops: ["troops", "army", "men", "arms", "strength"],
  owner: ["owner", "player"],
};

export function writeNations(nations: Nation[], known: Traits): string {
  const rows = nations.map(({ name, troops, owner, traits }) => [
    name,
    troops,
    // A spreadsheet would round a bare id.
    owner === null ? "" : `<@${owner}>`,
    ...known.names.map((trait) => traits[trait] ?? ""),
  ]);
  return writeCsv([["name", "troops", "owner", ...known.names], ...rows]);
}

/** An empty cell leaves what is on file, and "none" clears it. `ignored` are the headings that mean nothing here. */
export function readNations(
  text: string,
  onFile: Nation[],
  known: Traits,
): { enrolments: Enrolment[]; ignored: string[] } {
  const { header, rows } = findSheet(text);
  const present = header.map((cell) => nameKey(cell.text));
  const [name = "name", troops = "troops", owner = "owner"] = Object.values(HEADINGS).map((headings) =>
    headings.find((heading) => present.includes(heading)),
  );
  if (rows.length === 0) throw new Refusal("That file has a header but no nations.");

  const registered = new Set(onFile.map(({ key }) => key));
  const enrolments = rows.map(({ cell }): Enrolment => {
    const nation = readCell(cell(name), parseNationName);
    if (cell(troops).text === "" && !registered.has(nameKey(nation)))
      throw badCell(cell(troops), `${nation} is new, so it needs troops.`);
    const traits = known.names.flatMap((trait) => {
      const value = clearable(cell(trait), (typed) => known.parse(trait, typed));
      return value === undefined ? [] : [[trait, value]];
    });
    return {
      name: nation,
      troops: cell(troops).text === "" ? undefined : readCell(cell(troops), parseTroops),
      owner: clearable(cell(owner), parseOwner),
      traits: Object.fromEntries(traits),
    };
  });
  refuseRepeats(
    rows.map(({ cell }) => cell(name)),
    (cell) => nameKey(cell.text),
  );

  const read = [name, troops, owner, ...known.names];
  return { enrolments, ignored: header.map((cell) => cell.text).filter((heading) => !read.includes(nameKey(heading))) };
}

function findSheet(text: string): Sheet {
  for (const heading of HEADINGS.name) {
    try {
      return readSheet(text, [heading]);
    } catch (error) {
      if (!(error instanceof Refusal && error.message.startsWith("No row has"))) throw error;
    }
  }
  throw new Refusal(
    `No row has the heading ${listed(HEADINGS.name.map(quoted), "or")}. Add a header row such as name,troops.`,
  );
}

function clearable(cell: Cell, parse: (text: string) => string): string | null | undefined {
  if (cell.text === "") return undefined;
  return nameKey(cell.text) === "none" ? null : readCell(cell, parse);
}

/** A column formatted with decimals saves 400000 as 400000.00. Three zeros could be thousands, so they stay. */
function parseTroops(text: string): number {
  return parseCount(text.replace(/^(\d+|\d{1,3}(?:,\d{3})+)\.00?$/, "$1"));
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
