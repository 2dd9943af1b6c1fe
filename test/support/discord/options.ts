import { COMMAND, type Command, isBranch, OPTION, type Option } from "./commands.ts";
import { snowflake } from "./ids.ts";
import { type Member, memberJson, permissionsOf } from "./members.ts";
import { attachmentJson, type Upload } from "./messages.ts";
import { type Channel, channelJson, type Role, roleJson } from "./servers.ts";
import type { World } from "./world.ts";

type Value = string | number | boolean | Member | Role | Channel | Upload;
export type Values = Record<string, Value | undefined>;
type Resolved = Record<"users" | "members" | "roles" | "channels" | "attachments", Record<string, object>>;

export function cannot(what: string): never {
  throw new Error(`Discord would not let a user send that: ${what}.`);
}

export function findCommand(member: Member, type: number, name: string | undefined): Command {
  const command = member.server.commands.find((it) => it.type === type && it.name === name);
  if (!command) cannot(`the bot has registered no command "${name}" in ${member.server.name}`);
  const needed = BigInt(command.default_member_permissions ?? 0);
  const hidden = command.default_member_permissions === "0" || (BigInt(permissionsOf(member)) & needed) !== needed;
  if (hidden) cannot(`"${name}" is hidden from ${member.name} by its default_member_permissions`);
  return command;
}

/** The `data` of a slash command or, with `focused`, of a request for suggestions, which may be incomplete. */
export function slashData(world: World, member: Member, path: string, values: Values, focused?: string): object {
  const [name, ...words] = path.split(" ");
  const command = findCommand(member, COMMAND.slash, name);
  const branches: Option[] = [];
  let declared = command.options ?? [];
  for (const word of words) {
    const branch = declared.find((it) => isBranch(it) && it.name === word) ?? cannot(`there is no /${path}`);
    branches.push(branch);
    declared = branch.options ?? [];
  }
  if (declared.some(isBranch)) cannot(`/${path} needs a subcommand`);
  const missing = declared.find((it) => it.required && values[it.name] === undefined);
  if (missing && focused === undefined) cannot(`/${path} requires ${missing.name}`);

  const resolved: Resolved = { users: {}, members: {}, roles: {}, channels: {}, attachments: {} };
  const typed = focused === undefined ? values : { ...values, [focused]: values[focused] ?? "" };
  const leaves = Object.entries(typed).flatMap(([key, value]): object[] => {
    if (value === undefined) return [];
    const option = declared.find((it) => it.name === key) ?? cannot(`/${path} has no option ${key}`);
    const { type } = option;
    if (key !== focused) return [{ type, name: key, value: encode(world, option, value, resolved) }];
    if (!option.autocomplete) cannot(`${key} has no autocomplete`);
    return [{ type, name: key, value: String(value), focused: true }];
  });
  const options = branches.reduceRight((inner, { type, name }) => [{ type, name, options: inner }], leaves);
  return { id: command.id, type: command.type, name, guild_id: member.server.id, options, resolved };
}

function encode(world: World, option: Option, value: Value, resolved: Resolved): string | number | boolean {
  if (typeof value === "object") return resolve(world, option, value, resolved);
  const { name, type, choices = [] } = option;
  const sent = typeof value === "string" ? value.trim() : value;
  if (choices.length > 0 && !choices.some((it) => it.value === sent)) cannot(`${name} offers no choice "${sent}"`);
  if (typeof sent === "string" && type === OPTION.string) {
    within(`the length of ${name}`, [...sent].length, option.min_length || 1, option.max_length ?? 6000);
    // Discord's box for an option has one line, and pasted line breaks arrive as spaces.
    return sent.replaceAll(/\r?\n/g, " ");
  }
  if (typeof sent === "number" && (type === OPTION.number || (type === OPTION.integer && Number.isInteger(sent)))) {
    within(name, sent, option.min_value ?? Number.MIN_SAFE_INTEGER, option.max_value ?? Number.MAX_SAFE_INTEGER);
    return sent;
  }
  return typeof sent === "boolean" && type === OPTION.boolean ? sent : wrongType(option);
}

function resolve(world: World, option: Option, value: Member | Role | Channel | Upload, resolved: Resolved): string {
  const { type } = option;
  if ("bytes" in value) {
    if (type !== OPTION.attachment) wrongType(option);
    const id = snowflake();
    // Even a benchmark must serve what members upload.
    resolved.attachments[id] = attachmentJson({ ...world, lean: false }, id, value);
    return id;
  }
  if (value.kind === "member" && (type === OPTION.user || type === OPTION.mentionable)) {
    const { user, ...member } = memberJson(value);
    resolved.users[value.id] = user;
    resolved.members[value.id] = member;
  } else if (value.kind === "role" && (type === OPTION.role || type === OPTION.mentionable)) {
    resolved.roles[value.id] = roleJson(value);
  } else if (value.kind === "channel" && type === OPTION.channel) {
    resolved.channels[value.id] = channelJson(value);
  } else {
    wrongType(option);
  }
  return value.id;
}

export function within(what: string, value: number, least: number, most: number): void {
  if (!(value >= least && value <= most)) cannot(`${what} must be from ${least} to ${most}, not ${value}`);
}

function wrongType({ name, type }: Option): never {
  return cannot(`${name} takes a value of type ${Object.entries(OPTION).find(([, it]) => it === type)?.[0]}`);
}
