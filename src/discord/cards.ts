import { RESTJSONErrorCodes as Code } from "discord.js";
import type { Logger } from "pino";
import type { Message } from "../cards/message.ts";
import { notePostings, type Posting } from "../store/cards.ts";
import type { Store } from "../store/store.ts";
import { markShown } from "../store/unshown.ts";
import { isCode, whyNot } from "./errors.ts";
import type { Responder } from "./responder.ts";

/** A battle whose card is out, and where, if Discord has said. */
export type Shown = Partial<Posting> & { battle: number };

/** Notes that cards are out, so that a correction can mark them. A server's notes that wait together are written as one. */
export function notingShown(store: Store): (server: string, shown: Shown) => Promise<void> {
  const waiting = new Map<string, { notes: Shown[]; written: Promise<void> }>();
  const write = (server: string, notes: Shown[]): Promise<void> => {
    const close = (): boolean => waiting.get(server)?.notes === notes && waiting.delete(server);
    const writing = store.transact(server, async (records) => {
      close();
      await markShown(
        records,
        notes.map(({ battle }) => battle),
      );
      await notePostings(
        records,
        notes.flatMap(({ battle, channel, message }) => (channel && message ? { battle, channel, message } : [])),
      );
    });
    return writing.finally(close);
  };

  return (server, shown) => {
    const notes = waiting.get(server)?.notes ?? [];
    const written = waiting.get(server)?.written ?? write(server, notes);
    notes.push(shown);
    waiting.set(server, { notes, written });
    return written;
  };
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
