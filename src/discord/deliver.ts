import { RESTJSONErrorCodes as Code } from "discord.js";
import type { Logger } from "pino";
import { plainLine } from "../cards/layout/plain.ts";
import { type Line, type Message, unfolded } from "../cards/message.ts";
import { messagesOf, type Reply } from "../commands/framework/command.ts";
import { isCode, whyNot } from "./errors.ts";
import { gathered } from "./gather.ts";
import type { Responder } from "./responder.ts";

/** A post that comes before the answer must not use up its three seconds. */
const POST_WAIT = 600;

export interface Delivery {
  responder: Responder;
  log: Logger;
  channel: string | undefined;
  logChannel: string | undefined;
  shown(battle: number): void;
}

/**
 * Gets a reply out by whatever way still works, and then tells the caller of anything that did not arrive. What it
 * announces is already on disk, so nothing here can lose it.
 */
export async function deliver(reply: Reply, delivery: Delivery): Promise<void> {
  const { responder, log, channel, shown } = delivery;
  const messages = await gathered(messagesOf(reply), responder.draw);
  const recorded = messages.some(({ announces }) => announces);
  const first = messages.find(({ apart }) => !apart);
  let answered = false;
  let failure: unknown;
  let trouble: Message | undefined;

  const respond = async (message: Message): Promise<"sent" | "failed" | "left to another"> => {
    try {
      if (answered) await responder.followUp(message);
      // With no answer before it, a private message could take the place of a public "thinking" one.
      else if (message !== first) return "failed";
      else if (!(await responder.answer(message === reply ? reply : { ...message, announces: recorded })))
        return "left to another";
      answered = true;
      return "sent";
    } catch (error) {
      log.warn({ err: error }, "Discord did not take a reply");
      failure = error;
      return "failed";
    }
  };

  if (reply.apart) setTimeout(() => responder.defer("private"), POST_WAIT).unref();
  for (const [index, message] of messages.entries()) {
    const fate = message.apart ? "apart" : await respond(message);
    if (fate === "left to another") return;
    if (fate !== "sent") {
      if (message.private || !(recorded || message.apart) || !channel) {
        trouble ??= replyLost(reply, answered, failure);
        continue;
      }
      try {
        await responder.post(channel, message, `p${index}`);
      } catch (error) {
        log.warn({ err: error }, "Discord did not take a channel post");
        trouble = message.announces ? cardLost(message, error) : (trouble ?? replyLost(reply, answered, error));
        // No hidden result is seen without its stub.
        if (message.apart) break;
        continue;
      }
    }
    for (const { shows } of message.gathered ?? [message]) if (shows !== undefined) shown(shows);
  }

  if (answered && reply.more) trouble = (await sendParts(reply.more, delivery)) ?? trouble;
  // Discord would go on showing "thinking", or say that the bot did not respond.
  if (!answered) trouble ??= { text: "The reply could not be sent, so Umpire posted it in the channel instead." };
  if (trouble) await (answered ? responder.followUp : responder.answer)({ ...trouble, private: true }).catch(() => {});

  const text = reply.repeat ? undefined : await copyCards(messages, delivery);
  if (text) await responder.followUp({ text, private: true }).catch(() => {});
}

function replyLost({ refused }: Reply, answered: boolean, error: unknown): Message {
  const done = refused ? "Nothing was done, and" : "The command ran, but";
  return { text: `${done} ${answered ? "part of its" : "its"} reply could not be sent: ${whyNot(error)}.` };
}

/** A button's reply needs no permission, and shows nobody the command's options. */
function cardLost({ shows }: Message, error: unknown): Message {
  return {
    text: `That was recorded, but its card could not be posted: ${whyNot(error)}. See /log pending.`,
    buttons: shows === undefined ? [] : [{ id: `show:${shows}`, label: `Show #${shows}` }],
  };
}

/** Stops at the first part that fails, since the rest are no use without it. */
async function sendParts(parts: AsyncIterable<Message>, { responder, log }: Delivery): Promise<Message | undefined> {
  let sending: Message | undefined;
  try {
    for await (sending of parts) {
      await responder.followUp(sending);
      sending = undefined;
    }
    return undefined;
  } catch (error) {
    log.warn({ err: error }, "A part of a reply was not sent");
    const part = plainLine(sending?.text ?? "The next part");
    return {
      text: `${part} could not be sent: ${whyNot(error)}. What you have is incomplete, so run the command again.`,
    };
  }
}

/** Gives what to tell the caller, if the log channel did not get its copies. */
async function copyCards(
  messages: Message[],
  { responder, log, channel, logChannel }: Delivery,
): Promise<Line | undefined> {
  if (!logChannel || logChannel === channel) return undefined;
  try {
    for (const [index, { text, card, files, gathered, private: isPrivate }] of messages.entries()) {
      // A copy has no Working button, so nothing is folded away.
      const copy = gathered ? { gathered } : card && { text, card: unfolded(card), files };
      if (copy && !isPrivate) await responder.post(logChannel, copy, `c${index}`);
    }
    return undefined;
  } catch (error) {
    log.warn({ err: error, channel: logChannel }, "The log channel did not get its copy");
    const why = isCode(error, Code.UnknownChannel)
      ? "it has been deleted. Choose another with /setup channel"
      : whyNot(error);
    return ["The log channel ", { channel: logChannel }, ` got no copy: ${why}. Nothing is lost from the record.`];
  }
}
