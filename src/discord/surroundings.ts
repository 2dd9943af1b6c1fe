import {
  type APIInteraction,
  type APIInteractionDataResolved,
  ChannelType,
  type Guild,
  PermissionFlagsBits as Permission,
} from "discord.js";
import type { NameOf } from "../cards/layout/mentions.ts";

const THREADS = [ChannelType.PublicThread, ChannelType.PrivateThread, ChannelType.AnnouncementThread];

/** What Discord has told the bot about the place where an interaction happened. Nothing here costs a request. */
export interface Surroundings {
  repliesOnly: boolean;
  cannotPing(role: string): boolean;
  nameOf: NameOf;
}

/** `met` has the names of members lately seen, since a button press tells only who pressed it. */
export function surroundingsOf(
  interaction: APIInteraction,
  guild: Guild | undefined,
  met: Map<string, string>,
): Surroundings {
  const { data, member, channel } = interaction;
  const granted = BigInt(interaction.app_permissions ?? 0);
  const may = (wanted: bigint): boolean => (granted & wanted) === wanted || (granted & Permission.Administrator) !== 0n;
  const sending =
    channel && THREADS.includes(channel.type) ? Permission.SendMessagesInThreads : Permission.SendMessages;

  // No permission lets a bot into a private thread. Discord tells it of one only when it is added.
  const known = channel && guild?.channels.cache.get(channel.id);
  const shutOut = channel?.type === ChannelType.PrivateThread && !(known?.isThread() && known.joined);

  const resolved: APIInteractionDataResolved =
    (data && "resolved" in data && !("target_id" in data) && data.resolved) || {};
  const roleOf = (id: string): { name: string; mentionable: boolean } | undefined =>
    resolved.roles?.[id] ?? guild?.roles.cache.get(id);

  const keyOf = (id: string): string => `${interaction.guild_id} ${id}`;
  for (const user of [...Object.values(resolved.users ?? {}), ...(member ? [member.user] : [])]) {
    met.set(keyOf(user.id), user.global_name ?? user.username);
  }

  return {
    repliesOnly: shutOut || !may(Permission.ViewChannel | sending | Permission.EmbedLinks),
    cannotPing: (role) => roleOf(role)?.mentionable === false && !may(Permission.MentionEveryone),
    nameOf(kind, id) {
      if (kind === "role") return roleOf(id)?.name;
      if (kind === "channel") return resolved.channels?.[id]?.name ?? guild?.channels.cache.get(id)?.name;
      return met.get(keyOf(id));
    },
  };
}
