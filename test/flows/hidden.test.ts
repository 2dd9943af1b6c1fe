import { expect } from "vitest";
import {
  answerTo,
  codeOn,
  expectPrivate,
  expectPublic,
  FIGHT,
  hosts,
  KALRANIAN,
  openStage,
  test,
  textOf,
  words,
} from "./stage.ts";

const stage = openStage();

const AMBUSH = { attacker: "Norvane 123,457,891", defender: "Eskar 987,615,432", title: "Ambush", hidden: true };
const SECRETS = /123,?457,?891|987,?615,?432|Ambush| wins|🎲|Seed/;

const everythingIn = (message) => [words(message), ...message.files.map(textOf)].join("\n");

async function hiddenBattle() {
  const scene = await stage.scene();
  const logChannel = scene.server.addChannel();
  await scene.mod.run("setup channel", { channel: logChannel });
  const result = await scene.mod.run(KALRANIAN, AMBUSH);
  await scene.delivered();
  await scene.posted("Battle #1", logChannel);
  const inPublic = () =>
    scene.server.channels.flatMap(({ messages, exposed }) => [...messages.map(everythingIn), ...exposed]).join("\n");
  return { ...scene, stub: await scene.posted("Battle #1"), result, inPublic };
}

test("a hidden battle posts a public stub, and shows its result to the roller alone", async () => {
  const { stub, result, inPublic } = await hiddenBattle();
  expectPublic(stub, "Battle #1", "Norvane v Eskar", "Kalranian", codeOn(result));
  expectPrivate(result, "Ambush", " wins");
  expect(inPublic()).not.toMatch(SECRETS);
});

test("where the bot may not post, it says that the options would show, and rolls only when told to", async () => {
  const { server, mod, ann } = await stage.scene();
  server.channel.deny("SendMessages");
  const asked = await mod.run(KALRANIAN, AMBUSH);
  expectPrivate(asked, "would show", "Nothing has been rolled");
  expectPrivate(await ann.run("log list"), "Nothing has been rolled here yet");

  const seen = await mod.press(asked, "Roll anyway");
  expectPrivate(await stage.discord.until(() => seen.followUps.find(({ ephemeral }) => ephemeral)), "Ambush");
  expect(server.channel.messages.map(words)).toEqual([expect.stringContaining("hidden")]);
});

test("a hidden battle that had to be confirmed still posts its stub apart", async () => {
  const { server, mod, posted } = await stage.scene();
  await mod.run("nation add", { name: "Norvane", troops: "5" });
  const answer = await mod.click(await mod.run(KALRANIAN, AMBUSH), "Roll anyway");
  expectPrivate(answer, "Ambush");
  expect([...server.channel.nonces.values()]).toEqual([await posted("Battle #1")]);
});

test("nothing that a member can ask for gives more than the stub", async () => {
  const { ann, stub, inPublic } = await hiddenBattle();
  for (const [command, options] of [
    ["verify", { code: "1" }],
    ["verify", { code: codeOn(stub) }],
    ["log show", { code: "1" }],
    ["log list", {}],
    ["log list", { nation: "Norvane" }],
    ["log pending", {}],
    ["log reveal", { code: "1" }],
    ["log export", {}],
    ["log export", { format: "csv" }],
  ]) {
    expect(everythingIn(await ann.run(command, options)), command).not.toMatch(SECRETS);
  }
  expectPublic(await ann.run("log stats"), "No dice have been rolled in the open");
  expect(await ann.offers("verify", "code")).toEqual([{ value: "1", name: "1 · Norvane v Eskar" }]);
  expect(await ann.offers("verify", "code", { code: "Ambush" })).toEqual([]);
  expect(inPublic()).not.toMatch(SECRETS);
});

test("a moderator sees a hidden battle, and only ever in private", async () => {
  const { otherMod, inPublic } = await hiddenBattle();
  for (const command of ["verify", "log show"]) expectPrivate(await otherMod.run(command, { code: "1" }), "Ambush");
  expectPrivate(
    await otherMod.run("log amend", { code: "1", option: "attacker", value: "Norvane 5", reason: "typo" }),
    "#1 is",
  );
  expect(inPublic()).not.toMatch(SECRETS);
});

test("a moderator's export warns that it holds hidden results, and can leave them out", async () => {
  const { mod } = await hiddenBattle();
  const whole = await mod.run("log export");
  expectPrivate(whole, "1 hidden result");
  expect(textOf(whole.files[0])).toContain("Ambush");
  expect(everythingIn(await mod.run("log export", { public: true }))).not.toMatch(SECRETS);
});

test("a hidden fight goes on in private, and members are not told that it is unfinished", async () => {
  const { server, mod, ann, delivered } = await stage.scene();
  const card = await mod.run(FIGHT, { ...hosts(), hidden: true });
  expectPrivate(await mod.click(card, "Assault"), "after 2 assaults");
  await delivered();
  expect(server.channel.messages).toHaveLength(1);
  expectPrivate(await mod.run("log pending"), "Unfinished");
  expect((await ann.run("log pending")).text).not.toMatch(/unfinished/i);
  expect((await ann.run("log list")).text).not.toContain("unfinished");
});

test("a hidden battle that Discord delivers twice stays hidden", async () => {
  const { mod } = await stage.scene();
  const sent = mod.command(KALRANIAN, AMBUSH);
  await sent;
  expectPrivate(await answerTo(sent.resend()), "Ambush");
});

test("a reveal opens the result to everyone, and lists the later meetings", async () => {
  const { mod, otherMod, ann, stub } = await hiddenBattle();
  await mod.run(KALRANIAN, AMBUSH);
  expectPrivate(await ann.run("log reveal", { code: "1" }), "Only moderators");
  expectPublic(
    await otherMod.run("log reveal", { code: "1" }),
    "Ambush",
    " wins",
    "day after: #2",
    `Revealed by ${otherMod.mention}`,
  );
  expectPrivate(await mod.run("log reveal", { code: "1" }), "not hidden");
  expectPublic(await ann.run("verify", { code: codeOn(stub) }), "✅ Verified", "123,457,891");
  expectPublic(await ann.run("log stats"), "d10 1 roll");
  expect(textOf((await ann.run("log export")).files[0]).match(/"body":null/g)).toHaveLength(1);
});

test("a player's hidden roll is theirs to see and to reveal", async () => {
  const { server, ann, bob, posted } = await stage.scene();
  expectPrivate(await ann.run("roll", { dice: "3d20", reason: "Ambush", hidden: true }), "3d20");
  expectPublic(await posted("Roll #1"), "hidden");
  expect(server.channel.exposed).toEqual([]);
  // A hash can hold those digits.
  expect(everythingIn(await bob.run("verify", { code: "1" })).replace(/[0-9a-f]{64}/g, "")).not.toMatch(/3d20|Ambush/);
  expectPrivate(await ann.run("verify", { code: "1" }), "3d20");
  expectPrivate(await bob.run("log reveal", { code: "1" }), "Only moderators");
  expectPublic(await ann.run("log reveal", { code: "1" }), "3d20");
});
