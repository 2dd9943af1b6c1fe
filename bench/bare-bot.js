import { Client, Events, GatewayIntentBits } from "discord.js";

// The yardstick: discord.js answering the same command with a fixed embed, and storing nothing.
const text = (name) => ({ type: 3, name, description: name, required: true });
const roll = { type: 1, name: "roll", description: "roll", options: [text("attacker"), text("defender")] };
const battle = {
  name: "battle",
  description: "battle",
  options: [{ type: 2, name: "kalranian", description: "kalranian", options: [roll] }],
};

const api = process.env.DISCORD_API_URL;
if (!api) throw new Error("The bare bot runs only against the stand-in");
const client = new Client({ intents: [GatewayIntentBits.Guilds], rest: { api } });
client.once(Events.ClientReady, async ({ guilds, rest, application }) => {
  for (const server of guilds.cache.keys())
    await rest.put(`/applications/${application.id}/guilds/${server}/commands`, { body: [battle] });
  console.log("Ready");
});
client.on(Events.InteractionCreate, async (interaction) => {
  if (!interaction.isChatInputCommand()) return;
  await interaction.reply({
    embeds: [{ title: "Battle #1", description: "The attacker wins" }],
    allowedMentions: { parse: [] },
  });
});
await client.login(process.env.DISCORD_TOKEN);
