import type { Entry } from "../log/entry.ts";
import { entryFor } from "./entries.ts";
import type { Records } from "./schema.ts";
/** Discord sent an interaction that is already in the log. */
export class Repeat extends Error {
  readonly entry: Entry;

  constructor(entry: Entry) {
    super("This interaction is already recorded");
    this.entry = entry;
  }
}

export async function refuseRepeat(records: Records, interaction: string): Promise<void> {
  const recorded = await entryFor(records, interaction);
  if (recorded) throw new Repeat(recorded);
}
