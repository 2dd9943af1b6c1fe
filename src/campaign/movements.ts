import { grouped, signed } from "../engine/words.ts";
import type { Movement } from "../log/ledger.ts";
import { MAX_TROOPS } from "../reading/count.ts";
import type { Game, LedgerLine, Nation } from "./game.ts";

/** An entry moves each nation at most once, so the movement will be on the nation's next line. No gain passes the limit. */
export function move(
  { id, name, troops }: Pick<Nation, "id" | "name" | "troops">,
  amount: number,
  why: Pick<Movement, "cause" | "battle" | "reason">,
): Movement {
  const total = withinLimit(troops, troops + amount);
  return { nation: id, name, amount: total - troops, total, ...why };
}

/** A count that was `before` stops at the limit, since a higher one could not be typed or imported. */
export function withinLimit(before: number, after: number): number {
  return Math.min(after, Math.max(before, MAX_TROOPS));
}

export function freeTroops({ troops, committed }: Nation): number {
  return Math.max(0, troops - committed);
}

export function describeLedgerLine({ line, amount, total, cause, battle, reason }: LedgerLine): string {
  const causes: Record<Movement["cause"], string> = {
    add: "registered",
    import: "imported",
    adjust: `adjusted (${reason})`,
    battle: `battle #${battle}`,
    amend: `battle #${battle} amended`,
    void: `battle #${battle} voided`,
    return: battle === null ? "wounded back" : `wounded back from #${battle}`,
    replenish: "replenished",
    gain: `gains of battle #${battle}`,
    buy: "bought",
    give: `given ${reason}`,
    turn: `at the end of ${reason}`,
  };
  return `Line ${line}: ${signed(amount)} ${causes[cause]} → ${grouped(total)}`;
}

/** Oldest first. */
export function linesOf({ lines }: Game, nation: number): LedgerLine[] {
  return lines.filter((line) => line.nation === nation);
}
