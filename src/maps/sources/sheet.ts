// A sheet with a row for each place, as `/map export` writes it.
import { Refusal } from "../../engine/refusal.ts";
import { nameKey } from "../../reading/names.ts";
import { readCell } from "../../reading/sheets/cells.ts";
import type { Grid } from "../../reading/sheets/grid.ts";
import { findHeader, noHeader } from "../../reading/sheets/header.ts";
import { badCell, type Cell, type Heading, refuseRepeats, sheetOf } from "../../reading/sheets/sheet.ts";
import { type ListedMap, type ListedPlace, parsePlaceName, requireFewPlaces } from "../model.ts";

const MAX_TRAIT = 200;

/** The headings that each column may have, the usual one first. */
const HEADINGS = {
  name: ["name", "place", "province", "territory", "region"],
  rename: ["rename", "new name"],
  owner: ["owner", "nation", "controller", "owned by"],
  sea: ["sea", "water", "is sea"],
  neighbours: ["neighbours", "neighbors", "borders", "adjacent", "connections"],
};
const YES = /^(yes|y|true|1|x|✓|✔|sea|water)$/i;
const NO = /^(no|n|false|0|land|-|)$/i;
const NOBODY = /^(none|nobody|-|–|—|)$/i;

export function readPlaces(grids: readonly Grid[], present: readonly string[]): ListedMap {
  const columns = Object.values(HEADINGS);
  const has = (keys: readonly string[], headings: readonly string[]): boolean =>
    headings.some((key) => keys.includes(key));
  const found = findHeader(grids, (keys) =>
    has(keys, HEADINGS.name) ? columns.filter((each) => has(keys, each)).length : 0,
  );
  if (!found) {
    throw noHeader(
      grids,
      'No row has the heading "name". A sheet of places has the columns name, owner, sea and neighbours.',
    );
  }
  const { header, rows } = sheetOf(found);
  refuseRepeats(header, ({ text }) => nameKey(text));
  if (rows.length === 0) throw new Refusal("That sheet has no places under its header.");
  requireFewPlaces(rows.length);
  const [name, rename, owner, sea, neighbours] = columns.map((headings): Heading | undefined =>
    headings.flatMap((key) => header.filter((heading) => heading.key === key)).at(0),
  );
  const traits = header.filter((heading) => ![name, rename, owner, sea, neighbours].includes(heading));
  const names = rows.map((row) => row.cell(name ?? ""));
  for (const cell of names) readCell(cell, parsePlaceName);
  refuseRepeats(names, ({ text }) => nameKey(text));
  const known = new Set([...present, ...names.map(({ text }) => text), ...(rename?.texts ?? [])].map(nameKey));

  const places = rows.map((row): ListedPlace => {
    const place: ListedPlace = { name: row.cell(name ?? "").text };
    if (rename && row.cell(rename).text !== "") place.rename = readCell(row.cell(rename), parsePlaceName);
    if (sea) place.sea = isYes(row.cell(sea));
    if (owner) place.owner = NOBODY.test(row.cell(owner).text) ? null : row.cell(owner).text;
    if (owner && place.sea && place.owner) throw badCell(row.cell(owner), "A sea has no owner. Clear that cell.");
    if (neighbours?.texts.length) place.neighbours = namesIn(row.cell(neighbours), known);
    place.traits = Object.fromEntries(
      traits.map((heading) => [heading.key.replaceAll(" ", "-"), traitIn(row.cell(heading))]),
    );
    return place;
  });
  return { source: "sheet", places };
}

function isYes(cell: Cell): boolean {
  if (!YES.test(cell.text) && !NO.test(cell.text))
    throw badCell(cell, 'Write "yes" for a sea, and leave it empty for land.');
  return YES.test(cell.text);
}

function traitIn(cell: Cell): string {
  if (cell.text.length > MAX_TRAIT) throw badCell(cell, `A trait can have up to ${MAX_TRAIT} characters.`);
  return cell.text;
}

/** Commas part them too, unless the comma is in a place's own name. */
function namesIn(cell: Cell, known: ReadonlySet<string>): string[] {
  return cell.text
    .split(";")
    .flatMap((part) => (known.has(nameKey(part)) ? part : part.split(/[,|]/)))
    .map((part) => part.trim())
    .filter((part) => known.has(nameKey(part)) || !NOBODY.test(part));
}
