import { setImmediate as pause } from "node:timers/promises";
import { embedLength } from "discord.js";
import { folded } from "../cards/layout/fold.ts";
import type { Message } from "../cards/message.ts";
import { embedOf } from "./embed.ts";

const MOST_EMBEDS = 10;
const MOST_CHARACTERS = 6000;
/** Drawing a member's name in a heading can lengthen it. */
const SLACK = 100;

/** Puts the cards that may share a message together, as many as Discord takes, since it allows few messages a second. */
export async function gathered(messages: Message[]): Promise<Message[]> {
  const result: Message[] = [];
  let room = 0;
  for (const message of messages) {
    if (!message.gathers || !message.card) {
      result.push(message);
      room = 0;
      continue;
    }
    const card = folded(message.card);
    const size = embedLength(embedOf(card).embed) + SLACK;
    const last = result.at(-1)?.gathered;
    if (last && size <= room && last.length < MOST_EMBEDS) last.push({ ...message, card });
    else {
      result.push({ gathered: [{ ...message, card }], announces: true });
      room = MOST_CHARACTERS;
      // A turn can have a thousand cards to measure.
      await pause();
    }
    room -= size;
  }
  return result;
}
