import type { Command } from "./commands.ts";
import { BOT_ID, BOT_USER, serverSnowflake, snowflake } from "./ids.ts";
import { createMember, type Member, type MemberOptions, memberJson } from "./members.ts";
import type { Message } from "./messages.ts";
import { bitfield, ORDINARY, type Permission } from "./permissions.ts";
import type { World } from "./world.ts";

export interface Role {
  kind: "role";
  id: string;
  name: string;
  mentionable: boolean;
  permissions: Permission[];
}

export interface Thread {
  private: boolean;
  /** Whether the bot is in it. No permission lets it into a private one. */
  joined: boolean;
  archived: boolean;
  /** Only a member with Manage Threads can open it again. */
  locked: boolean;
}

export interface Channel {
  kind: "channel";
  id: string;
  name: string;
  server: Server;
  thread?: Thread;
  /** The public messages, oldest first. */
  messages: Message[];
  /** What anyone could read by tapping "used /command" above a public reply, even one that is gone since. */
  exposed: string[];
  /** Messages by the nonce they were posted with. */
  nonces: Map<string, Message>;
  /** What the bot may not do here. */
  denied: Permission[];
  allows(permission: Permission): boolean;
  /** Replaces what the bot is denied here, so `deny()` gives everything back. */
  deny(...permissions: Permission[]): void;
  delete(): void;
}

export interface Server {
  id: string;
  name: string;
  /** The first channel, where members type unless they are told otherwise. */
  readonly channel: Channel;
  channels: Channel[];
  /** The first is `@everyone`, which has the server's id. */
  roles: Role[];
  members: Member[];
  commands: Command[];
  /** How many times the bot has overwritten its commands here. */
  registrations: number;
  member(options?: MemberOptions): Member;
  addRole(name?: string, options?: { mentionable?: boolean }): Role;
  addChannel(name?: string): Channel;
  addThread(options?: Partial<Thread>): Channel;
}

export function createServer(world: World): Server {
  const id = serverSnowflake();
  const server: Server = {
    id,
    name: `Server ${world.servers.length + 1}`,
    get channel() {
      return general;
    },
    channels: [],
    roles: [{ kind: "role", id, name: "@everyone", mentionable: false, permissions: ORDINARY }],
    members: [],
    commands: [],
    registrations: 0,
    member(options = {}) {
      const member = createMember(world, server, options);
      server.members.push(member);
      return member;
    },
    addRole(name = `Role ${server.roles.length}`, { mentionable = true } = {}) {
      const role: Role = { kind: "role", id: snowflake(), name, mentionable, permissions: [] };
      server.roles.push(role);
      world.dispatch(id, "GUILD_ROLE_CREATE", { guild_id: id, role: roleJson(role) });
      return role;
    },
    addChannel(name = `channel-${server.channels.length}`) {
      const channel = createChannel(world, server, name);
      world.dispatch(id, "CHANNEL_CREATE", channelJson(channel));
      return channel;
    },
    addThread(options) {
      const channel = createChannel(world, server, `thread-${server.channels.length}`);
      channel.thread = { private: false, joined: false, archived: false, locked: false, ...options };
      const member = channel.thread.joined ? { id: channel.id, user_id: BOT_ID, flags: 0 } : undefined;
      if (botSees(channel)) world.dispatch(id, "THREAD_CREATE", { ...channelJson(channel), member });
      return channel;
    },
  };
  const general = createChannel(world, server, "general");
  world.servers.push(server);
  world.dispatch(id, "GUILD_CREATE", serverJson(server));
  return server;
}

function createChannel(world: World, server: Server, name: string): Channel {
  const channel: Channel = {
    kind: "channel",
    id: snowflake(),
    name,
    server,
    messages: [],
    exposed: [],
    nonces: new Map(),
    denied: [],
    allows: (permission) => ORDINARY.includes(permission) && !channel.denied.includes(permission),
    deny(...permissions) {
      channel.denied = permissions;
      world.dispatch(server.id, "CHANNEL_UPDATE", channelJson(channel));
    },
    delete() {
      server.channels = server.channels.filter((other) => other !== channel);
      for (const message of channel.messages.splice(0)) message.deleted = true;
      world.dispatch(server.id, "CHANNEL_DELETE", channelJson(channel));
    },
  };
  server.channels.push(channel);
  return channel;
}

export function botSees({ thread, allows }: Channel): boolean {
  return allows("ViewChannel") && (!thread?.private || thread.joined);
}

export function shardOf(serverId: string, shardCount: number): number {
  return Number((BigInt(serverId) >> 22n) % BigInt(shardCount));
}

export const BOT_MEMBER = { user: BOT_USER, roles: [], joined_at: "2026-01-01T00:00:00.000Z", flags: 0 };

export function roleJson({ id, name, mentionable, permissions }: Role) {
  const everyone = name === "@everyone";
  return { id, name, mentionable, permissions: bitfield(permissions), position: everyone ? 0 : 1 };
}

export function channelJson({ id, name, server, denied, thread }: Channel) {
  if (thread) {
    const { archived, locked } = thread;
    const inside = { guild_id: server.id, parent_id: server.channel.id };
    return { id, name, type: thread.private ? 12 : 11, ...inside, thread_metadata: { archived, locked } };
  }
  const overwrites = denied.length > 0 ? [{ id: BOT_ID, type: 1, allow: "0", deny: bitfield(denied) }] : [];
  return { id, name, type: 0, guild_id: server.id, position: 0, permission_overwrites: overwrites };
}

export function serverJson({ id, name, roles, channels, members }: Server) {
  return {
    id,
    name,
    owner_id: "1000000000000000002",
    unavailable: false,
    joined_at: BOT_MEMBER.joined_at,
    member_count: members.length + 1,
    features: [],
    emojis: [],
    roles: roles.map(roleJson),
    channels: channels.filter(({ thread }) => !thread).map(channelJson),
    members: [BOT_MEMBER],
  };
}

export function findMemberJson(server: Server, id: string | undefined): object | undefined {
  const member = server.members.find((it) => it.id === id);
  return id === BOT_ID ? BOT_MEMBER : member && memberJson(member);
}
