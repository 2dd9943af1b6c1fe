import { REST } from "discord.js";
import { afterAll, beforeAll, expect, test } from "vitest";
import { WebSocket } from "ws";
import { connect } from "./client.ts";
import { type Discord, type Member, type Server, startDiscord } from "./index.ts";
import { hasSpecification } from "./openapi.ts";

let discord: Discord;
let server: Server;
let ann: Member;
let bot: Awaited<ReturnType<typeof connect>>;

beforeAll(async () => {
  discord = await startDiscord();
  [server] = discord.servers;
  ann = server.member();
  bot = await connect(discord);
});
afterAll(() => discord.close());

const x = (length) => "x".repeat(length);
const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const button = (id, more) => ({ type: 2, style: 1, label: "Go", custom_id: String(id), ...more });
const row = (...components) => ({ type: 1, components });
const entry = (value) => ({ label: "Go", value: String(value) });
const select = (more) => ({ type: 3, custom_id: "menu", options: [entry(1)], ...more });
const field = { name: "a", value: "b" };
const quiet = { allowed_mentions: { parse: [] } };

function callback(sent, type, data, files?) {
  return bot.client.rest.post(`/interactions/${sent.id}/${sent.token}/callback`, { body: { type, data }, files });
}

async function expectRefusal(request, code, reason = "") {
  await expect(request).rejects.toMatchObject({ code });
  expect(discord.refusals.at(-1)).toMatchObject({ code, reason: expect.stringContaining(reason) });
}

test.each([
  ["content", 2000, (n) => ({ content: x(n) })],
  ["title", 256, (n) => ({ embeds: [{ title: x(n) }] })],
  ["description", 4096, (n) => ({ embeds: [{ description: x(n) }] })],
  ["footer", 2048, (n) => ({ embeds: [{ footer: { text: x(n) } }] })],
  ["fields", 25, (n) => ({ embeds: [{ fields: many(n, () => field) }] })],
  ["name", 256, (n) => ({ embeds: [{ fields: [{ ...field, name: x(n) }] }] })],
  ["value", 1024, (n) => ({ embeds: [{ fields: [{ ...field, value: x(n) }] }] })],
  ["embeds", 10, (n) => ({ embeds: many(n, () => ({ title: "a" })) })],
  ["total", 6000, (n) => ({ embeds: [{ description: x(4000) }, { description: x(n - 4000) }] })],
  ["components", 5, (n) => ({ components: many(n, (id) => row(button(id))) })],
  ["0.components", 5, (n) => ({ components: [row(...many(n, button))] })],
  ["label", 80, (n) => ({ components: [row(button(1, { label: x(n) }))] })],
  ["custom_id", 100, (n) => ({ components: [row(button(x(n)))] })],
  ["options", 25, (n) => ({ components: [row(select({ options: many(n, entry) }))] })],
  ["options.0.value", 100, (n) => ({ components: [row(select({ options: [entry(x(n))] }))] })],
  ["placeholder", 150, (n) => ({ components: [row(select({ placeholder: x(n) }))] })],
  ["max_values", 1, (n) => ({ components: [row(select({ max_values: n }))] })],
])("a message's %s may reach %i and no more", async (part, most, make) => {
  const sent = ann.command("say");
  await expectRefusal(callback(sent, 4, { ...quiet, ...make(most + 1) }), 50035, part);
  await callback(sent, 4, { ...quiet, ...make(most) });
  expect((await sent).callback).toBe(4);
});

test.each([
  ["nothing in it", 50006, quiet],
  ["a button beside a select", 50035, { ...quiet, components: [row(select({}), button(1))] }],
  ["a value twice in a select", 50035, { ...quiet, components: [row(select({ options: [entry(1), entry(1)] }))] }],
  ["no allowed_mentions", 50035, { content: "a" }],
  ["a blank field", 50035, { ...quiet, embeds: [{ fields: [{ name: "a", value: " " }] }] }],
  ["a repeated custom_id", 50035, { ...quiet, components: [row(button(1)), row(button(1))] }],
  ["a picture that is not attached", 50035, { ...quiet, embeds: [{ image: { url: "attachment://a.png" } }] }],
])("a message with %s is refused", async (_, code, data) => {
  await expectRefusal(callback(ann.command("say"), 4, data), code);
});

test.skipIf(!hasSpecification)("what only the published specification forbids is refused too", async () => {
  await expectRefusal(callback(ann.command("say"), 4, { ...quiet, content: "a", tts: "yes" }), 50035, "openapi");
});

test("a file may be as large as its interaction allows and no larger", async () => {
  const sent = ann.command("say", {}, { uploadLimit: 10 });
  await expectRefusal(callback(sent, 4, quiet, [{ name: "a.txt", data: Buffer.alloc(11) }]), 40005);
  await callback(sent, 4, quiet, [{ name: "a.txt", data: Buffer.alloc(10) }]);
  expect((await sent).message.files[0].bytes).toHaveLength(10);
});

const label = (id, more?) => ({ type: 18, label: "A", component: { type: 4, style: 1, custom_id: `${id}`, ...more } });

test.each([
  ["a long title", { title: x(46) }],
  ["no fields", { components: [] }],
  ["six fields", { components: many(6, label) }],
  ["a repeated custom_id", { components: [label(1), label(1)] }],
  ["a value longer than its field", { components: [label(1, { value: "abc", max_length: 2 })] }],
])("a modal with %s is refused", async (_, fault) => {
  const modal = { custom_id: "m", title: "M", components: [label(1)], ...fault };
  await expectRefusal(callback(ann.command("say"), 9, modal), 50035);
});

test.each([
  ["26 suggestions", many(26, () => field)],
  ["a long suggestion", [{ name: "a", value: x(101) }]],
])("autocomplete with %s is refused", async (_, choices) => {
  await expectRefusal(callback(ann.autocomplete("say", "text"), 8, { choices }), 50035);
});

test("a callback must suit its interaction", async () => {
  await expectRefusal(callback(ann.command("say"), 7, { ...quiet, content: "a" }), 50035, "type 7");
  await expectRefusal(callback(ann.command("say"), 8, { choices: [] }), 50035, "type 8");
  await expectRefusal(callback(ann.autocomplete("say", "text"), 5), 50035, "type 5");
});

test("an interaction is answered once, and has no webhook before that", async () => {
  const sent = ann.command("say");
  const body = { ...quiet, content: "a" };
  await expectRefusal(bot.client.rest.post(`/webhooks/${discord.applicationId}/${sent.token}`, { body }), 10015);
  await callback(sent, 4, body);
  await expectRefusal(callback(sent, 4, body), 40060);
});

test("an answer after the deadline finds the interaction gone", async () => {
  const hasty = await startDiscord({ deadline: 1 });
  const { receive } = await connect(hasty);
  const { sent, interaction } = await receive(() => hasty.servers[0].member().command("say"));
  await expect(sent).rejects.toThrow("did not respond");
  await expect(interaction.reply("late")).rejects.toMatchObject({ code: 10062 });
  await hasty.close();
});

test("a wrong token is turned away by the API and by the gateway", async () => {
  await expect(new REST({ api: discord.apiUrl }).setToken("wrong").get("/users/@me")).rejects.toMatchObject({
    status: 401,
  });
  const socket = new WebSocket(discord.apiUrl.replace("http", "ws"));
  socket.on("open", () => socket.send(JSON.stringify({ op: 2, d: { token: "wrong", intents: 1 } })));
  expect(await new Promise((resolve) => socket.on("close", resolve))).toBe(4004);
});

const option = (name, more?) => ({ type: 3, name, description: "d", ...more });
const wordy = (index) => option(`o${index}`, { choices: many(2, (n) => ({ name: x(100), value: x(99) + n })) });

test.each([
  ["lowercase", { name: "Say" }],
  ["needs a description", { description: "" }],
  ["options", { options: many(26, (index) => option(`o${index}`)) }],
  ["unique", { options: [option("a"), option("a")] }],
  ["required options come first", { options: [option("a"), option("b", { required: true })] }],
  ["autocomplete cannot go with choices", { options: [option("a", { autocomplete: true, choices: [field] })] }],
  ["subcommands cannot stand beside options", { options: [option("a", { type: 1 }), option("b")] }],
  ["a subcommand holds only options", { options: [option("a", { type: 1, options: [option("b", { type: 1 })] })] }],
  ["8000", { options: many(20, wordy) }],
])("a command that breaks a rule is refused, and the old ones stay: %s", async (reason, fault) => {
  const before = server.commands;
  await expectRefusal(bot.register(server.id, [{ name: "say", description: "d", ...fault }]), 50035, reason);
  expect(server.commands).toBe(before);
});

test.each([
  ["no command", "shout", {}],
  ["hidden from", "secret", {}],
  ["needs a subcommand", "war land", {}],
  ["requires troops", "war land attack", {}],
  ["type integer", "war land attack", { troops: "5" }],
  ["from 1 to", "war land attack", { troops: 0 }],
  ["offers no choice", "war land attack", { troops: 1, sky: "sun" }],
  ["has no option", "war land attack", { troops: 1, ships: 2 }],
])("a member cannot send what Discord's app would stop: %s", (reason, path, values) => {
  expect(() => ann.command(path, values)).toThrow(reason);
});
