import { readTurn } from "../../cards/turn-report.ts";
import type { Catalogue } from "../../engine/catalogue.ts";
import { unknownButton } from "../../engine/refusal.ts";
import type { LoggedAs } from "../../log/entry.ts";
import { readEntry } from "../../log/entry.ts";
import { entryPages, findEntry, loadEntries } from "../../store/entries.ts";
import type { Records } from "../../store/schema.ts";

export async function reportOn(
  records: Records,
  catalogue: Catalogue,
  report: LoggedAs<"report">,
): ReturnType<typeof readTurn> {
  const pages = entryPages(records, report.seq, report.body.since + 1);
  return readTurn(pages, await closeAt(records, report.body.of), report, catalogue, (battle) =>
    loadEntries(records, battle),
  );
}

export async function closeAt(records: Records, seq: number): Promise<LoggedAs<"close">> {
  const stored = await findEntry(records, "seq", seq);
  const entry = stored && readEntry(stored);
  if (entry?.kind !== "close") throw unknownButton();
  return entry;
}
