import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { type Discord, startDiscord } from "../support/discord/index.ts";
import { codeOn, eventually, joinServer, lock, openScene, RESULT, type Scene } from "./scene.ts";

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
    const { mod, posted } = await joinServer(scene);
    const { sent } = await slowly(() => mod.command("log void", { code: "7", reason: "No such battle" }));
    expect(await (await sent).followUp()).toMatchObject({ ephemeral: true, text: expect.stringContaining("7") });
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
