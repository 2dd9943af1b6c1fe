import { COMMAND } from "./commands.ts";
import { snowflake, userJson } from "./ids.ts";
import { type Act, type Entered, INTERACTION, interact, type Modal, type Sent } from "./interactions.ts";
import type { Select } from "./limits.ts";
import { attachmentJson, type Message, messageJson, UPLOAD_LIMIT, type Upload } from "./messages.ts";
import { cannot, findCommand, slashData, type Values, within } from "./options.ts";
import { bitfield, ORDINARY } from "./permissions.ts";
import { BOT_MEMBER, type Channel, type Server } from "./servers.ts";
import type { World } from "./world.ts";

export interface MemberOptions {
  name?: string;
  /** Has Manage Server. */
  manager?: boolean;
  roles?: string[];
  /** To be the same person as a member of another server. */
  id?: string;
}

interface Circumstances {
  channel?: Channel;
  /** The interaction's `attachment_size_limit`, in bytes. */
  uploadLimit?: number;
}

/** Each action throws at once if Discord's own app would not let a user take it. */
export interface Member extends Required<MemberOptions> {
  kind: "member";
  server: Server;
  mention: string;
  command(path: string, values?: Values, circumstances?: Circumstances): Sent;
  autocomplete(path: string, focused: string, values?: Values): Sent;
  /** Types, and taps the first suggestion. That puts its name in the box, which is what typing on will send. */
  pick(path: string, focused: string, values?: Values): Promise<string>;
  /** `button` is a label or a `custom_id`. */
  press(message: Message, button: string, circumstances?: Circumstances): Sent;
  /** Opens the select that has an option with this label, and picks it. */
  choose(message: Message, label: string): Sent;
  /** Fields go by label or `custom_id`. One that is left out keeps what the bot filled in. */
  submit(modal: Modal, fields?: Record<string, Entered>, circumstances?: Circumstances): Sent;
  /** Uses a message-menu command on a message with this text, written by this member unless `author` is given. */
  messageMenu(
    name: string,
    text: string,
    circumstances?: Circumstances & { author?: Member; forwarded?: boolean },
  ): Sent;
}

export function createMember(world: World, server: Server, options: MemberOptions): Member {
  const { id = snowflake(), name = `Member${server.members.length + 1}`, manager = false, roles = [] } = options;

  function act(type: Act["type"], data: object, circumstances: Circumstances = {}, source?: Message): Sent {
    const home = source ? server.channels.find((it) => it.id === source.channelId) : server.channel;
    const { channel = home, uploadLimit = UPLOAD_LIMIT } = circumstances;
    if (!channel || !server.channels.includes(channel)) cannot(`the channel is not in ${server.name}`);
    return interact(world, { id: snowflake(), type, data, member, channel, uploadLimit, source });
  }

  const member: Member = {
    kind: "member",
    id,
    name,
    manager,
    roles,
    server,
    mention: `<@${id}>`,
    command: (path, values = {}, circumstances) =>
      act(INTERACTION.command, slashData(world, member, path, values), circumstances),
    autocomplete: (path, focused, values = {}) =>
      act(INTERACTION.autocomplete, slashData(world, member, path, values, focused)),
    async pick(path, focused, values) {
      const [first] = (await member.autocomplete(path, focused, values)).choices;
      return first?.name ?? cannot(`nothing is suggested for ${focused}`);
    },

    press(message, button, circumstances) {
      const data = pressData(member, message, button);
      return act(INTERACTION.button, data, circumstances, world.messages.get(message.id) ?? message);
    },
    choose: (message, label) =>
      act(INTERACTION.button, choiceData(member, message, label), {}, world.messages.get(message.id) ?? message),
    submit(modal, fields = {}, circumstances) {
      if (modal.shownTo !== id) cannot(`the form "${modal.title}" was shown to someone else`);
      const data = submitData(world, modal, fields);
      return act(INTERACTION.submit, data, { channel: modal.channel, ...circumstances }, modal.source);
    },
    messageMenu(name, content, { author = member, forwarded, ...circumstances } = {}) {
      const { id, type } = findCommand(member, COMMAND.messageMenu, name);
      const channelId = (circumstances.channel ?? server.channel).id;
      const target = {
        ...messageJson(world, { id: snowflake(), channelId, content }),
        author: memberJson(author).user,
        ...(forwarded && { content: "", message_snapshots: [{ message: { type: 0, content, embeds: [] } }] }),
      };
      const resolved = { messages: { [target.id]: target } };
      return act(INTERACTION.command, { id, type, name, target_id: target.id, resolved }, circumstances);
    },
  };
  return member;
}

function requireSight(member: Member, message: Message): void {
  if (message.deleted) cannot("the message was deleted");
  if (message.ephemeral && message.onlyFor !== member.id) cannot(`${member.name} cannot see that private message`);
}

function choiceData(member: Member, message: Message, wanted: string): object {
  requireSight(member, message);
  const select = message.selects.find(({ options }) => options.some(({ label }) => label === wanted));
  if (!select) cannot(`no select offers "${wanted}"`);
  if (message.picked.get(member.id) === wanted) cannot(`"${wanted}" is still picked, so picking it sends nothing`);
  message.picked.set(member.id, wanted);
  return { component_type: 3, custom_id: select.custom_id, values: picked(select, [wanted]) };
}

/** Options go by label or value. */
function picked({ options, custom_id, required, min_values, max_values }: Select, wanted: string[]): string[] {
  if (required || wanted.length > 0)
    within(`the number picked in "${custom_id}"`, wanted.length, min_values, max_values);
  return wanted.map(
    (one) =>
      options.find(({ label, value }) => one === label || one === value)?.value ??
      cannot(`"${custom_id}" does not offer "${one}"`),
  );
}

function pressData(member: Member, message: Message, wanted: string): object {
  requireSight(member, message);
  const button = message.buttons.find(({ id, label }) => wanted === id || wanted === label);
  if (!button?.id) cannot(`no button "${wanted}" is among [${message.buttons.map((it) => it.label).join(", ")}]`);
  if (button.disabled) cannot(`the button "${wanted}" is disabled`);
  return { component_type: 2, custom_id: button.id };
}

function submitData(world: World, modal: Modal, typed: Record<string, Entered>): object {
  for (const key of Object.keys(typed)) {
    if (!modal.fields.some(({ id, label }) => key === id || key === label)) cannot(`the form has no field "${key}"`);
  }
  const attachments: Record<string, object> = {};
  const attach = (file: Upload): string => {
    const id = snowflake();
    attachments[id] = attachmentJson(world, id, file);
    return id;
  };
  const components = modal.fields.map((field, index) => {
    const entered = typed[field.id] ?? typed[field.label] ?? field.value;
    const component = {
      type: field.input.type,
      id: 2 * index + 2,
      custom_id: field.id,
      ...contentOf(field, entered, attach),
    };
    return { type: 18, id: 2 * index + 1, component };
  });
  return { custom_id: modal.id, components, resolved: { attachments } };
}

function contentOf(
  { label, input }: Modal["fields"][number],
  value: Entered,
  attach: (file: Upload) => string,
): object {
  if (input.type === 19 && typeof value === "object" && "bytes" in value) return { values: [attach(value)] };
  if (input.type === 19) return input.required ? cannot(`"${label}" needs a file`) : { values: [] };
  if (input.type === 3 && Array.isArray(value)) return { values: picked(input, value) };
  if (input.type === 23 && typeof value === "boolean") return { value };
  if (input.type !== 4 || typeof value !== "string") cannot(`"${label}" does not take ${JSON.stringify(value)}`);
  if (input.required || value)
    within(`the length of "${label}"`, [...value].length, Math.max(input.min_length, 1), input.max_length);
  return { value };
}

export function permissionsOf({ manager }: Member): string {
  return bitfield(manager ? [...ORDINARY, "ManageGuild"] : ORDINARY);
}

export function memberJson(member: Member) {
  const user = userJson(member.id, member.name);
  return { ...BOT_MEMBER, user, roles: member.roles, permissions: permissionsOf(member) };
}
