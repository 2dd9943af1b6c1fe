import { RESTJSONErrorCodes as Code } from "discord.js";
import type { Logger } from "pino";
import type { Message } from "../cards/message.ts";
import { markShown, notePosting, type Posting } from "../store/cards.ts";
import type { Store } from "../store/store.ts";
import { isCode, whyNot } from "./errors.ts";
import type { Responder } from "./responder.ts";

/** A battle whose card is out, and where, if Discord has said. */
export type Shown = Partial<Posting> & { battle: number };

/** Notes that a card is out, and where, so that a correction can mark it. */
export function noteShown(store: Store, server: string, { battle, channel, message }: Shown): Promise<void> {
  return store.transact(server, async (records) => {
    await markShown(records, battle);
    if (channel && message) await notePosting(records, { battle, channel, message });
  });
}

/** The new card is out already. If the old one still stands and cannot be changed, the caller is told. */
export async function reviseCard(responder: Responder, posting: Posting, message: Message, log: Logger): Promise<void> {
  const { battle, channel } = posting;
  try {
    await responder.edit(channel, posting.message, message);
  } catch (error) {
    if (isCode(error, Code.UnknownChannel, Code.UnknownMessage)) return;
    log.warn({ err: error, battle }, "An earlier card was left as it is");
    const why = ` could not be changed, and is out of date: ${whyNot(error)}. The record itself is right.`;
    await responder.followUp({ text: [`The earlier card of #${battle} in `, { channel }, why], private: true });
  }
}
