import { Refusal } from "../../engine/refusal.ts";
import { deleteDraft, findDraft } from "../../store/drafts.ts";
import { refuseRepeat } from "../../store/entries.ts";
import type { OpenLog } from "../../store/games.ts";
import type { Call } from "./command.ts";

export const DRAFT_GONE = "That button has been used already, or is more than a day old. Nothing was done.";

/**
 * The one way for a command to write: in its server's queue, all or nothing, once for each interaction, and on disk
 * before it returns. Whatever `work` decides on must be read from the log that it is given.
 */
export async function record<T>(call: Call, work: (log: OpenLog) => T | Promise<T>): Promise<T> {
  const { store, server, draft } = call;
  const { result, game } = await store.write(server, async (log) => {
    await refuseRepeat(log.records, call.interaction);
    checkRate(call);
    if (draft && !(await findDraft(log.records, draft, call.now))) throw new Refusal(DRAFT_GONE);
    if (draft) log.also.push((records) => deleteDraft(records, draft));
    const result = await work(log);
    call.rateLimit.count(`${server} ${call.member}`, call.now);
    return { result, game: log.game };
  });
  call.game = game;
  return result;
}

/** For commands that do costly work before they record. */
export function checkRate({ rateLimit, server, member, now }: Call): void {
  rateLimit.check(`${server} ${member}`, now, "recorded command");
}

/** For work that costs far more than a battle. It counts against its member's minute even if it is then refused. */
export function countCostly({ rateLimit, server, member, now }: Call): void {
  const whose = `costly ${server} ${member}`;
  rateLimit.check(whose, now, "costly command");
  rateLimit.count(whose, now);
}
