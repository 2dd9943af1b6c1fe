import { ROLES } from "../vocabulary.ts";

const SPACED_HEADS = /^[ *_]*(?:\p{L}+ {2,})?(\p{L}+)[:*_]* {2,}[*_]*(\p{L}+)[:*_ ]*$/gmu;

/** Discord turns a pasted tab into spaces. Under a row of both sides, wide gaps part the cells. */
export function withCellsMarked(notice: string): string {
  const hasHeads = [...notice.matchAll(SPACED_HEADS)].some(([, ...heads]) => sideColumns(heads) !== undefined);
  return hasHeads ? notice.replace(/ {2,}/g, "\t") : notice;
}

/** Sets a table with a side to a column out as one list after the other. */
export function unfolded(text: string): string {
  return text.replace(/(?:^[^|\n]*\|.*(?:\n|$))+/gm, (table) => {
    const rows = table
      .split("\n")
      .filter((line) => /[\p{L}\p{N}]/u.test(line))
      .map((line) => line.split("|").map((cell) => cell.trim()));
    const heads = rows.find(sideColumns) ?? [];
    const [first, second] = sideColumns(heads) ?? [];
    if (first === undefined || second === undefined || rows.some((row) => row.length !== heads.length)) return table;
    const body = rows.filter((row) => row !== heads);
    const list = (from: number, to?: number): string[] => [
      `${heads[from]?.replace(/:$/, "")}:`,
      ...body.map((row) => labelled(row.slice(0, first), row.slice(from, to))),
    ];
    return `${[...list(first, second), ...list(second)].filter(Boolean).join("\n")}\n`;
  });
}

function sideColumns(cells: readonly string[]): number[] | undefined {
  const sides = cells.map((cell) => ROLES.get(cell.toLowerCase().replace(/:$/, ""))?.side);
  const columns = sides.flatMap((side, index) => (side ? [index] : []));
  const isHeading = new Set(sides.filter(Boolean)).size === 2 && !cells.some((cell) => /\p{Nd}/u.test(cell));
  return isHeading && columns.length === 2 ? columns : undefined;
}

function labelled(label: readonly string[], cells: readonly string[]): string {
  const value = cells.filter((cell) => /[\p{L}\p{N}]/u.test(cell)).join(" | ");
  return value && [...label.map((cell) => cell.replace(/:$/, "")), value].filter(Boolean).join(": ");
}
