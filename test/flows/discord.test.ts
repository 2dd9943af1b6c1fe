import { describe, expect } from "vitest";
import { expectPrivate, expectPublic, KALRANIAN, openStage, SIDES, test, words } from "./stage.ts";

const stage = openStage();
const REQUEST = "request kalranian roll";
const FLAG = "<:nor_flag:123456789012345678>";

test("a first battle has both nations picked from the list, and their counts typed after", async () => {
  const { mod } = await stage.scene();
  await mod.run("nation add", { name: "Norvane", troops: "400k" });
  const engage = "battle 1965 engage";
  const attacker = `${await mod.pick(KALRANIAN, "attacker", { attacker: "nor" })} 50k`;
  expectPublic(await mod.run(KALRANIAN, { attacker, defender: "Eskar 40k" }), "Norvane", "50,000", "Proof");

  const france = `${await mod.pick(engage, "attacker", { attacker: "fran" })} 30,000`;
  const canada = `${await mod.pick(engage, "defender", { attacker: france, defender: "cana" })} 8k`;
  const card = await mod.run(engage, { attacker: france, defender: canada });
  expectPublic(card, "France wins", "30,000", "8,000", "Proof");
});

describe("a moderator role that nobody may mention", () => {
  const REMEDY = "Allow anyone to @mention this role";

  test("is reported when it is set up, and on each request that could not ping it", async () => {
    const { server, mod, ann, pings } = await stage.scene();
    server.channel.deny("MentionEveryone");
    const role = server.addRole("Mods", { mentionable: false });
    expectPublic(await mod.run("setup role", { role }), REMEDY);
    expectPublic(await ann.run(REQUEST, SIDES), `<@&${role.id}>`, REMEDY);
    expect(pings()).toEqual([]);
  });

  test("is no trouble where the bot may mention every role", async () => {
    const { server, mod, ann, pinged } = await stage.scene();
    const role = server.addRole("Mods", { mentionable: false });
    expect(words(await mod.run("setup role", { role }))).not.toContain(REMEDY);
    expect(words(await ann.run(REQUEST, SIDES))).not.toContain(REMEDY);
    await pinged(role);
  });
});

describe("what Discord writes as an id", () => {
  test("is drawn where Discord draws it, is named elsewhere, and pings nobody", async () => {
    const { server, mod, ann, pings } = await stage.scene();
    const [role, channel] = [server.addRole("Rebels"), server.addChannel("front")];
    const title = `${FLAG} <@&${role.id}> <#${channel.id}>`;
    const card = await mod.run(KALRANIAN, { ...SIDES, title });
    expect(card.embeds[0].title.replaceAll("\\", "")).toContain(":nor_flag: @Rebels #front");

    const voided = await mod.run("log void", { code: "1", reason: title });
    expect(voided.content).toContain(title);
    expect(pings()).toEqual([]);
    expect((await ann.offers("verify", "code"))[0].name).toContain(":nor_flag:");
  });

  test("is in the message's text when it is a member, since an embed cannot name a stranger", async () => {
    const { mod, ann, pings } = await stage.scene();
    const card = await mod.run("nation add", { name: "Norvane", troops: "400k", owner: ann });
    for (const { mention } of [mod, ann]) expect(card.content).toContain(mention);
    expect(pings()).toEqual([]);
  });
});

test("a force that is only a mention is headed by its member's name", async () => {
  const { mod, join } = await stage.scene();
  const player = join({ name: "Wren" });
  const request = await player.run(REQUEST, { attacker: `${player.mention} 5k`, defender: "Eskar 4k" });
  const card = await (await mod.press(request, "Roll")).followUp();
  expect(card.embeds[0].title).toContain("@Wren v Eskar");
});

test("a forwarded notice is read", async () => {
  const { ann } = await stage.scene();
  const { message } = await ann.messageMenu("Request battle", "Attacker: Tarn 5k\nDefender: Vey 4k", {
    forwarded: true,
  });
  expectPrivate(message, "Tarn v Vey");
});

test("a manager is told when the day's changes to commands are used up", async () => {
  const { server, mod } = await stage.scene();
  stage.discord.fail(`/guilds/${server.id}/commands`, 30034);
  const seen = await mod.command("setup rulesets", { rulesets: "kalranian" });
  expectPrivate(await seen.followUp(), "200 a day");
});

test.each([
  ["is slow to answer", (path) => stage.discord.hold(path, { applied: true })],
  ["takes it but answers with an error", (path) => stage.discord.fail(path, 50001, { applied: true })],
])("a change of games that is undone leaves every command, when Discord %s", async (_, plant) => {
  const { server, mod } = await stage.scene();
  const offered = () => server.commands.find(({ name }) => name === "battle").options.length;
  const all = offered();
  const fault = plant(`/guilds/${server.id}/commands`);
  await mod.run("setup rulesets", { rulesets: "kalranian" });
  await stage.discord.until(() => offered() === 1);
  await mod.run("setup rulesets", { rulesets: "all" });
  await mod.run("setup show");
  fault.release();
  await expect.poll(offered, { timeout: 20_000 }).toBe(all);
});

test("/help says what is stored, and whom to ask", async () => {
  const { ann } = await stage.scene();
  expectPrivate(await ann.run("help"), "Privacy", "Discord id", "@host");
  expectPrivate(await ann.run("help", { topic: "privacy" }), "Who can see it", "umpire forget", "@host");
});

test("a rulebook too long for its form's box is uploaded in the form", async () => {
  const { mod } = await stage.scene();
  const rules = `rulebook 1: Long War\n${"# A note on the rules\n".repeat(300)}attacker wins`;
  const file = { name: "rules.txt", bytes: Buffer.from(rules) };
  const form = async () => (await mod.command("rulebook add")).modal;
  expectPrivate(await mod.send(await form()), "empty");
  const checked = await mod.send(await form(), { text: "rulebook 1: Short War\nattacker wins", file });
  expect((await mod.click(checked, "Add")).text).toContain("Long War");
});
