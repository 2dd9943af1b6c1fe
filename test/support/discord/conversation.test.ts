import { once } from "node:events";
import { type Client, MessageFlags } from "discord.js";
import { afterEach, beforeEach, expect, test } from "vitest";
import { connect } from "./client.ts";
import { type Discord, type Member, type Server, startDiscord } from "./index.ts";

let discord: Discord;
let server: Server;
let ann: Member;
let client: Client;
let receive: Awaited<ReturnType<typeof connect>>["receive"];

beforeEach(async () => {
  discord = await startDiscord();
  [server] = discord.servers;
  ann = server.member();
  ({ client, receive } = await connect(discord));
});
afterEach(() => discord.close());

const say = () => receive(() => ann.command("say"));
const buttons = [{ type: 1, components: [{ type: 2, style: 1, label: "Fight on", custom_id: "on" }] }];
const file = (name) => ({ name, attachment: Buffer.from(name) });
const contents = (channel) => channel.messages.map((message) => message.content);

test("options of every type reach the bot, and a file can be downloaded", async () => {
  const role = server.addRole();
  const channel = server.addChannel();
  const upload = { name: "my table.csv", bytes: Buffer.from("a,b") };
  const values = { troops: 5, sky: "rain", hidden: false, owner: ann, role, channel, file: upload };
  const { interaction } = await receive(() => server.member({ manager: true }).command("war land attack", values));
  const { options } = interaction;
  expect([options.getSubcommandGroup(), options.getSubcommand()]).toEqual(["land", "attack"]);
  expect([options.getInteger("troops"), options.getBoolean("hidden")]).toEqual([5, false]);
  expect(options.getUser("owner").id).toBe(ann.id);
  expect(options.getRole("role").id).toBe(role.id);
  expect(options.getChannel("channel").id).toBe(channel.id);
  expect(await (await fetch(options.getAttachment("file").url)).text()).toBe("a,b");
  expect(interaction.memberPermissions.has("ManageGuild")).toBe(true);
});

test("only allowed mentions in the content ping, and an edit pings nobody", async () => {
  const bob = server.member();
  const { sent, interaction } = await say();
  const content = `${ann.mention} @everyone <@&${server.addRole().id}>`;
  const allowedMentions = { users: [ann.id, bob.id] };
  await interaction.reply({ content, embeds: [{ description: bob.mention }], allowedMentions, withResponse: true });
  await interaction.editReply({ content: bob.mention, allowedMentions });
  await interaction.followUp({ content: "@everyone", allowedMentions: { parse: ["everyone"] } });
  const seen = await sent;
  expect(seen.message.pinged).toEqual([ann.id]);
  expect((await seen.followUp()).pinged).toEqual(["everyone"]);
});

test("the first follow-up to a deferred reply edits it, and cannot make it private", async () => {
  const { sent, interaction } = await say();
  await interaction.deferReply();
  await interaction.followUp({ content: "first", flags: MessageFlags.Ephemeral });
  await interaction.followUp({ content: "second", flags: MessageFlags.Ephemeral });
  const seen = await sent;
  expect(seen.message).toMatchObject({ content: "first", ephemeral: false });
  expect(seen.followUps).toMatchObject([{ content: "second", ephemeral: true }]);
  expect(contents(server.channel)).toEqual(["first"]);
  await interaction.deleteReply();
  expect(server.channel.messages).toEqual([]);
});

test("an update replaces the fields and files it names and keeps the rest", async () => {
  const first = await say();
  await first.interaction.reply({ content: "a", embeds: [{ title: "T" }], components: buttons, files: [file("1")] });
  const { message } = await first.sent;
  expect(message.text).toBe("a\nT\nFight on");
  const stale = { ...message };
  const { sent, interaction } = await receive(() => ann.press(message, "Fight on"));
  await interaction.update({ content: "b", components: [], files: [file("2")] });
  expect((await sent).message).toBe(message);
  expect(message).toMatchObject({ text: "b\nT", files: [{ name: "2" }] });
  expect(() => ann.press(message, "on")).toThrow("no button");
  expect((await receive(() => ann.press(stale, "on"))).interaction.customId).toBe("on");
});

test("a menu command, a modal and suggestions make the round trip", async () => {
  const menu = await receive(() => ann.messageMenu("Read", "a notice"));
  const component = { type: 4, style: 2, custom_id: "text", value: menu.interaction.targetMessage.content };
  await menu.interaction.showModal({
    custom_id: "m",
    title: "M",
    components: [{ type: 18, label: "Text", component }],
  });
  const { modal } = await menu.sent;
  expect(modal.fields).toMatchObject([{ id: "text", value: "a notice" }]);
  const form = await receive(() => ann.submit(modal, { Text: "two\nlines" }));
  expect(form.interaction.fields.getTextInputValue("text")).toBe("two\nlines");

  const { sent, interaction } = await receive(() => ann.autocomplete("say", "text", { text: "Ke" }));
  await interaction.respond([{ name: "Kest", value: `${interaction.options.getFocused()}st` }]);
  expect((await sent).choices).toEqual([{ name: "Kest", value: "Kest" }]);
});

test("a repeated event cannot be answered again, but one under a new token can", async () => {
  const { sent, interaction } = await say();
  await interaction.reply("a");
  const repeated = await receive(sent.repeat);
  await expect(repeated.interaction.reply("b")).rejects.toMatchObject({ code: 40060 });
  const resent = await receive(sent.resend);
  await resent.interaction.reply("c");
  expect((await resent.sent).id).toBe(sent.id);
  expect(contents(server.channel)).toEqual(["a", "c"]);
});

test("a channel post needs its permissions and its channel", async () => {
  const post = () => client.rest.post(`/channels/${server.channel.id}/messages`, { body });
  const body = { embeds: [{ title: "T" }], allowed_mentions: {} };
  server.channel.deny("EmbedLinks");
  const { interaction } = await say();
  expect(interaction.appPermissions.missing(["SendMessages", "EmbedLinks"])).toEqual(["EmbedLinks"]);
  expect(interaction.channel.permissionsFor(client.user).has("EmbedLinks")).toBe(false);
  await expect(post()).rejects.toMatchObject({ code: 50013 });
  server.channel.deny("ViewChannel");
  await expect(post()).rejects.toMatchObject({ code: 50001 });
  server.channel.delete();
  await expect(post()).rejects.toMatchObject({ code: 10003 });
});

test("a post that is applied and then fails appears twice, unless its nonce is enforced", async () => {
  const channel = client.channels.cache.get(server.channel.id);
  discord.fail("POST /channels", 500, { applied: true });
  await channel.send("a");
  discord.fail("POST /channels", 500, { applied: true });
  await channel.send({ content: "b", nonce: "1", enforceNonce: true });
  discord.fail("POST /channels", 429);
  await channel.send("c");
  expect(contents(server.channel)).toEqual(["a", "a", "b", "c"]);
  expect(discord.refusals).toEqual([]);
});

test("a held request takes effect only when it is released", async () => {
  const held = discord.hold("/callback");
  const { sent, interaction } = await say();
  const replying = interaction.reply("a");
  await held.struck();
  expect(server.channel.messages).toEqual([]);
  held.release();
  await replying;
  expect((await sent).message.content).toBe("a");
});

test("a resumed session gets the events it missed, and a lost one identifies again", async () => {
  const { interaction } = await receive(() => {
    discord.gateway.drop();
    return ann.command("say", { text: "missed" });
  });
  expect(interaction.options.getString("text")).toBe("missed");
  expect(discord.gateway).toMatchObject({ identifies: 1, resumes: 1 });
  await Promise.all([discord.gateway.drop({ resumable: false }), once(client, "shardReady")]);
  expect(discord.gateway).toMatchObject({ identifies: 2, resumes: 1, connections: 1 });
});

test("each server goes to its own shard, even one that is joined later", async () => {
  const sharded = await startDiscord({ servers: 4, shards: 2 });
  const whole = await connect(sharded);
  const halves = await Promise.all([0, 1].map((id) => connect(sharded, { shards: [id], shardCount: 2 })));
  expect(halves.map((half) => half.client.guilds.cache.size)).toEqual([2, 2]);
  const joining = once(whole.client, "guildCreate");
  const added = sharded.addServer();
  expect((await joining)[0].id).toBe(added.id);
  expect(whole.client.guilds.cache.size).toBe(5);
  await sharded.close();
});

test("a lean stand-in shows the answer and keeps no messages", async () => {
  const lean = await startDiscord({ lean: true });
  const bot = await connect(lean);
  const { sent, interaction } = await bot.receive(() => lean.servers[0].member().command("say"));
  await interaction.reply("a");
  expect((await sent).message.content).toBe("a");
  expect(lean.servers[0].channel.messages).toEqual([]);
  await lean.close();
});
