import { Refusal } from "../../engine/refusal.ts";
import type { Entry } from "../../log/entry.ts";
import { battleOutline } from "../../store/entries.ts";
import type { Records } from "../../store/schema.ts";

/** Showing a battle reads all its entries. */
export const MOST_CORRECTIONS = 50;

export async function refuseTooMany(
  records: Records,
  number: number,
  kinds: Entry["kind"][],
  what: string,
): Promise<void> {
  const made = (await battleOutline(records, number)).filter(({ kind }) => kinds.includes(kind));
  if (made.length >= MOST_CORRECTIONS) throw new Refusal(`The limit is ${MOST_CORRECTIONS} ${what} for one battle.`);
}
