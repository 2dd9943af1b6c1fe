import { sum } from "../../../engine/arithmetic.ts";
import { headingKey } from "../header.ts";
import { PERHAPS_TOTALS, TOTALS, TROOP_WORDS } from "./vocabulary.ts";

/** A published total is often of figures that were rounded afterwards. */
const TOLERANCE = 0.01;
const LONGEST_LABEL = 40;

interface Counted {
  name: { text: string };
  troops: number | undefined;
}

export interface Total<Line> {
  line: Line;
  /** Otherwise it only looks like a total. */
  addsUp: boolean;
}

/** The lines that are sums of other lines, and no nations. */
export function totalsAmong<Line extends Counted>(
  lines: readonly Line[],
  isRegistered: (name: string) => boolean,
): Total<Line>[] {
  const suspects = new Set(
    lines.filter(({ name }) => name.text === "" || wordsOf(name.text).some((word) => PERHAPS_TOTALS.has(word))),
  );
  const sure = new Set([...suspects].filter(({ name }) => isTotalsName(name.text)));
  const troopsOf = (some: readonly Line[]): number[] => some.map(({ troops = 0 }) => troops);
  const plain = troopsOf(lines.filter((line) => !suspects.has(line)));
  const [plainSum, largest] = [sum(plain), Math.max(0, ...plain)];
  const unsureSum = sum(troopsOf(lines.filter((line) => !sure.has(line))));

  const totals: Total<Line>[] = [];
  let sinceLast = 0;
  let sinceRows = 0;
  for (const line of lines) {
    const { name, troops = 0 } = line;
    const others = unsureSum - (sure.has(line) ? 0 : troops);
    const near = (expected: number): boolean => expected > 0 && Math.abs(troops - expected) <= expected * TOLERANCE;
    const endsGroup = sure.has(line) || (sinceRows > 1 && wordsOf(name.text).some((word) => TOTALS.has(word)));
    const addsUp = near(plainSum) || near(others) || (endsGroup && near(sinceLast));
    // With only one other row, an equal figure is no sign of a total.
    const isSum = addsUp && plain.length > 1;
    const looksLikeOne =
      name.text !== "" && PERHAPS_TOTALS.has(headingKey(name.text)) && troops > largest && plain.length > 1;
    if (sure.has(line) || (suspects.has(line) && (isSum || (looksLikeOne && !isRegistered(name.text))))) {
      totals.push({ line, addsUp });
      sinceLast = 0;
      sinceRows = 0;
    } else {
      sinceLast += troops;
      sinceRows++;
    }
  }
  return totals;
}

function isTotalsName(name: string): boolean {
  return TOTALS.has(
    wordsOf(name)
      .filter((word) => !TROOP_WORDS.has(word))
      .join(" "),
  );
}

function wordsOf(name: string): string[] {
  if (name.length > LONGEST_LABEL) return [];
  return headingKey(name).match(/[\p{L}\p{N}]+/gu) ?? [];
}
