import { Refusal } from "../../engine/refusal.ts";
import { type BySide, bySide } from "../../engine/sides.ts";
import { isTotal } from "../forces/allies.ts";
import { forceIn, keyOf, unmarked } from "./nations.ts";
import type { Statement } from "./statements.ts";
import { SAYS_TOTAL } from "./vocabulary.ts";

/** One total, or the two of "50k vs 42k". Each is a count as typed. */
export type Total = string[];

/** Parts the counts that only sum up others from the rest. */
export function withoutTotals(said: readonly Statement[]): { statements: Statement[]; totals: Total[] } {
  const counted = said.filter((statement) => statement.counts.length > 0 && !isNameless(statement));
  const countedKeys = new Set(counted.map(keyOf));
  const countedOn = bySide((side) => counted.filter((ally) => ally.side === side));
  const closing = said.filter(
    ({ counts, sentence }) => counts.length > 0 && sentence > (counted.at(-1)?.sentence ?? sentence),
  );
  const hasClosingPair = counted.length > 1 && closing.length === 2 && closing[0]?.sentence === closing[1]?.sentence;

  const sumsUp = (statement: Statement): boolean => {
    const { name, counts, side, by, sentence } = statement;
    if (isTotal(name)) return true;
    if (!isNameless(statement) || counts.length === 0) return false;
    // "Attackers (50k):", above a list.
    const heads = side && by === "heading" && sentence < (countedOn[side][1] ? (countedOn[side][0]?.sentence ?? 0) : 0);
    return (
      heads || (hasClosingPair && closing.includes(statement)) || (counted.length > 1 && SAYS_TOTAL.test(counts.join()))
    );
  };

  const statements: Statement[] = [];
  const totals = new Map<number, Total>();
  for (const statement of said) {
    const { counts, sentence } = statement;
    const [before, above] = [statements.at(-2), statements.at(-1)];
    // "Attacker: Kest", and under it "Total troops: 50k".
    const isOwn = above?.side && !above.counts.length && !countedOn[above.side].length && before?.side !== above.side;
    if (!sumsUp(statement)) statements.push(statement);
    else if (isOwn && !countedKeys.has(keyOf(above))) statements.push({ ...above, counts });
    else totals.set(sentence, (totals.get(sentence) ?? []).concat(counts));
  }
  return { statements, totals: [...totals.values()] };
}

function isNameless(statement: Statement): boolean {
  return keyOf(statement) === "" || isTotal(statement.name);
}

export function addsUp(total: Total, { attacker, defender }: BySide<number>): boolean {
  const sums = [attacker, defender, attacker + defender];
  const stated = total.map((count) => {
    const force = forceIn(unmarked(count));
    return force instanceof Refusal ? 0 : (force[0]?.troops ?? 0);
  });
  const isPair = stated.length === 2 && attacker !== defender;
  return stated.every((troops) => sums.includes(troops)) && !(isPair && stated[0] === stated[1]);
}
