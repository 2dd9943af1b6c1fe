import { BROWSERS, openVerifier } from "../test/page/visitor.ts";
import { type Figure, millisecondsOf } from "./report.ts";

// A timer that is due at once waits as long as the page is frozen. Firefox reports no long tasks, so this stands in.
const WATCH = `
  var longest = 0, last = performance.now();
  setInterval(() => { longest = Math.max(longest, performance.now() - last); last = performance.now(); }, 10);`;

/** The verifier page opens a log, searches it and shows its first battle, in each browser that is installed. */
export async function benchPage(file: string): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const [name, { executablePath }] of Object.entries(BROWSERS)) {
    if (!executablePath) continue;
    const reader = await openVerifier(name);
    await reader.page.evaluate(WATCH);
    const checking = await millisecondsOf(() => reader.upload(file));
    await reader.rows();
    const searching = await millisecondsOf(() => reader.search("North7 South3"));
    const opening = await millisecondsOf(() => reader.ask("1"));
    const longest = Number(await reader.page.evaluate("longest"));
    await reader.close();
    const [search, card, pause] = [searching, opening, longest].map(Math.round);
    figures.push({
      name: `The same in the page, in ${name}`,
      measured: `${(checking / 1000).toFixed(0)} s; a search ${search} ms, a card ${card} ms; longest pause ${pause} ms`,
    });
  }
  return figures;
}
