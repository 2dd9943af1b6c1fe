import { once } from "node:events";
import { Client, type ClientOptions, Events, GatewayIntentBits, type Interaction, Routes } from "discord.js";
import type { Discord } from "./index.ts";

const text = { type: 3, name: "text", description: "Text", autocomplete: true };

const COMMANDS = [
  { name: "say", description: "Say", options: [text] },
  { name: "Read", type: 3 },
  { name: "secret", description: "Managers only", default_member_permissions: "32" },
  {
    name: "war",
    description: "War",
    options: [
      {
        type: 2,
        name: "land",
        description: "Land",
        options: [
          {
            type: 1,
            name: "attack",
            description: "Attack",
            options: [
              { type: 4, name: "troops", description: "Troops", required: true, min_value: 1 },
              { type: 3, name: "sky", description: "Sky", choices: [{ name: "Rain", value: "rain" }] },
              { type: 5, name: "hidden", description: "Hidden" },
              { type: 6, name: "owner", description: "Owner" },
              { type: 7, name: "channel", description: "Channel" },
              { type: 8, name: "role", description: "Role" },
              { type: 11, name: "file", description: "File" },
            ],
          },
        ],
      },
    ],
  },
];

/** A small real discord.js bot, with which the stand-in itself is tested. */
export async function connect(discord: Discord, options: Partial<ClientOptions> = {}) {
  const client = new Client({
    intents: [GatewayIntentBits.Guilds],
    shards: "auto",
    allowedMentions: { parse: [] },
    ...options,
    rest: { api: discord.apiUrl },
  });
  discord.onClose(() => client.destroy());
  await Promise.all([once(client, Events.ClientReady), client.login(discord.token)]);
  const register = (serverId: string, body: unknown) =>
    client.rest.put(Routes.applicationGuildCommands(discord.applicationId, serverId), { body });
  for (const id of client.guilds.cache.keys()) await register(id, COMMANDS);

  /** Does something as a member, and gives both ends of it. */
  async function receive<T>(act: () => T) {
    const arriving = new Promise<Interaction>((resolve) => client.once(Events.InteractionCreate, resolve));
    const sent = act();
    return { sent, interaction: await arriving };
  }
  return { client, register, receive };
}
