import { setImmediate as pause } from "node:timers/promises";
import { embedLength } from "discord.js";
import { folded } from "../cards/layout/fold.ts";
import type { Message } from "../cards/message.ts";
import { sum } from "../engine/arithmetic.ts";
import { bytesIn, MAX_BYTES, MAX_EMBED_CHARACTERS } from "./embed.ts";
import type { Payload } from "./payload.ts";

const MAX_EMBEDS = 10;

/** Puts the cards that may share a message together, as many as Discord takes, since it allows few messages a second. */
export async function gathered(messages: Message[], draw: (message: Message) => Payload): Promise<Message[]> {
  const result: Message[] = [];
  let used = { characters: 0, bytes: 0 };
  for (const message of messages) {
    if (!message.gathers || !message.card) {
      result.push(message);
      continue;
    }
    const next = { ...message, card: folded(message.card) };
    const { body } = draw({ gathered: [next] });
    const size = { characters: sum((body.embeds ?? []).map(embedLength)), bytes: bytesIn(body) };
    used = { characters: used.characters + size.characters, bytes: used.bytes + size.bytes };
    const last = result.at(-1)?.gathered;
    if (last && last.length < MAX_EMBEDS && used.characters <= MAX_EMBED_CHARACTERS && used.bytes <= MAX_BYTES) {
      last.push(next);
    } else {
      result.push({ gathered: [next], announces: true });
      used = size;
      // A turn can have a thousand cards to measure.
      await pause();
    }
  }
  return result;
}
