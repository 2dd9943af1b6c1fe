import { writePatiently } from "../../battles/long/locked.ts";
import { Refusal } from "../../engine/refusal.ts";
import type { Chain } from "../../store/chain.ts";
import { spendDraft } from "../../store/drafts.ts";
import { refuseRepeat } from "../../store/repeat.ts";
import type { Call } from "./command.ts";

export const DRAFT_GONE = "That button has been used already, or is more than a day old. Nothing was done.";

/**
 * The one way for a command to write: alone on the server's chain, all or nothing, once for each interaction, and on
 * disk before it returns. Whatever `work` decides on must be read from `chain`. It appends at most one entry.
 */
export function record<T>(call: Call, work: (chain: Chain) => Promise<T>): Promise<T> {
  return writePatiently(call.store, call.server, async (chain) => {
    await refuseRepeat(chain, call.interaction);
    checkRate(call);
    if (call.draft && !(await spendDraft(chain, call.draft))) throw new Refusal(DRAFT_GONE);
    const result = await work(chain);
    call.rateLimit.count(`${call.server} ${call.member}`, call.now);
    return result;
  });
}

/** For commands that do costly work before they record. */
export function checkRate({ rateLimit, server, member, now }: Call): void {
  rateLimit.check(`${server} ${member}`, now, "recorded command");
}
