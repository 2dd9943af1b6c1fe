import type { Logger } from "pino";
import type { Message } from "../cards/message.ts";
import { notePostings, type Posting } from "../store/cards.ts";
import type { Store } from "../store/store.ts";
import { markShown } from "../store/unshown.ts";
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

/** The card may have been deleted, or its channel closed to the bot. The new card is out either way. */
export async function reviseCard(responder: Responder, posting: Posting, message: Message, log: Logger): Promise<void> {
  await responder
    .edit(posting.channel, posting.message, message)
    .catch((error: unknown) => log.debug({ err: error, battle: posting.battle }, "An earlier card was left as it is"));
}
