import {
  type APIInteraction,
  type APIInteractionResponse,
  RESTJSONErrorCodes as Code,
  MessageFlags,
  type REST,
  type RequestData,
  InteractionResponseType as Response,
  Routes,
} from "discord.js";
import { z } from "zod";
import type { Message } from "../cards/message.ts";
import type { Reply } from "../commands/framework/command.ts";
import { sum } from "../engine/arithmetic.ts";
import { isCode } from "./errors.ts";
import type { Payload } from "./payload.ts";

/** On a home connection, more than this may not upload within Discord's three seconds. */
const QUICK_UPLOAD = 200_000;

/** What the first response makes of an interaction. It cannot be changed afterwards. */
export type Manner = "public" | "private" | "update";

/** How an interaction stands after its first response. */
interface Opening {
  manner: Manner;
  /** It has its message, and is not just waiting for one. */
  filled: boolean;
  /** Known to be this process's doing. During a deploy, two get every interaction. */
  ours: boolean;
}

const postedMessage = z.object({
  id: z.string(),
  flags: z.number().default(0),
  content: z.string(),
  embeds: z.array(z.unknown()),
});

/** A first response is answered with the message inside it, and any other with the message itself. */
const idOfSent = z.union([
  z.object({ id: z.string() }).transform(({ id }) => id),
  z
    .object({ resource: z.object({ message: z.object({ id: z.string() }) }) })
    .transform(({ resource }) => resource.message.id),
]);

/** discord.js gives a request 15 seconds, its upload included, so large files go by a client that waits longer. */
export interface Clients {
  rest: REST;
  uploads: REST;
}

function usedSelect({ data }: APIInteraction): boolean {
  return data !== undefined && "values" in data;
}

/** The ways to speak in answer to one interaction. */
export interface Responder {
  draw(message: Message): Payload;
  /** Acknowledges now, to answer later. Does nothing once something has been said. */
  defer(manner: Manner): void;
  isDeferred(): boolean;
  callback(response: APIInteractionResponse): Promise<unknown>;
  /** The first message, whether or not the interaction was deferred. False if it was left to another process. */
  answer(message: Reply): Promise<boolean>;
  /** Only after `answer`: until then it would take the waiting message's place, and its audience. */
  followUp(message: Message): Promise<void>;
  /** An ordinary post, which needs no interaction but does need permissions. `key` keeps a retry from posting twice. */
  post(channel: string, message: Message, key: string): Promise<void>;
  /** Changes any message of the bot's, which needs only the sight of its channel. */
  edit(channel: string, id: string, message: Message): Promise<void>;
  /** Clears the select that was used, which sends nothing for the same entry twice until its message is edited. */
  clearSelect(): Promise<void>;
  /** The id of the public message that showed this battle, if Discord has said. */
  cardOf(battle: number): string | undefined;
}

export function createResponder(
  { rest, uploads }: Clients,
  interaction: APIInteraction,
  draw: (message: Message) => Payload,
): Responder {
  const { id, token, application_id: application } = interaction;
  const original = Routes.webhookMessage(application, token, "@original");
  let deferred: Promise<Opening> | undefined;
  let answered = false;
  let updated = false;
  const cards = new Map<number, string | undefined>();
  const isCard = (message?: Message): message is Message & { shows: number } =>
    message?.shows !== undefined && !message.private;
  const noteCard = (message: Message | undefined, sent: unknown): void => {
    if (isCard(message)) cards.set(message.shows, idOfSent.safeParse(sent).data);
  };

  const request = (body: object, { files }: Pick<Payload, "files"> = { files: [] }): RequestData => ({
    body,
    files: files.map(({ name, data }) => ({ name, data: Buffer.from(data.buffer, data.byteOffset, data.length) })),
    auth: false,
  });
  const isLarge = ({ files }: Payload): boolean => sum(files.map(({ data }) => data.length)) > QUICK_UPLOAD;
  const clientFor = (payload: Payload): REST => (isLarge(payload) ? uploads : rest);
  const flagged = ({ body }: Payload, isPrivate: boolean | undefined): Payload["body"] =>
    isPrivate ? { ...body, flags: MessageFlags.Ephemeral } : body;
  const callback = async (response: APIInteractionResponse, payload?: Payload, message?: Message): Promise<void> => {
    answered = true;
    const query = new URLSearchParams(isCard(message) ? { with_response: "true" } : {});
    noteCard(message, await rest.post(Routes.interactionCallback(id, token), { query, ...request(response, payload) }));
  };

  /** A response that fails may have arrived all the same, or come second, so Discord is asked what stands. */
  const open = async (
    manner: Manner,
    response: APIInteractionResponse,
    payload?: Payload,
    message?: Message,
  ): Promise<Opening> => {
    try {
      await callback(response, payload, message);
      return { manner, filled: payload !== undefined, ours: true };
    } catch (error) {
      if (isCode(error, Code.UnknownInteraction)) throw error;
      const standing = postedMessage.parse(
        await rest.get(original, { auth: false }).catch(() => Promise.reject(error)),
      );
      if (standing.id === interaction.message?.id) return { manner: "update", filled: false, ours: false };
      const filled = standing.content !== "" || standing.embeds.length > 0;
      return { manner: standing.flags & MessageFlags.Ephemeral ? "private" : "public", filled, ours: false };
    }
  };

  const fill = async (waiting: Manner, message: Message, payload: Payload): Promise<void> => {
    if (waiting === mannerOf(message)) {
      noteCard(message, await clientFor(payload).patch(original, request(payload.body, payload)));
      // An edit pings nobody.
      const { members = [], roles = [] } = message.ping ?? {};
      if (members.length + roles.length > 0) await responder.followUp({ ping: { members, roles } }).catch(() => {});
    } else if (waiting === "update") {
      await responder.followUp(message);
    } else {
      // A follow-up would take the waiting message's place and its audience, so that is filled first.
      await rest.patch(original, request(draw({ text: "…" }).body));
      await responder.followUp(message);
      await rest.delete(original, { auth: false }).catch(() => {});
    }
  };

  const mannerOf = (message: Message): Manner => {
    const pressed = interaction.message;
    const sameAudience = pressed && Boolean((pressed.flags ?? 0) & MessageFlags.Ephemeral) === Boolean(message.private);
    if (message.replaces && sameAudience) return "update";
    return message.private ? "private" : "public";
  };

  const responder: Responder = {
    draw,
    callback,
    isDeferred: () => deferred !== undefined,

    defer(manner) {
      if (answered) return;
      const data = manner === "private" ? { flags: MessageFlags.Ephemeral } : {};
      deferred = open(
        manner,
        manner === "update"
          ? { type: Response.DeferredMessageUpdate }
          : { type: Response.DeferredChannelMessageWithSource, data },
      );
      // Whether it arrived shows when the answer is sent.
      deferred.catch(() => {});
    },

    async answer(message) {
      const manner = mannerOf(message);
      updated = manner === "update";
      const payload = draw(message);
      // After a reply of its own, the message with the select could no longer be edited to clear it.
      if (usedSelect(interaction) && manner !== "update") responder.defer("update");
      if (isLarge(payload)) responder.defer(manner);
      const data = flagged(payload, manner === "private");
      const response: APIInteractionResponse =
        manner === "update"
          ? { type: Response.UpdateMessage, data }
          : { type: Response.ChannelMessageWithSource, data };
      const opening = await (deferred ?? open(manner, response, payload, message));
      if (opening.ours && opening.filled) return true;

      // The process that recorded something sees that it is shown. The other must not undo or double that.
      if (message.repeat && !(opening.ours && opening.manner === manner)) return false;
      if (!message.announces && (opening.filled || !deferred)) return false;
      if (!opening.filled) await fill(opening.manner, message, payload);
      else if (opening.manner === "private") await responder.followUp(message);
      return true;
    },

    async followUp(message) {
      const payload = draw(message);
      noteCard(
        message,
        await clientFor(payload).post(
          Routes.webhook(application, token),
          request(flagged(payload, message.private), payload),
        ),
      );
    },

    async post(channel, message, key) {
      const payload = draw(message);
      const body = { ...payload.body, nonce: `${id}${key}`, enforce_nonce: true };
      noteCard(
        message,
        await clientFor(payload).post(Routes.channelMessages(channel), { ...request(body, payload), auth: true }),
      );
    },

    async edit(channel, id, message) {
      const payload = draw(message);
      const patch = (): Promise<unknown> =>
        clientFor(payload).patch(Routes.channelMessage(channel, id), { ...request(payload.body, payload), auth: true });
      await patch().catch(async (error: unknown) => {
        if (!isCode(error, Code.InvalidActionOnArchivedThread)) throw error;
        // Whoever may post in a thread may reopen it, unless it is locked.
        await rest.patch(Routes.channel(channel), { body: { archived: false } }).catch(() => Promise.reject(error));
        await patch();
      });
    },

    async clearSelect() {
      if (!usedSelect(interaction) || updated) return;
      const body = { components: interaction.message?.components, allowed_mentions: { parse: [] } };
      await rest.patch(original, request(body));
    },

    cardOf: (battle) => cards.get(battle),
  };
  return responder;
}
