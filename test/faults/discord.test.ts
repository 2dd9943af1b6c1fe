import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { spawnUmpire, startBot } from "../support/bot.ts";
import { type Discord, startDiscord } from "../support/discord/index.ts";
import {
  codeOn,
  discordForTest,
  eventually,
  FORCES,
  joinServer,
  lock,
  openScene,
  RESULT,
  type Scene,
} from "./scene.ts";

const CALLBACK = "/callback";
const POST = "POST /channels/";

let scene: Scene;
let discord: Discord;
beforeAll(async () => {
  discord = await startDiscord();
  scene = await openScene(discord);
});
afterAll(() => discord.close());

/** Keeps the database locked until the bot has deferred. */
async function slowly(send) {
  const release = await lock(scene.bot.database);
  const deferral = discord.hold(CALLBACK, { applied: true });
  const sent = send();
  await deferral.struck();
  deferral.release();
  await release();
  return { sent };
}

describe("when Discord fails a reply", () => {
  test.each([
    ["429", 429, {}],
    ["one 500", 500, {}],
    ["a 500 after taking it", 500, { applied: true }],
    ["500 to every try", 500, { times: 4 }],
    ["500 to every try, after taking the first", 500, { times: 4, applied: true }],
    ["10062", 10062, {}],
    ["40060 after taking it", 40060, { applied: true }],
    ["40060 with nothing shown", 40060, {}],
  ])("with %s, the battle is rolled once and posted once", async (_, error, options) => {
    const { battle, posted, codes, shown } = await joinServer(scene);
    const fault = discord.fail(CALLBACK, error, options);
    battle();
    await fault.struck();
    await shown();
    expect(posted).toHaveLength(1);
    expect(posted.map(codeOn)).toEqual(await codes());
  });

  test("and the channel refuses it too, it is pending until /log show posts it", async () => {
    const { battle, mod, posted, codes, pending, shown } = await joinServer(scene);
    discord.fail(CALLBACK, 10062);
    const refusal = discord.fail(POST, 50013);
    const told = battle();
    await refusal.struck();
    expect((await told).message).toMatchObject({ ephemeral: true, text: expect.stringContaining("/log pending") });
    expect(posted).toEqual([]);
    expect((await pending()).buttons.map(({ label }) => label)).toEqual(["#1"]);

    await mod.command("log show", { code: "1" });
    expect(posted.map(codeOn)).toEqual(await codes());
    await shown();
  });

  test("a hidden battle's stub goes to the channel, and its result does not", async () => {
    const { battle, mod, posted, shown } = await joinServer(scene);
    const fault = discord.fail(CALLBACK, 10062);
    battle({ hidden: true });
    await fault.struck();
    await shown();
    expect((await mod.command("log show", { code: "1" })).message.text).toMatch(RESULT);
    expect(posted.map(({ text }) => RESULT.test(text))).toEqual([false]);
  });

  test("a hidden result is held back for as long as the channel has not had its stub", async () => {
    const { battle, mod, server, posted } = await joinServer(scene);
    discord.fail(POST, 200000);
    const { message } = await battle({ hidden: true });
    expect(message).toMatchObject({ ephemeral: true, text: expect.stringContaining("/log pending") });
    expect([posted, server.channel.exposed]).toEqual([[], []]);

    const seen = await mod.command("log show", { code: "1" });
    expect(await seen.followUp()).toMatchObject({ ephemeral: true, text: expect.stringMatching(RESULT) });
    expect(posted.map(({ text }) => RESULT.test(text))).toEqual([false]);
  });

  test("a hidden result that was held back is one press away, and shows nobody its options", async () => {
    const { battle, mod, server, posted } = await joinServer(scene);
    discord.fail(POST, 200000);
    const seen = await mod.press((await battle({ hidden: true })).message, "Show #1");
    expect(await seen.followUp()).toMatchObject({ ephemeral: true, text: expect.stringMatching(RESULT) });
    expect([posted.map(({ text }) => RESULT.test(text)), server.channel.exposed]).toEqual([[false], []]);
  });

  test.each([
    ["an answer", (mod) => mod.command("help")],
    ["a form", (mod) => mod.command("rulebook add")],
  ])("%s that is refused gives way to a sentence", async (_, send) => {
    const { mod } = await joinServer(scene);
    discord.fail(CALLBACK, 200000);
    expect((await send(mod)).message).toMatchObject({ ephemeral: true, text: expect.stringContaining("AutoMod") });
  });

  test("a card that went to the channel instead leaves nothing thinking", async () => {
    const { battle, posted } = await joinServer(scene);
    discord.fail("PATCH /webhooks/", 50035);
    const { sent } = await slowly(battle);
    expect((await sent).message).toMatchObject({ ephemeral: true, text: expect.stringContaining("in the channel") });
    await eventually(() => posted.map(({ text }) => RESULT.test(text))).toEqual([true]);
  });

  test("an export stops at the part that is refused, and says that it is incomplete", async () => {
    const { battle, mod } = await joinServer(scene);
    for (let count = 0; count < 12; count++) await battle();
    discord.fail("POST /webhooks/", 40005);
    const seen = await mod.command("log export", {}, { uploadLimit: 1500 });
    expect(seen.message.text).toMatch(/Part 1 of ([3-9]|\d\d)/);
    expect((await seen.followUp()).text).toMatch(/Part 2 of.*incomplete/s);
    await battle();
    expect(seen.followUps).toHaveLength(1);
  });

  test("a log channel that refuses its copy costs only the copy", async () => {
    const { battle, server, mod, posted, codes } = await joinServer(scene);
    const channel = server.addChannel();
    await mod.command("setup channel", { channel });
    channel.deny("SendMessages");
    const seen = await battle();
    expect(await seen.followUp()).toMatchObject({ ephemeral: true, text: expect.stringContaining("Send Messages") });
    expect([codeOn(posted.at(-1))]).toEqual(await codes());
  });
});

test("a command sent while the gateway is down is answered once after it resumes", async () => {
  const { battle, posted, codes } = await joinServer(scene);
  const back = discord.gateway.drop();
  battle();
  await back;
  await discord.until(() => posted.length > 0);
  await battle();
  expect(posted.map(codeOn)).toEqual(await codes());
  expect(discord.gateway.resumes).toBe(1);
});

test("a gateway that cannot be reached is in the log, once, and so is its return", async () => {
  const blocked = await discordForTest();
  blocked.network.blocksGateway = true;
  const bot = await spawnUmpire(blocked, ["start"]);
  await bot.logged("Cannot reach Discord's gateway");
  blocked.network.blocksGateway = false;
  await bot.logged("Reached Discord's gateway");
  expect(bot.output.match(/Cannot reach/g)).toHaveLength(1);
});

describe("registering commands", () => {
  test("is tried again after a refusal, since inviting the bot again sends it no event", async () => {
    discord.fail("PUT /applications/", 50001);
    const { server } = await joinServer(scene);
    expect(server.registrations).toBe(1);
    expect(scene.bot.output).toMatch(/Could not register commands.*invite link/);
  });

  test("in one server does not wait for another", async () => {
    const slow = discord.hold("PUT /applications/");
    const waiting = discord.addServer();
    await slow.struck();
    const other = discord.addServer();
    await expect.poll(() => other.commands, { timeout: 10_000 }).not.toEqual([]);
    expect(waiting.commands).toEqual([]);
    slow.release();
  });

  test("is done again if Discord has lost them while the bot was off", async () => {
    const own = await discordForTest();
    const first = await startBot(own);
    await first.logged("Registered commands");
    await first.stop();
    own.servers[0].commands = [];
    await startBot(own, { env: { DATABASE_URL: first.database } });
    expect(own.servers[0].registrations).toBe(2);
  });
});

describe("a select can be used again for the same entry", () => {
  /** A select whose first entry is made to press this button. */
  async function selectFor(button) {
    const { mod } = await joinServer(scene);
    const { message } = await mod.command("attack");
    const [first] = message.selects[0].options;
    first.value = button;
    return { mod, message, entry: first.label };
  }

  test("after its form was dismissed", async () => {
    const { mod, message, entry } = await selectFor("rulebook:edit");
    const { modal } = await mod.choose(message, entry);
    await discord.until(() => message.picked.size === 0);
    expect((await mod.choose(message, entry)).modal.title).toBe(modal.title);
  });

  test("after an answer that was a message of its own", async () => {
    const { mod, message, entry } = await selectFor("gone:1");
    const { text } = message;
    const refusal = (await mod.choose(message, entry)).message;
    await discord.until(() => message.picked.size === 0);
    expect([refusal.ephemeral, refusal.id === message.id, message.text]).toEqual([true, false, text]);
  });
});

describe("in a thread", () => {
  test("that is private and lacks the bot, a hidden roll asks first and then gives its result", async () => {
    const { mod, server, codes } = await joinServer(scene);
    const channel = server.addThread({ private: true });
    const { message } = await mod.command("battle kalranian roll", { ...FORCES, hidden: true }, { channel });
    expect(await codes()).toEqual([]);
    const seen = await mod.press(message, "Roll anyway");
    expect((await seen.followUp()).text).toMatch(RESULT);
  });

  test("that the bot was added to, a hidden roll asks nothing", async () => {
    const { mod, server } = await joinServer(scene);
    const channel = server.addThread({ private: true, joined: true });
    const { message } = await mod.command("battle kalranian roll", { ...FORCES, hidden: true }, { channel });
    expect([RESULT.test(message.text), channel.messages.length, channel.exposed]).toEqual([true, 1, []]);
  });

  async function voidFrom(thread) {
    const { mod, server, shown } = await joinServer(scene);
    const channel = server.addThread();
    const { message: card } = await mod.command("battle kalranian roll", FORCES, { channel });
    await shown();
    Object.assign(channel.thread, thread);
    return { card, channel, seen: await mod.command("log void", { code: "1", reason: "Wrong war" }) };
  }

  test("that is archived, a void still marks the card", async () => {
    const { card } = await voidFrom({ archived: true });
    await eventually(() => card.text).toMatch(/void/i);
  });

  test("that is locked, the moderator is told that the card stands unmarked", async () => {
    const { channel, seen } = await voidFrom({ archived: true, locked: true });
    expect(await seen.followUp()).toMatchObject({ ephemeral: true, text: expect.stringContaining(`<#${channel.id}>`) });
  });
});

describe("a slow command", () => {
  test("defers in public when its answer will be public", async () => {
    const { battle, posted, codes } = await joinServer(scene);
    const { sent } = await slowly(battle);
    expect(await sent).toMatchObject({ callback: 5, message: { ephemeral: false } });
    expect(posted.map(codeOn)).toEqual(await codes());
  });

  test("defers in private when its answer will be private", async () => {
    const { mod, posted } = await joinServer(scene);
    const { sent } = await slowly(() => mod.messageMenu("Request battle", "Attacker: Tarn 5k\nDefender: Vey 4k"));
    expect(await sent).toMatchObject({ callback: 5, message: { ephemeral: true } });
    expect(posted).toEqual([]);
  });

  test("refuses in private after deferring in public, and leaves nothing in the channel", async () => {
    const { server, posted } = await joinServer(scene);
    // This refusal offers a button, and so has to wait for the database.
    const { sent } = await slowly(() => server.member().command("battle kalranian roll", FORCES));
    expect(await (await sent).followUp()).toMatchObject({
      ephemeral: true,
      text: expect.stringContaining("Only moderators"),
    });
    await eventually(() => posted.filter(({ deleted }) => !deleted)).toEqual([]);
  });

  test("defers in private while a hidden battle's stub is on its way", async () => {
    const { battle, server } = await joinServer(scene);
    const [post, deferral] = [discord.hold(POST), discord.hold(CALLBACK, { applied: true })];
    const sent = battle({ hidden: true });
    await deferral.struck();
    for (const held of [deferral, post]) held.release();
    expect(await sent).toMatchObject({
      callback: 5,
      message: { ephemeral: true, text: expect.stringMatching(RESULT) },
    });
    expect(server.channel.exposed).toEqual([]);
  });

  test("that is hidden shows its stub to all, and its result and options to the roller alone", async () => {
    const { battle, server, posted } = await joinServer(scene);
    const { sent } = await slowly(() => battle({ hidden: true }));
    expect((await sent).message).toMatchObject({ ephemeral: true, text: expect.stringMatching(RESULT) });
    expect(server.channel.exposed).toEqual([]);
    expect(posted.map(({ text }) => RESULT.test(text))).toEqual([false]);
  });
});

test("no log line holds a token or a pending secret", async () => {
  const { battle } = await joinServer(scene);
  discord.fail(CALLBACK, 10062);
  discord.fail(POST, 500, { times: 4 });
  await battle();
  const { output } = scene.bot;
  expect(output).toContain("Discord did not take a channel post");
  const secrets = await scene.store.db.selectFrom("servers").select("secret").execute();
  for (const secret of [discord.token, "interaction-", ...secrets.map((row) => row.secret)]) {
    expect(output).not.toContain(secret);
  }
});
