import { refuse } from "./errors.ts";
import { BOT_USER, snowflake } from "./ids.ts";
import { type Embed, embedTexts, type MessageBody, type Row, type Select } from "./limits.ts";
import type { Channel } from "./servers.ts";
import type { World } from "./world.ts";

export const EPHEMERAL = 64;
export const UPLOAD_LIMIT = 10 * 1024 * 1024;
/** Discord does not document it, and answers with a 500. */
const MAX_MESSAGE_BYTES = 10_170;

export interface Upload {
  name: string;
  bytes: Uint8Array;
}

export interface Button {
  /** Its `custom_id`. */
  id: string | undefined;
  label: string | undefined;
  style: number;
  disabled: boolean;
}

/** A message as it stands now: an edit changes this object. `{ ...message }` is what a stale screen would show. */
export interface Message {
  id: string;
  channelId: string;
  content: string;
  embeds: Embed[];
  components: Row[];
  buttons: Button[];
  selects: Select[];
  /** What each member's select still shows as picked. An edit clears it. */
  picked: Map<string, string>;
  files: (Upload & { id: string })[];
  /** The content, every embed's words and the buttons' labels, a line each. */
  text: string;
  ephemeral: boolean;
  /** The one member who sees an ephemeral message. */
  onlyFor: string | undefined;
  /** Who was notified: ids of users and roles, `everyone` and `here`. */
  pinged: string[];
  /** "Umpire is thinking": deferred, and not yet edited. */
  loading: boolean;
  deleted: boolean;
}

/** What the bot sent to make or change a message. */
export interface Draft {
  body: MessageBody;
  files: Upload[];
  uploadLimit: number;
}

/** Without a draft, this is the placeholder of a deferred reply. */
export function postMessage(world: World, channel: Channel, draft?: Draft, onlyFor?: string): Message {
  const message: Message = {
    id: snowflake(),
    channelId: channel.id,
    content: "",
    embeds: [],
    components: [],
    buttons: [],
    selects: [],
    picked: new Map(),
    files: [],
    text: "",
    ephemeral: onlyFor !== undefined,
    onlyFor,
    pinged: [],
    loading: true,
    deleted: false,
  };
  if (draft) editMessage(message, draft);
  if (draft && !message.ephemeral) message.pinged = pings(channel, draft.body);
  if (world.lean) return message;
  world.messages.set(message.id, message);
  if (!message.ephemeral) channel.messages.push(message);
  return message;
}

/** A field that is left out stays as it was. `attachments` lists the old files to keep; without it, all stay. */
export function editMessage(message: Message, { body, files: uploads, uploadLimit }: Draft): Message {
  if (message.deleted) refuse(10008);
  const content = body.content === undefined ? message.content : (body.content ?? "");
  const embeds = body.embeds === undefined ? message.embeds : (body.embeds ?? []);
  const components = body.components === undefined ? message.components : (body.components ?? []);
  const kept = message.files.filter(({ id }) => !body.attachments || body.attachments.some((it) => it.id === id));
  const files = [...kept, ...uploads.map((upload) => ({ ...upload, id: snowflake() }))];
  checkFiles(files, embeds, uploadLimit);
  if (!content.trim() && embeds.length + components.length + files.length === 0) refuse(50006);

  const controls = components.flatMap((row) => row.components);
  const selects = controls.filter((it) => it.type === 3);
  const buttons = controls
    .filter((it) => it.type === 2)
    .map(({ custom_id, label, style, disabled = false }) => ({ id: custom_id, label, style, disabled }));
  const text = [content, ...embeds.flatMap(embedTexts), ...buttons.map((it) => it.label)].filter(Boolean).join("\n");
  const entries = selects.flatMap((it) => it.options.flatMap(({ label, description }) => [label, description]));
  const bytes = Buffer.byteLength(text + entries.join(""));
  if (bytes > MAX_MESSAGE_BYTES) refuse(500, `a message of ${bytes} bytes`);
  message.picked.clear();
  return Object.assign(message, { content, embeds, components, buttons, selects, files, text, loading: false });
}

export function deleteMessage(channel: Channel, message: Message): void {
  if (message.deleted) refuse(10008);
  message.deleted = true;
  if (channel.messages.includes(message)) channel.messages.splice(channel.messages.indexOf(message), 1);
}

function checkFiles(files: Upload[], embeds: Embed[], uploadLimit: number): void {
  if (files.length > 10) refuse(50035, "a message holds at most 10 files");
  for (const { name, bytes } of files) {
    if (bytes.length > uploadLimit) refuse(40005, `${name} has ${bytes.length} bytes, over ${uploadLimit}`);
  }
  for (const url of embeds.flatMap((embed) => [embed.image?.url, embed.thumbnail?.url])) {
    const named = url?.startsWith("attachment://");
    if (named && !files.some(({ name }) => url === `attachment://${name}`)) refuse(50035, `${url} names no file`);
  }
}

function pings(channel: Channel, { content, allowed_mentions: allowed }: MessageBody): string[] {
  const mayPingAll = channel.allows("MentionEveryone");
  const pinged = new Set<string>();
  for (const [, user, role, crowd] of (content ?? "").matchAll(/<@!?(\d+)>|<@&(\d+)>|@(everyone|here)/g)) {
    if (user && (allowed.parse?.includes("users") || allowed.users?.includes(user))) pinged.add(user);
    if (crowd && mayPingAll && allowed.parse?.includes("everyone")) pinged.add(crowd);
    if (role && (allowed.parse?.includes("roles") || allowed.roles?.includes(role))) {
      if (mayPingAll || channel.server.roles.some((it) => it.id === role && it.mentionable)) pinged.add(role);
    }
  }
  return [...pinged];
}

/** Starts serving a file, and describes it as Discord would. */
export function attachmentJson(world: World, id: string, { name, bytes }: Upload) {
  const path = `/attachments/${id}/${encodeURIComponent(name)}`;
  if (!world.lean) world.uploads.set(path, bytes);
  const url = world.origin + path;
  return { id, filename: name, size: bytes.length, url, proxy_url: url };
}

export function messageJson(world: World, message: Pick<Message, "id" | "channelId" | "content"> & Partial<Message>) {
  return {
    id: message.id,
    channel_id: message.channelId,
    type: 0,
    author: BOT_USER,
    content: message.content,
    embeds: message.embeds ?? [],
    components: message.components ?? [],
    attachments: (message.files ?? []).map((file) => attachmentJson(world, file.id, file)),
    flags: message.ephemeral ? EPHEMERAL : 0,
    mentions: [],
    mention_roles: [],
  };
}
