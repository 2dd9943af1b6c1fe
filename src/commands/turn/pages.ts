import { plainLine } from "../../cards/layout/plain.ts";
import type { Row } from "../../cards/orders.ts";

/** About what a phone shows in two screens. */
const PAGE = { lines: 22, characters: 1500 };
/** Discord's limit on a menu, which lists a page's orders. */
const ORDERS_A_PAGE = 25;

/** The rows of a plan or a report, a page at a time. There is always a first page. */
export function pagesOf(rows: readonly Row[]): Row[][] {
  const pages: Row[][] = [[]];
  let [characters, orders] = [0, 0];
  for (const row of rows) {
    const [length, count] = [plainLine(row.line).length, row.orders?.length ?? 0];
    const page = pages.at(-1) ?? [];
    const isFull = page.length >= PAGE.lines || characters + length > PAGE.characters || orders + count > ORDERS_A_PAGE;
    if (isFull && page.length > 0) {
      pages.push([row]);
      [characters, orders] = [length, count];
    } else {
      page.push(row);
      [characters, orders] = [characters + length, orders + count];
    }
  }
  return pages;
}
