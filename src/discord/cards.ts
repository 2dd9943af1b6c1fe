import type { Logger } from "pino";
import type { Message } from "../cards/message.ts";
import type { Posting } from "../store/cards.ts";
import { notePosting } from "../store/cards.ts";
import type { Records } from "../store/schema.ts";
import { markShown } from "../store/unshown.ts";
import type { Responder } from "./responder.ts";

/** Notes that a battle's card is out, and where, so that a correction can mark it. */
export async function noteShown(records: Records, battle: number, channel?: string, message?: string): Promise<void> {
  await markShown(records, battle);
  if (channel && message) await notePosting(records, { battle, channel, message });
}

/** The card may have been deleted, or its channel closed to the bot. The new card is out either way. */
export async function reviseCard(responder: Responder, posting: Posting, message: Message, log: Logger): Promise<void> {
  await responder
    .edit(posting.channel, posting.message, message)
    .catch((error: unknown) => log.debug({ err: error, battle: posting.battle }, "An earlier card was left as it is"));
}
