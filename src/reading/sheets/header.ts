import { Refusal } from "../../engine/refusal.ts";
import { nameKey } from "../names.ts";
import { filled, type Grid } from "./grid.ts";

const MAX_TITLE_ROWS = 50;
const MAX_TITLE_CELLS = 1000;
const MAX_HEADING = 100;

/** A grid and its header. `headerAt` is the last record that is not part of the table's body. */
export interface Headed extends Grid {
  headerAt: number;
  headings: string[];
}

/**
 * The row that `rank` thinks most like a header, of which 0 is none. Among equals, a lone word above a wider row is a
 * title, the first row wins, and the delimiter is the one that makes it widest.
 */
export function findHeader(grids: readonly Grid[], rank: (keys: string[]) => number): Headed | undefined {
  const best = grids.flatMap((grid) => {
    let above = 0;
    const rows = grid.records
      .map((headings, headerAt) => ({ headings, headerAt, width: filled(headings) }))
      .filter(({ width }) => width > 0)
      .slice(0, MAX_TITLE_ROWS + 1)
      .filter(({ width }) => {
        above += width;
        return above <= MAX_TITLE_CELLS;
      })
      .map((row) => ({ ...grid, ...row, score: rank(row.headings.map(headingKey)) * (row.width > 1 ? 1.01 : 1) }));
    return rows.sort((a, b) => b.score - a.score).slice(0, 1);
  });
  return best.sort((a, b) => b.score - a.score || b.width - a.width).find(({ score }) => score > 0);
}

/** A file with no header is more likely to be broken than to lack one. */
export function noHeader(grids: readonly Grid[], otherwise: string): Refusal {
  return new Refusal(grids.find(({ fault }) => fault)?.fault ?? otherwise);
}

export function headingKey(heading: string): string {
  return heading && nameKey(heading.slice(0, MAX_HEADING).replace(/[_-]/g, " "));
}
