import { z } from "zod";
import { refuse } from "./errors.ts";
import type { Request } from "./http.ts";
import { type Answer, type Entered, INTERACTION, type Interaction } from "./interactions.ts";
import { checked, choices, type Input, type MessageBody, messageBody, modalBody } from "./limits.ts";
import { type Draft, EPHEMERAL, editMessage, type Message, messageJson, postMessage } from "./messages.ts";
import { type BodyKind, checkSpecification } from "./openapi.ts";
import type { World } from "./world.ts";

const CALLBACK = { reply: 4, deferReply: 5, deferUpdate: 6, update: 7, choices: 8, modal: 9 };

const callbackBody = z.object({ type: z.int(), data: z.looseObject({ flags: z.int().nullish() }).nullish() });
const uncheckedMessage = z.custom<MessageBody>();

/** Reads a message from a request: the whole body, or `data` within a callback. */
export function readDraft(
  world: World,
  kind: BodyKind,
  request: Request,
  uploadLimit: number,
  data = request.body,
): Draft {
  const body = checked(world.lean ? uncheckedMessage : messageBody, data);
  if (!world.lean) checkSpecification(kind, request.body);
  return { body, files: request.files, uploadLimit };
}

/** The first response to an interaction. */
export function acknowledge(world: World, request: Request, id?: string, token = ""): object | undefined {
  const interaction = world.interactions.get(token);
  if (!interaction || interaction.id !== id) refuse(10062);
  if (interaction.acknowledged) refuse(40060);
  const after = request.arrivedAt - interaction.sentAt;
  if (after > world.deadline) refuse(10062, `answered after ${Math.round(after)} ms`);
  const { type, data } = checked(callbackBody, request.body);
  if (!callbacksFor(interaction).includes(type)) {
    refuse(50035, `callback type ${type} cannot answer an interaction of type ${interaction.type}`);
  }

  const answer = respond(world, interaction, request, type, data);
  const { message } = answer;
  const deferred = type === CALLBACK.deferReply || type === CALLBACK.deferUpdate;
  interaction.acknowledged = { callback: type, after };
  interaction.original = type === CALLBACK.modal ? interaction.source : message;
  if (message) expose(world, interaction, message);
  if (!deferred) interaction.show(answer);
  if (request.query.get("with_response") !== "true") return undefined;
  return {
    interaction: {
      id,
      type: interaction.type,
      response_message_id: message?.id,
      response_message_loading: message?.loading,
      response_message_ephemeral: message?.ephemeral,
    },
    resource: { type, message: message && messageJson(world, message) },
  };
}

function callbacksFor({ type, source }: Interaction): number[] {
  if (type === INTERACTION.autocomplete) return [CALLBACK.choices];
  return [
    CALLBACK.reply,
    CALLBACK.deferReply,
    ...(source ? [CALLBACK.update, CALLBACK.deferUpdate] : []),
    ...(type === INTERACTION.submit ? [] : [CALLBACK.modal]),
  ];
}

function respond(
  world: World,
  interaction: Interaction,
  request: Request,
  type: number,
  data: z.infer<typeof callbackBody>["data"],
): Answer {
  const { channel, member, source, uploadLimit } = interaction;
  const onlyFor = audience(interaction, data?.flags);
  switch (type) {
    case CALLBACK.reply:
      return { message: postMessage(world, channel, readDraft(world, "reply", request, uploadLimit, data), onlyFor) };
    case CALLBACK.deferReply:
      return { message: postMessage(world, channel, undefined, onlyFor) };
    case CALLBACK.update:
      return { message: editMessage(source ?? refuse(10008), readDraft(world, "update", request, uploadLimit, data)) };
    case CALLBACK.deferUpdate:
      return { message: source };
    case CALLBACK.choices: {
      const offered = checked(choices, data?.choices);
      checkSpecification("choices", request.body);
      return { choices: offered };
    }
    default: {
      const { custom_id, title, components } = checked(modalBody, data);
      checkSpecification("modal", request.body);
      const fields = components.map(({ label, description, component: input }) => ({
        id: input.custom_id,
        label,
        description,
        value: standingIn(input),
        required: input.type !== 23 && input.required,
        input,
      }));
      return { modal: { id: custom_id, title, fields, shownTo: member.id, channel, source } };
    }
  }
}

function standingIn(input: Input): Entered {
  if (input.type === 4) return input.value ?? "";
  if (input.type === 19) return [];
  return input.type === 23 ? input.default : input.options.flatMap((option) => (option.default ? option.value : []));
}

function expose(world: World, { type, channel, data }: Interaction, message: Message): void {
  if (type === INTERACTION.command && !message.ephemeral && !world.lean) channel.exposed.push(JSON.stringify(data));
}

function audience({ member }: Interaction, flags: number | null | undefined): string | undefined {
  return (flags ?? 0) & EPHEMERAL ? member.id : undefined;
}

/** An interaction's webhook exists only once it has been acknowledged. */
export function findWebhook(world: World, token = ""): Interaction {
  const interaction = world.interactions.get(token);
  return interaction?.acknowledged ? interaction : refuse(10015);
}

export function findReply({ original, followUps }: Interaction, id: string | undefined): Message {
  const message = id === "@original" ? original : [original, ...followUps].find((it) => it?.id === id);
  return message && !message.deleted ? message : refuse(10008);
}

export function editReply(world: World, interaction: Interaction, request: Request, id: string | undefined): Message {
  const draft = readDraft(world, "editReply", request, interaction.uploadLimit);
  return shown(interaction, editMessage(findReply(interaction, id), draft));
}

/** The first follow-up to a deferred reply only edits it: it cannot change who sees it, and it pings nobody. */
export function followUp(world: World, interaction: Interaction, request: Request): Message {
  const { original, channel, uploadLimit } = interaction;
  const draft = readDraft(world, "followUp", request, uploadLimit);
  if (original?.loading && !original.deleted) return shown(interaction, editMessage(original, draft));
  if (!channel.server.channels.includes(channel)) refuse(10003);
  const message = postMessage(world, channel, draft, audience(interaction, draft.body.flags));
  interaction.followUps.push(message);
  expose(world, interaction, message);
  return shown(interaction, message);
}

/** A slow answer for another audience than the bot foresaw comes after "…", which a member waits past. */
function shown(interaction: Interaction, message: Message): Message {
  if (message.content !== "…") interaction.show({ message });
  return message;
}
