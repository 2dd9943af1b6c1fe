const BITS = {
  ManageGuild: 5n,
  ViewChannel: 10n,
  SendMessages: 11n,
  EmbedLinks: 14n,
  AttachFiles: 15n,
  ReadMessageHistory: 16n,
  MentionEveryone: 17n,
  UseApplicationCommands: 31n,
  SendMessagesInThreads: 38n,
};

export type Permission = keyof typeof BITS;

/** What `@everyone` may do in a new server, and so the bot too. */
export const ORDINARY: Permission[] = [
  "ViewChannel",
  "SendMessages",
  "EmbedLinks",
  "AttachFiles",
  "ReadMessageHistory",
  "MentionEveryone",
  "UseApplicationCommands",
  "SendMessagesInThreads",
];

export function bitfield(permissions: Permission[]): string {
  return String(permissions.reduce((bits, permission) => bits | (1n << BITS[permission]), 0n));
}
