import type { Message, Sent } from "../../test/support/discord/index.ts";
import { times } from "../games.ts";

/** `send` is repeated for a few seconds, unless it can be done only `once`. */
export type Measure = (name: string, send: () => Promise<unknown>, options?: { once?: boolean }) => Promise<void>;

export const ONCE = { once: true };

/** A quick refusal must not pass for the costly work. */
export async function saying(words: string | RegExp, sent: Sent): Promise<Message> {
  const { message } = await sent;
  if (!message.text.match(words)) throw new Error(`Expected ${words}, and got: ${message.text.slice(0, 500)}`);
  return message;
}

export function burst(count: number, send: (index: number) => Promise<unknown>): Promise<unknown> {
  return Promise.all(times(count, send));
}

export function file(name: string, text: string | Uint8Array): { name: string; bytes: Buffer } {
  return { name, bytes: Buffer.from(text) };
}
