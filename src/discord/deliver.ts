import { RESTJSONErrorCodes as Code, DiscordAPIError } from "discord.js";
import type { Logger } from "pino";
import type { Message } from "../cards/message.ts";
import type { Reply } from "../commands/command.ts";
import type { Responder } from "./responder.ts";

export interface Delivery {
  responder: Responder;
  log: Logger;
  channel: string | undefined;
  logChannel: string | undefined;
  shown(battle: number): void;
}

function isCode(error: unknown, ...codes: Code[]): boolean {
  return error instanceof DiscordAPIError && codes.some((code) => code === error.code);
}

/** Gets a reply out by whatever way still works. What it announces is already on disk, so nothing here can lose it. */
export async function deliver(reply: Reply, delivery: Delivery): Promise<void> {
  const { responder, log, channel, shown } = delivery;
  const messages: Message[] = [reply, ...(reply.followUps ?? [])];
  const recorded = messages.some(({ announces }) => announces);
  let answered = false;
  const tell = (text: Message["text"]): Promise<void> =>
    (answered ? responder.followUp : responder.answer)({ text, private: true }).catch(() => {});

  for (const [index, message] of messages.entries()) {
    try {
      await (index === 0 ? responder.answer : responder.followUp)(message);
      answered = true;
    } catch (error) {
      // Either our own retry found that its first try had arrived, or this event came twice.
      if (isCode(error, Code.InteractionHasAlreadyBeenAcknowledged)) {
        if (!recorded) return;
        answered = true;
      } else {
        log.warn({ err: error }, "Discord did not take a reply");
        if (message.private || !recorded || !channel) continue;
        try {
          await responder.post(channel, message, `p${index}`);
        } catch (error) {
          log.warn({ err: error }, "Discord did not take a channel post");
          if (message.announces)
            await tell("That was recorded, but Discord would not take its card. See /log pending.");
          continue;
        }
      }
    }
    if (message.shows !== undefined) shown(message.shows);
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
    for (const [index, { text, card, files, private: isPrivate }] of messages.entries()) {
      if (card && !isPrivate) await responder.post(logChannel, { text, card, files }, `c${index}`);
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
