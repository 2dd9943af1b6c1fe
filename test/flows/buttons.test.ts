import { gunzipSync } from "node:zlib";
import { expect } from "vitest";
import {
  answersOn,
  answerTo,
  codeOn,
  expectPrivate,
  expectPublic,
  FIGHT,
  hosts,
  labelsOn,
  openStage,
  test,
  textOf,
  words,
} from "./stage.ts";

const stage = openStage();

async function fightBegun() {
  const scene = await stage.scene();
  return { ...scene, card: await scene.mod.run(FIGHT, hosts(scene.ann.mention, scene.bob.mention)) };
}

const seedOn = (message) => /Seed (\w+)/.exec(message.text)[1];
const trailOn = ({ files }) =>
  files.map((file) => (file.name.endsWith(".gz") ? gunzipSync(file.bytes).toString() : textOf(file))).join("\n");

test("each press is a step on the same card, with a fresh seed and its own code", async () => {
  const { mod, card } = await fightBegun();
  const before = { ...card };
  expectPublic(card, "after 1 assault", "▰", " HP");
  await mod.click(card, "Assault");
  expectPublic(card, "after 2 assaults", "step 2");
  expect(codeOn(card)).not.toBe(codeOn(before));
  expect(seedOn(await mod.working(card))).not.toBe(seedOn(await mod.working(before)));
});

test("a stale press rolls nothing and says who answered first", async () => {
  const { mod, otherMod, card } = await fightBegun();
  const stale = { ...card };
  await mod.click(card, "Assault");
  expectPrivate(
    await otherMod.click(stale, "Iron Host surrenders"),
    `${mod.mention} has already answered`,
    "Nothing was rolled",
  );
  expectPublic(card, "step 2");
});

test("a double press is one step", async () => {
  const { mod, card } = await fightBegun();
  const answers = await Promise.all([mod.click(card, "Assault"), mod.click(card, "Assault")]);
  expect(answers.filter((answer) => words(answer).includes("Nothing was rolled"))).toHaveLength(1);
  expectPublic(await mod.run("verify", { code: "1" }), "after 2 assaults");
});

test("a press that Discord delivers twice is one step", async () => {
  const { mod, card } = await fightBegun();
  const sent = mod.press(card, "Assault");
  await Promise.all([sent, sent.resend()]);
  expectPublic(await mod.run("verify", { code: "1" }), "after 2 assaults");
});

test("a bystander is refused at every button, and a player at the other side's", async () => {
  const { ann, bob, bystander, card } = await fightBegun();
  for (const label of answersOn(card).map(({ label }) => label))
    expectPrivate(await bystander.click(card, label), "or a moderator", "Nothing was rolled");
  expectPrivate(await ann.click(card, "Night Court surrenders"), "the defender's player");
  expectPrivate(await bob.click(card, "Iron Host retreats"), "the attacker's player");
  expectPublic(card, "after 1 assault");
});

test("fighting on needs both players", async () => {
  const { ann, bob, card, pinged } = await fightBegun();
  expectPublic(await ann.click(card, "Assault"), `${ann.mention} chose "Assault"`);
  await pinged(bob);
  expectPrivate(await ann.click(card, "Assault"), "already agreed");
  expectPublic(card, "after 1 assault");
  await bob.click(card, "Assault");
  expectPublic(card, "after 2 assaults", `${ann.mention} and ${bob.mention}`);
});

test("any moderator can take over from a player who does not answer", async () => {
  const { ann, otherMod, card } = await fightBegun();
  await ann.click(card, "Assault");
  await otherMod.click(card, "Assault");
  expectPublic(card, "after 2 assaults", `Last step by ${otherMod.mention}`);
});

test("a player may surrender alone, which ends the fight with survivors and their health", async () => {
  const { mod, bob, card } = await fightBegun();
  const stale = { ...card };
  await bob.click(await bob.click(card, "Night Court surrenders"), "Night Court surrenders");
  await expect.poll(() => answersOn(card)).toEqual([]);
  expectPublic(card, /Iron Host.* wins/, /survivors/i, "% health");
  expectPrivate(await mod.click(stale, "Assault"), "#1 is over");
});

test("a fight, and one side's agreement, outlive a restart", async () => {
  const { ann, bob, card } = await fightBegun();
  await ann.click(card, "Assault");
  await stage.restart();
  await bob.click(card, "Assault");
  expectPublic(card, "after 2 assaults");
});

test("/log pending and /log show give a fight its buttons again, and the next step is public", async () => {
  const { mod, delivered } = await fightBegun();
  await delivered();
  const pending = await mod.run("log pending");
  expectPrivate(pending, "Unfinished", "Iron Host");
  const shown = await mod.click(pending, "#1");
  expectPrivate(shown, "after 1 assault");
  expectPublic(await mod.click(shown, "Assault"), "after 2 assaults");
});

test("a void fight cannot go on", async () => {
  const { mod, card } = await fightBegun();
  await mod.run("log void", { code: "1", reason: "wrong hosts" });
  expectPrivate(await mod.click(card, "Assault"), "#1 is void");
});

test("1,000,000 arms a side are acknowledged in Discord's three seconds, with every die behind Working", async () => {
  const { mod } = await stage.scene();
  const sent = mod.command(FIGHT, { attacker: "Iron Host 1,000,000", defender: "Night Court 1,000,000" });
  const card = await answerTo(sent);
  expect((await sent).acknowledgedAfter).toBeLessThan(3000);
  expectPublic(card, "after 1 assault", "Proof");
  const dice = [...trailOn(await mod.working(card)).matchAll(/([\d,]+)d\d+ = ([\d\s]+)/g)];
  const asked = dice.map(([, count]) => Number(count.replaceAll(",", "")));
  expect(dice.map(([, , faces]) => faces.trim().split(/\s+/).length)).toEqual(asked);
  expect(asked.reduce((a, b) => a + b)).toBeGreaterThan(20_000);
});

test("a step of 100 assaults is acknowledged in Discord's three seconds, with every assault behind Working", async () => {
  const { mod } = await stage.scene();
  // Whatever the dice, the defender wins every assault (29,000 or more against 20,000 at most), and 101 of its blows
  // (7,000 at most) leave the attacker over a quarter of its 2,200,000 HP.
  await mod.run("setup rule", { setting: "wardice.pool", value: "grouped" });
  const card = await mod.run(FIGHT, {
    attacker: "Iron Host 1,000,000",
    defender: "Night Court 100",
    "attacker-level": 2,
    "defender-level": 1000,
    "defender-leadership": 20,
    decide: "roll",
  });
  const seen = await mod.press(card, "Fight on");
  expect(seen.acknowledgedAfter).toBeLessThan(3000);
  expectPublic(card, "after 101 assaults");
  expect(new Set(trailOn(await mod.working(card)).match(/Assault \d+/g)).size).toBe(101);
});

const FLEETS = { "attacker-ships": "4 battleships", "defender-ships": "6 cruisers" };

async function fleetsMet() {
  const scene = await stage.scene();
  for (;;) {
    const card = await scene.mod.run("battle wwi search", { attacker: "Germany", defender: "Britain", weeks: 52 });
    if (card.buttons.length > 0) return { ...scene, card };
  }
}

test("a search leads on to the naval battle by a form that asks only for the ships", async () => {
  const { mod, card } = await fleetsMet();
  const { modal } = await mod.press(card, "Fight the naval battle");
  expect(modal.fields.map(({ id }) => id)).toEqual(Object.keys(FLEETS));

  const refusal = await mod.send(modal, { ...FLEETS, "defender-ships": "6 canoes" });
  expectPrivate(refusal, "canoes");
  const again = (await mod.press(refusal, "Correct it")).modal;
  expect(again.fields[0].value).toBe("4 battleships");
  expectPublic(await mod.send(again, FLEETS), "After #", "WWI naval", "Germany", "Britain");
});

test("a player who leads on from a search makes a request, with its advantage and light", async () => {
  const { ann, card } = await fleetsMet();
  const [, light, holder] = /by (day|night): (Germany|Britain)?/.exec(words(card));
  const request = await ann.send((await ann.press(card, "Fight the naval battle")).modal, FLEETS);
  expectPublic(request, "Request", `by ${light}`);
  expect(/advantage: (attacker|defender)/.exec(words(request))?.[1]).toBe(
    { Germany: "attacker", Britain: "defender" }[holder],
  );
});

test("the attacker's player picks a magnitude roll's die", async () => {
  const { mod, ann, bob } = await stage.scene();
  const sides = { attacker: `Armada ${ann.mention}`, defender: `Picket ${bob.mention}` };
  const roll = () => mod.run("battle magnitude roll", { ...sides, "attacker-magnitude": 3, "defender-magnitude": 1 });
  let card = await roll();
  // Two equal dice leave nothing to pick.
  while (card.buttons.length < 2) card = await roll();
  const [label] = labelsOn(card);
  expectPrivate(await bob.click(card, label), "the attacker's player");
  await ann.click(card, label);
  expect(answersOn(card)).toEqual([]);
  expect(card.content.replace(/#\d+/, "")).toContain(label.at(-1));
});

test("the defender places its defence before any die of a magnitude attack is rolled", async () => {
  const { mod, ann, bob } = await stage.scene();
  const sides = { attacker: `Armada ${ann.mention}`, defender: `Picket ${bob.mention}` };
  const card = await mod.run("battle magnitude attack", {
    ...sides,
    "attacker-magnitude": 3,
    "defender-magnitude": 1,
    degree: 5,
    defence: 3,
  });
  expect(card.text).not.toContain("🎲");
  const [label] = labelsOn(card);
  expectPrivate(await ann.click(card, label), "the defender's player");
  await bob.click(card, label);
  expectPublic(card, "🎲", "step 2");
});
