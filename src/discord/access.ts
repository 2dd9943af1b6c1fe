import { PermissionFlagsBits as Permission, PermissionsBitField } from "discord.js";
import { Refusal } from "../engine/refusal.ts";

/** All that the bot asks for. Replies need none of it; the log channel, a hidden roll's stub and a dropped reply do. */
export const NEEDED: Readonly<PermissionsBitField> = new PermissionsBitField([
  Permission.ViewChannel,
  Permission.SendMessages,
  Permission.SendMessagesInThreads,
  Permission.EmbedLinks,
  Permission.AttachFiles,
]).freeze();

export function inviteLink(application: string): string {
  return `https://discord.com/oauth2/authorize?client_id=${application}&scope=bot+applications.commands&permissions=${NEEDED.bitfield}`;
}

export const KEEP_PRIVATE = "under Installation set Install Link to None, and then under Bot turn off Public Bot";

const NEW_TOKEN =
  "At https://discord.com/developers/applications open your application, then Bot, then Reset Token, and put the token in .env as DISCORD_TOKEN=…";

export function noToken(): Refusal {
  return new Refusal(`DISCORD_TOKEN is not set. ${NEW_TOKEN}`);
}

export function badToken(): Refusal {
  return new Refusal(
    `Discord refused DISCORD_TOKEN. It must be the bot's token, not the client secret or public key. ${NEW_TOKEN}`,
  );
}
