import { RESTJSONErrorCodes as Code } from "discord.js";
import type { Logger } from "pino";
import { type Message, unfolded } from "../cards/message.ts";
import { messagesOf, type Reply } from "../commands/framework/command.ts";
import { gathered } from "./gather.ts";
import { isCode, type Responder } from "./responder.ts";

/** A post that comes before the answer must not use up its three seconds. */
const POST_WAIT = 600;

export interface Delivery {
  responder: Responder;
  log: Logger;
  channel: string | undefined;
  logChannel: string | undefined;
  shown(battle: number): void;
}

/** Gets a reply out by whatever way still works. What it announces is already on disk, so nothing here can lose it. */
export async function deliver(reply: Reply, delivery: Delivery): Promise<void> {
  const { responder, log, channel, shown } = delivery;
  const messages = await gathered(messagesOf(reply));
  const recorded = messages.some(({ announces }) => announces);
  let answered = false;
  const tell = (text: Message["text"]): Promise<unknown> =>
    (answered ? responder.followUp : responder.answer)({ text, private: true }).catch(() => {});

  const first = messages.find(({ apart }) => !apart);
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
      return "failed";
    }
  };

  if (reply.apart) setTimeout(() => responder.defer("private"), POST_WAIT).unref();
  for (const [index, message] of messages.entries()) {
    const fate = message.apart ? "apart" : await respond(message);
    if (fate === "left to another") return;
    if (fate !== "sent") {
      if (message.private || !(recorded || message.apart) || !channel) continue;
      try {
        await responder.post(channel, message, `p${index}`);
      } catch (error) {
        log.warn({ err: error }, "Discord did not take a channel post");
        if (message.announces) await tell("That was recorded, but Discord would not take its card. See /log pending.");
        // No hidden result is seen without its stub.
        if (message.apart) break;
        continue;
      }
    }
    for (const { shows } of message.gathered ?? [message]) if (shows !== undefined) shown(shows);
  }

  if (answered && reply.more) {
    for await (const message of reply.more) await respond(message);
  }

  const trouble = reply.repeat ? undefined : await copyCards(messages, delivery);
  if (trouble) await tell(trouble);
}

/** Gives what to tell the caller, if the log channel did not get its copies. */
async function copyCards(
  messages: Message[],
  { responder, log, channel, logChannel }: Delivery,
): Promise<Message["text"]> {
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
    return [
      "The log channel ",
      { channel: logChannel },
      ` got no copy: ${whyNot(error)} Nothing is lost from the record.`,
    ];
  }
}

function whyNot(error: unknown): string {
  if (isCode(error, Code.UnknownChannel)) return "it has been deleted. Choose another with /setup channel.";
  if (isCode(error, Code.MissingAccess, Code.MissingPermissions)) {
    return "Umpire needs the permissions View Channel, Send Messages, Embed Links and Attach Files there.";
  }
  return "Discord did not take it.";
}
