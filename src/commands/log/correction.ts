import { correct } from "../../campaign/correct.ts";
import type { Resolved } from "../../log/amendment.ts";
import type { LedgerChange } from "../../log/ledger.ts";
import type { Books } from "../../store/schema.ts";
import { type Call, Unconfirmed } from "../command.ts";

/** What a void or an amendment does to the ledger. Where later movements are in the way, the moderator must confirm. */
export async function correctLedger(
  call: Call,
  books: Books,
  number: number,
  amended?: Resolved,
  concerns: string[] = [],
): Promise<LedgerChange | undefined> {
  const { change, obstacles } = await correct(books, { number, now: call.now, ...(amended && { amended }) });
  const warnings = [...obstacles, ...concerns].slice(0, 8);
  if (warnings.length === 0 || call.confirmed) return change;
  const way = " You can go on and leave those totals alone, then set them right with /nation adjust.";
  warnings.push(`Nothing was changed.${obstacles.length > 0 ? way : ""}`);
  throw new Unconfirmed(warnings.join("\n"), `${amended ? "Amend" : "Void"} anyway`);
}
