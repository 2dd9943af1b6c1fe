import {
  type APIInteraction,
  type APIInteractionResponse,
  MessageFlags,
  type REST,
  type RequestData,
  InteractionResponseType as Response,
  Routes,
} from "discord.js";
import type { Message } from "../cards/message.ts";
import { sum } from "../engine/arithmetic.ts";
import { type Payload, payloadOf } from "./payload.ts";

/** On a home connection, more than this may not upload within Discord's three seconds. */
const QUICK_UPLOAD = 200_000;

/** What the first response makes of an interaction. It cannot be changed afterwards. */
export type Manner = "public" | "private" | "update";

/** The ways to speak in answer to one interaction. */
export interface Responder {
  /** Acknowledges now, to answer later. Does nothing once something has been said. */
  defer(manner: Manner): void;
  isDeferred(): boolean;
  callback(response: APIInteractionResponse): Promise<unknown>;
  /** The first message, whether or not the interaction was deferred. */
  answer(message: Message): Promise<void>;
  followUp(message: Message): Promise<void>;
  /** An ordinary post, which needs no interaction but does need permissions. `key` keeps a retry from posting twice. */
  post(channel: string, message: Message, key: string): Promise<void>;
}

export function createResponder(rest: REST, interaction: APIInteraction, uploadLimit: number): Responder {
  const { id, token, application_id: application } = interaction;
  const original = Routes.webhookMessage(application, token, "@original");
  let deferred: { manner: Manner; sent: Promise<unknown> } | undefined;
  let answered = false;

  const request = (body: object, { files }: Pick<Payload, "files"> = { files: [] }): RequestData => ({
    body,
    files: files.map(({ name, data }) => ({ name, data: Buffer.from(data.buffer, data.byteOffset, data.length) })),
    auth: false,
  });
  const flagged = ({ body }: Payload, isPrivate: boolean | undefined): Payload["body"] =>
    isPrivate ? { ...body, flags: MessageFlags.Ephemeral } : body;
  const callback = (response: APIInteractionResponse, payload?: Payload): Promise<unknown> => {
    answered = true;
    return rest.post(Routes.interactionCallback(id, token), request(response, payload));
  };

  const mannerOf = (message: Message): Manner => {
    const pressed = interaction.message;
    const sameAudience = pressed && Boolean((pressed.flags ?? 0) & MessageFlags.Ephemeral) === Boolean(message.private);
    if (message.replaces && sameAudience) return "update";
    return message.private ? "private" : "public";
  };

  const responder: Responder = {
    callback,
    isDeferred: () => deferred !== undefined,

    defer(manner) {
      if (answered) return;
      const data = manner === "private" ? { flags: MessageFlags.Ephemeral } : {};
      const sent = callback(
        manner === "update"
          ? { type: Response.DeferredMessageUpdate }
          : { type: Response.DeferredChannelMessageWithSource, data },
      );
      // Whether it arrived shows when the answer is sent.
      deferred = { manner, sent: sent.catch(() => {}) };
    },

    async answer(message) {
      const manner = mannerOf(message);
      const payload = payloadOf(message, uploadLimit);
      if (sum(payload.files.map(({ data }) => data.length)) > QUICK_UPLOAD) responder.defer(manner);
      if (!deferred) {
        const data = flagged(payload, manner === "private");
        await callback(
          manner === "update"
            ? { type: Response.UpdateMessage, data }
            : { type: Response.ChannelMessageWithSource, data },
          payload,
        );
        return;
      }

      await deferred.sent;
      if (deferred.manner === manner) {
        await rest.patch(original, request(payload.body, payload));
        // An edit pings nobody.
        const { members = [], roles = [] } = message.ping ?? {};
        if (members.length + roles.length > 0) await responder.followUp({ ping: { members, roles } }).catch(() => {});
      } else if (deferred.manner === "update") {
        await responder.followUp(message);
      } else {
        // A follow-up would take the waiting message's place and its audience, so that is filled first.
        await rest.patch(original, request(payloadOf({ text: "…" }, uploadLimit).body));
        await responder.followUp(message);
        await rest.delete(original, { auth: false }).catch(() => {});
      }
    },

    async followUp(message) {
      const payload = payloadOf(message, uploadLimit);
      await rest.post(Routes.webhook(application, token), request(flagged(payload, message.private), payload));
    },

    async post(channel, message, key) {
      const payload = payloadOf(message, uploadLimit);
      const body = { ...payload.body, nonce: `${id}${key}`, enforce_nonce: true };
      await rest.post(Routes.channelMessages(channel), { ...request(body, payload), auth: true });
    },
  };
  return responder;
}
