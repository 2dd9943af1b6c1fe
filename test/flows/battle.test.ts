import { expect } from "vitest";
import { games } from "../../src/rulesets/index.ts";
import {
  answerTo,
  codeOn,
  expectPrivate,
  expectPublic,
  KALRANIAN,
  labelsOn,
  openStage,
  SIDES,
  test,
  textOf,
  words,
} from "./stage.ts";

const stage = openStage();

test("a Kalranian card shows the band, each die beside its meaning, the losses that follow and a code", async () => {
  const { mod } = await stage.scene();
  const card = await mod.run(KALRANIAN, { attacker: "Terra Voltera 63,412,416", defender: "Candensia 41,087,313" });
  expectPublic(card, "Battle #1", "40% bonus", `Rolled by ${mod.mention}`, /Proof (\w{4}-){3}\w{4}/);

  const [d10, d50, d100] = [10, 50, 100].map((sides) => Number(words(card).match(`d${sides} = (\\d+)`)[1]));
  const attackerWins = d10 >= 4;
  expectPublic(card, attackerWins ? "attacker wins on 4–10" : "defender wins on 1–3");
  expect(card.content).toContain(attackerWins ? "Terra Voltera wins" : "Candensia wins");
  const [attacker, defender] = [...words(card).matchAll(/−([\d,]+)/g)].map(([, lost]) =>
    Number(lost.replaceAll(",", "")),
  );
  expect(attacker / 63_412_416).toBeCloseTo((attackerWins ? d50 : d100) / 100, 6);
  expect(defender / 41_087_313).toBeCloseTo((attackerWins ? d100 : d50) / 100, 6);
});

test("every action's examples give a card that verifies", async () => {
  const { mod, ann } = await stage.scene();
  for (const { id, actions } of games) {
    for (const action of actions) {
      for (const example of action.examples) {
        const card = await mod.run(`battle ${id} ${action.id}`, example);
        expectPublic(await ann.run("verify", { code: codeOn(card) }), "✅ Verified", codeOn(card));
      }
    }
  }
});

test("a player who types /battle is offered a request instead, once, and nothing is rolled", async () => {
  const { mod, ann } = await stage.scene();
  const offer = await ann.run(KALRANIAN, SIDES);
  expectPrivate(offer, "Only moderators can use /battle");
  const screen = { ...offer };
  const request = await ann.click(offer, "Send as a request");
  expectPublic(request, "Norvane v Eskar", `Asked for by ${ann.mention}`);
  expect(labelsOn(request)).toEqual(["Roll", "Edit", "Decline", "Withdraw"]);
  expectPrivate(await ann.click(screen, "Send as a request"), "used already");
  expectPublic(await mod.run(KALRANIAN, SIDES), "Battle #1");
});

test.each([
  ["attacker", "Norvane -5"],
  ["attacker", "Norvane"],
  ["defender", "Eskar 9,87,3130"],
  ["defender", "Eskar 5,000,000,000,000"],
  ["defender", "Norvane 100k"],
])("a bad %s such as %s is named, quoted and shown done right, and uses no number", async (option, value) => {
  const { mod } = await stage.scene();
  const refusal = await mod.run(KALRANIAN, { ...SIDES, [option]: value });
  expectPrivate(refusal, `${option} "${value}"`, `For example, ${option}:`);
  expectPublic(await mod.run(KALRANIAN, SIDES), "Battle #1");
});

test("the same interaction sent twice is one battle", async () => {
  const { mod } = await stage.scene();
  const sent = mod.command(KALRANIAN, SIDES);
  const [first, second] = await Promise.all([answerTo(sent), answerTo(sent.resend())]);
  expect(codeOn(second)).toBe(codeOn(first));
  expectPublic(await mod.run(KALRANIAN, SIDES), "Battle #2");
});

test("numbers go on after a restart, and old cards still verify", async () => {
  const { mod } = await stage.scene();
  const card = await mod.run(KALRANIAN, SIDES);
  await stage.restart();
  expectPublic(await mod.run(KALRANIAN, SIDES), "Battle #2");
  expectPublic(await mod.run("verify", { code: codeOn(card) }), "✅ Verified", "Battle #1");
});

test("50 hostile names a side give valid cards that ping nobody", async () => {
  const { server, mod, ann, pings } = await stage.scene();
  const role = server.addRole();
  const tricks = ["@everyone", "@here **bold** __u__", `<@&${role.id}>`, "`code` ||spoiler||", "# ~~x~~ > _y_"];
  const letters = (index) => String.fromCharCode(97 + (index % 26), 97 + Math.floor(index / 26));
  const force = (side) =>
    Array.from(
      { length: 50 },
      (_, index) => `${side}${letters(index)} ${tricks[index % 5]} ${"*_".repeat(20)}z\\: 1,000`,
    ).join("; ");
  const sides = { attacker: force("North"), defender: force("South") };

  const card = await mod.run(KALRANIAN, { ...sides, title: "@everyone **" });
  expectPublic(card, "Battle #1", /wins?/, "Proof");
  expect((await mod.working(card)).files.map(textOf).join()).toContain("Southxb");
  expectPublic(await ann.run("request kalranian roll", sides), "Request");
  expectPublic(await ann.run("verify", { code: "1" }), "✅ Verified");
  expectPrivate(await ann.run("log list"), "#1");
  expectPrivate(await ann.run("log pending"), "Waiting for an answer");
  expect(pings()).toEqual([]);
});

test("a card that Discord would not take waits in /log pending, and is then shown to everyone", async () => {
  const { server, mod } = await stage.scene();
  const callback = stage.discord.fail("/callback", 10062);
  const post = stage.discord.fail(`POST /channels/${server.channel.id}/messages`, 50013);
  const apology = stage.discord.fail("/callback", 10062);
  mod.command(KALRANIAN, SIDES);
  await Promise.all([callback.struck(), post.struck(), apology.struck()]);
  const pending = await mod.run("log pending");
  expectPrivate(pending, "may not have reached");
  expectPublic(await mod.click(pending, "#1"), "Battle #1");
});

test("anyone can /roll, with dropped dice visible and the same proof", async () => {
  const { ann, bob } = await stage.scene();
  expectPrivate(await ann.run("roll", { dice: "2d" }), 'dice "2d"', "For example");
  expectPrivate(await ann.run("roll", { dice: "10001d6" }), "10,000");
  const card = await ann.run("roll", { dice: "4d6kh3", reason: "stealth" });
  expectPublic(card, "Roll #1", "stealth", /\[\d\]/);
  const faces = /4d6 = (\d \d \d \d)/.exec(words(card))[1].split(" ").map(Number);
  expectPublic(card, `4d6kh3 = ${faces.reduce((a, b) => a + b) - Math.min(...faces)}`);
  expectPublic(await bob.run("verify", { code: codeOn(card) }), "✅ Verified");
});

test("/odds answers privately with a chart, says whether it is exact, and records nothing", async () => {
  const { ann } = await stage.scene();
  const exact = await ann.run("odds kalranian roll", SIDES);
  expectPrivate(exact, "Norvane 60% · Eskar 40%", "Typical losses", "Exact");
  expect(exact.embeds[0].image.url).toBe("attachment://odds.png");
  expect(textOf(exact.files[0]).slice(1, 4)).toBe("PNG");
  expectPrivate(await ann.run("odds wardice fight", { attacker: "800", defender: "700" }), /simulat/i, "±");
  expectPrivate(await ann.run("log list"), "Nothing has been rolled");
});

test("/help covers every slash command and every ruleset, with its rulings", async () => {
  const { server, mod, ann } = await stage.scene();
  const slashes = server.commands.filter(({ type, name }) => type === 1 && name !== "help").map(({ name }) => name);
  expectPrivate(await mod.run("help"), "Request battle", ...slashes.map((name) => `/${name}`));
  for (const topic of slashes) expectPrivate(await ann.run("help", { topic }), `/${topic}`);
  for (const { id, actions, rulings } of games) {
    const help = await mod.run("help", { topic: id });
    expectPrivate(help, ...actions.map((action) => `/battle ${id} ${action.id}`), ...rulings);
  }
});
