import { Refusal } from "../engine/refusal.ts";
import type { Entry } from "../log/entry.ts";
import type { Signature } from "../log/events.ts";
import type { Chain } from "../store/chain.ts";
import { spendDraft } from "../store/drafts.ts";
import { entryFor } from "../store/entries.ts";
import type { Books } from "../store/schema.ts";
import type { Call } from "./command.ts";

/** Discord sent an interaction that is already in the log. */
export class Repeat extends Error {
  readonly entry: Entry;

  constructor(entry: Entry) {
    super("This interaction is already recorded");
    this.entry = entry;
  }
}

export const DRAFT_GONE = "That button has been used already, or is more than a day old. Nothing was done.";

/**
 * The one way for a command to write: alone on the server's chain, all or nothing, once for each interaction, and on
 * disk before it returns. Whatever `work` decides on must be read from `chain`. It appends at most one entry.
 */
export function record<T>(call: Call, work: (chain: Chain, signature: Signature) => Promise<T>): Promise<T> {
  return call.store.write(call.server, async (chain) => {
    await refuseRepeat(chain, call.interaction);
    checkRate(call);
    if (call.draft && !(await spendDraft(chain, call.draft))) throw new Refusal(DRAFT_GONE);
    const result = await work(chain, {
      by: call.member,
      at: new Date(call.now).toISOString(),
      interaction: call.interaction,
    });
    call.rateLimit.count(`${call.server} ${call.member}`, call.now);
    return result;
  });
}

export async function refuseRepeat(books: Books, interaction: string): Promise<void> {
  const recorded = await entryFor(books, interaction);
  if (recorded) throw new Repeat(recorded);
}

/** For commands that do costly work before they record. */
export function checkRate({ rateLimit, server, member, now }: Call): void {
  rateLimit.check(`${server} ${member}`, now);
}
