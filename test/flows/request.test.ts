import { expect } from "vitest";
import {
  answerTo,
  codeOn,
  ENGAGE,
  expectPrivate,
  expectPublic,
  hosts,
  KALRANIAN,
  openStage,
  ROUT,
  SIDES,
  test,
  words,
} from "./stage.ts";

const stage = openStage();
const REQUEST = "request kalranian roll";

async function requested() {
  const scene = await stage.scene();
  return { ...scene, request: await scene.ann.run(REQUEST, SIDES) };
}

test("a request shows the sides, bonus, odds and rulings, and pings the moderator role and the defender alone", async () => {
  const { server, mod, ann, bob, pings, pinged } = await stage.scene();
  const role = server.addRole();
  await mod.run("setup role", { role });
  const request = await ann.run(REQUEST, { ...SIDES, defender: `Eskar ${bob.mention} 100k`, title: "@everyone look" });
  expectPublic(request, "120,000", "100,000", "20% bonus", "60% Attacker wins", "defender-bonus: mirror");
  await pinged(role);
  expect(pings()).toEqual([role.id, bob.id]);
});

test("the result pings the requester, names who asked and who rolled, and closes the request", async () => {
  const { mod, ann, request, posted, pings } = await requested();
  await mod.click(request, "Roll");
  const card = await posted("Battle #1");
  expectPublic(card, `Asked for by ${ann.mention}`, `Rolled by ${mod.mention}`);
  expect(card.text).not.toContain("took part");
  expect(pings()).toEqual([ann.id]);
  expectPublic(request, `Rolled by ${mod.mention} as #1`);
  expect(request.buttons).toEqual([]);
});

test("the card says so when the moderator who rolled asked for the battle or played in it", async () => {
  const { mod, ann, posted } = await stage.scene();
  await mod.click(await mod.run(REQUEST, SIDES), "Roll");
  await mod.click(await ann.run(REQUEST, { ...SIDES, defender: `Eskar ${mod.mention} 100k` }), "Roll");
  for (const number of [1, 2]) expectPublic(await posted(`Battle #${number}`), `Rolled by ${mod.mention} (took part)`);
});

test("a request is rolled under the settings of the moment it was made", async () => {
  const { mod, ann, posted } = await stage.scene();
  const table = {
    table: "1965.tiers",
    file: { name: "t.csv", bytes: Buffer.from("nation,tier\nFrance,3\nCanada,3\n") },
  };
  const request = await ann.run("request 1965 engage", { attacker: "France 900", defender: "Canada 100" });
  expectPublic(await mod.run("setup table", table), "Set-up changed");
  await mod.click(request, "Roll");
  expectPublic(await posted("Battle #1"), "(tier 1)");
});

test("two moderators pressing at once make one battle", async () => {
  const { mod, otherMod, request } = await requested();
  const answers = await Promise.all([mod.click(request, "Roll"), otherMod.click(request, "Roll")]);
  const late = answers.filter(({ ephemeral }) => ephemeral);
  expect(late).toHaveLength(1);
  expectPrivate(late[0], "already settled", "as #1");
  expectPublic(await mod.run(KALRANIAN, SIDES), "Battle #2");
});

test("a decline takes a reason and tells the requester", async () => {
  const { mod, otherMod, ann, request, pinged } = await requested();
  const stale = { ...request };
  const { modal } = await mod.press(request, "Decline");
  await mod.send(modal, { Reason: "there is a truce" });
  expectPublic(request, `Declined by ${mod.mention}: there is a truce`);
  expect(request.buttons).toEqual([]);
  await pinged(ann);
  expectPrivate(await otherMod.click(stale, "Roll"), "already settled", "there is a truce");
});

test("a request rolled while another moderator types a reason stays rolled", async () => {
  const { mod, otherMod, request } = await requested();
  const { modal } = await mod.press(request, "Decline");
  await otherMod.click(request, "Roll");
  expectPrivate(await mod.send(modal, { Reason: "too late" }), "already settled", "as #1");
});

test("the requester can withdraw, and then nobody can roll", async () => {
  const { mod, ann, request } = await requested();
  const stale = { ...request };
  await ann.click(request, "Withdraw");
  expectPublic(request, `Withdrawn by ${ann.mention}`);
  expectPrivate(await mod.click(stale, "Roll"), "already settled");
  expectPrivate(await mod.run("log pending"), "Nothing is waiting");
});

test("the wrong person is refused at every button", async () => {
  const { mod, ann, bob, request } = await requested();
  for (const player of [ann, bob]) {
    for (const label of ["Roll", "Decline"]) expectPrivate(await player.click(request, label), "Only moderators");
  }
  for (const other of [mod, bob]) expectPrivate(await other.click(request, "Withdraw"), `Only ${ann.mention}`);
  expect(request.buttons).toHaveLength(4);
});

test("the defender fills in a challenge, and a void then marks the battle's first card", async () => {
  const { mod, ann, bob, posted, delivered } = await stage.scene();
  const request = await ann.run("request 1965 engage", { attacker: "France 900", defender: `Canada ${bob.mention}` });
  const { modal } = await bob.press(request, "Change my side");
  await bob.send(modal, { Defender: "Canada 100" });
  await mod.click(request, "Roll");
  const card = await posted("Battle #1");
  expectPublic(card, "The defender agreed");
  await delivered();
  await mod.run("log void", { code: "1", reason: "a truce" });
  await expect.poll(() => words(card)).toContain("(void)");
});

test("an amendment marks the battle's first card, which keeps its figures and its code", async () => {
  const { mod, delivered } = await stage.scene();
  const card = await mod.run(ENGAGE, ROUT);
  const code = codeOn(card);
  await delivered();
  await mod.run("log amend", { code: "1", option: "attacker", value: "France 95,000", reason: "typo" });
  await expect.poll(() => words(card)).toContain("Since amended");
  expectPublic(card, "90,000", code);
});

test("a request outlives a restart", async () => {
  const { mod, request, posted } = await requested();
  await stage.restart();
  await mod.click(request, "Roll");
  expectPublic(await posted("Battle #1"), "Norvane");
});

test("/log pending lists a request and opens it, and the result is public", async () => {
  const { mod, ann, request, posted } = await requested();
  const pending = await mod.run("log pending");
  expectPrivate(pending, "Norvane v Eskar", ann.mention);
  const opened = await mod.click(pending, "Norvane v Eskar");
  expectPrivate(opened, codeOn(request));
  await mod.click(opened, "Roll");
  expectPublic(await posted("Battle #1"), ann.mention);
  expectPrivate(await mod.click(request, "Roll"), "already settled");
});

test("a player mentioned in a request presses that side's buttons, and the end pings the requester", async () => {
  const { mod, ann, bob, posted, pinged } = await stage.scene();
  await mod.click(await ann.run("request wardice fight", hosts(ann.mention, bob.mention)), "Roll");
  const card = await posted("Battle #1");
  await bob.click(card, "Night Court retreats");
  expectPublic(card, /Iron Host.* wins/);
  await pinged(ann);
});

const NOTICE =
  "Belligerents\nVeldmark (Attacking)\nOstrava (Defending)\n\nTroop Counts\nVeldmark: 63,412,416\nOstrava: 41,087,313";

const readFor = async (person, notice) => answerTo(person.messageMenu("Request battle", notice));

test("the message menu shows its reading privately, and sends it when it is confirmed", async () => {
  const { server, ann } = await stage.scene();
  const reading = await readFor(ann, NOTICE);
  expectPrivate(reading, "Is this right?", "Veldmark · 63,412,416", "Ostrava · 41,087,313");
  expect(server.channel.messages).toEqual([]);
  expectPublic(await ann.click(reading, "Send the request"), "Veldmark v Ostrava", "40% bonus");
});

test("a pasted notice can be corrected before it is sent", async () => {
  const { ann } = await stage.scene();
  const reading = await ann.send((await ann.command("paste")).modal, { text: NOTICE });
  const { modal } = await ann.press(reading, "Correct it");
  expect(modal.fields.map(({ value }) => value.replace(":", ""))).toEqual([
    "Veldmark 63,412,416",
    "Ostrava 41,087,313",
  ]);
  expectPublic(await ann.send(modal, { defender: "Ostrava 60m" }), "Request", "60,000,000");
});

test("a doubtful notice says why, and opens the form with what is known", async () => {
  const { ann } = await stage.scene();
  const doubt = await readFor(ann, NOTICE.replace("41,087,313", "9,87,3130"));
  expectPrivate(doubt, "9,87,3130");
  const { modal } = await ann.press(doubt, "Fill in the form");
  expect(modal.fields[0].value).toContain("63,412,416");
  expectPublic(await ann.send(modal, { defender: "Ostrava 9,873,130" }), "Request", "9,873,130");
});

test("a wrongly claimed percentage is pointed out", async () => {
  const { ann } = await stage.scene();
  const claim = NOTICE.replace("63,412,416", "63,412,416 (outnumbers by 61%, so 60% bonus)");
  expect(words(await readFor(ann, claim))).toMatch(/⚠️.*6[01]%.*(54|40)/);
});

test("a message with no text is refused", async () => {
  const { ann } = await stage.scene();
  const refusal = await answerTo(ann.messageMenu("Request battle", ""));
  expectPrivate(refusal, /no text/);
  expect(refusal.text).not.toContain("text:");
});
