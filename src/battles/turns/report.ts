import { closeAt } from "../../campaign/time/turns.ts";
import { readTurn } from "../../cards/turn-report.ts";
import type { Catalogue } from "../../engine/catalogue.ts";
import type { Entry, LoggedAs } from "../../log/entry.ts";
import { entryPages } from "../../store/entries.ts";
import { paced } from "../../store/pace.ts";
import type { Records } from "../../store/schema.ts";

export async function reportOn(
  records: Records,
  catalogue: Catalogue,
  report: LoggedAs<"report">,
): ReturnType<typeof readTurn> {
  async function* pages(): AsyncGenerator<readonly Entry[]> {
    for await (const page of entryPages(records, report.seq, report.body.since + 1)) {
      yield page;
      await paced(records.server);
    }
  }
  return readTurn(pages(), await closeAt(records, report.body.of), report, catalogue);
}
