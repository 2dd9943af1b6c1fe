import { expect } from "vitest";
import { openStore } from "../../src/store/store.ts";
import {
  codeOn,
  ENGAGE,
  expectPrivate,
  expectPublic,
  FIGHT,
  hosts,
  KALRANIAN,
  labelsOn,
  openStage,
  ROUT,
  SIDES,
  test,
  words,
} from "./stage.ts";

const stage = openStage();

const amendment = (value, option = "attacker") => ({ code: "1", option, value, reason: "a typo" });
const seedOn = (message) => /Seed (\w+)/.exec(message.text)[1];
const diceOn = (message) => words(message).match(/d\d+ = \d+/g);

test("/verify takes a number, or a code however it is typed, and shows the true card with what was checked", async () => {
  const { mod, ann } = await stage.scene();
  const card = await mod.run(KALRANIAN, SIDES);
  const code = codeOn(card);
  for (const typed of ["1", "#1", code, code.toLowerCase().replaceAll("-", ""), code.replaceAll("-", " ")]) {
    const verified = await ann.run("verify", { code: typed });
    expectPublic(verified, "✅ Verified", "committed to before the roll", "Run again", code);
    expect(verified.embeds[0].fields).toEqual(expect.arrayContaining(card.embeds[0].fields));
  }
});

test("an unknown code is called unknown, and so is another server's", async () => {
  const [home, away] = [await stage.scene(), await stage.scene()];
  const code = codeOn(await home.mod.run(KALRANIAN, SIDES));
  for (const typed of [code, "AAAA-BBBB-CCCC-DDDD", "1"]) {
    for (const command of ["verify", "log show"])
      expectPrivate(await away.mod.run(command, { code: typed }), "is unknown");
  }
  expect(await away.mod.offers("verify", "code")).toEqual([]);
  expectPrivate(await away.mod.run("verify", { code: "banana" }), 'code "banana"');
});

test("an earlier step's code shows the card as it was then, and points to the latest", async () => {
  const { mod } = await stage.scene();
  const card = await mod.run(FIGHT, hosts());
  const first = codeOn(card);
  await mod.click(card, "Assault");
  const verified = await mod.run("verify", { code: first });
  expectPublic(verified, "after 1 assault", `Its latest step is ${codeOn(card)}`);
  expect(verified.buttons).toEqual([]);
});

test("a row changed in the database fails verification", async () => {
  const { server, mod } = await stage.scene();
  await mod.run(KALRANIAN, SIDES);
  const store = await openStore(stage.database);
  await store.transact(server.id, ({ db }) =>
    db
      .updateTable("entries")
      .set(({ fn, val }) => ({ body: fn("replace", ["body", val("120000"), val("920000")]) }))
      .where("server", "=", server.id)
      .execute(),
  );
  await store.close();
  expectPublic(await mod.run("verify", { code: "1" }), "❌ Verification failed at entry 1");
});

test("a reroll names the earlier meetings, void and hidden ones too, and /verify names the later ones", async () => {
  const { mod } = await stage.scene();
  await mod.run(KALRANIAN, SIDES);
  await mod.run("log void", { code: "1", reason: "unlucky" });
  await mod.run(KALRANIAN, { ...SIDES, hidden: true });
  expect(words(await mod.run(KALRANIAN, { ...SIDES, defender: "Pell 5" }))).not.toContain("also met");
  expectPublic(
    await mod.run(KALRANIAN, { attacker: "eskar 1", defender: "NORVANE 2; Halcyon 1" }),
    "day before: #1 and #2",
  );
  expectPublic(await mod.run("verify", { code: "1" }), "day after: #2 and #4");
});

test("a void battle stays in the log, marked, and its old card verifies as since voided", async () => {
  const { mod, ann } = await stage.scene();
  const code = codeOn(await mod.run(KALRANIAN, SIDES));
  const voiding = { code, reason: "a truce held" };
  expectPrivate(await ann.run("log void", voiding), "Only moderators");
  expectPublic(await mod.run("log void", voiding), "#1 is void: a truce held");
  expectPrivate(await mod.run("log void", voiding), "already void");
  expectPrivate(await mod.run("log amend", amendment("Norvane 1")), "#1 is void");
  expectPrivate(await ann.run("log list"), "#1", "(void)");
  const verified = await ann.run("verify", { code });
  expectPublic(verified, "Since voided", "a truce held");
  expect(verified.content).toContain("void");
});

test("an amendment keeps the seed and dice, and shows before and after", async () => {
  const { mod, ann } = await stage.scene();
  const card = await mod.run(KALRANIAN, SIDES);
  expectPrivate(await ann.run("log amend", amendment("Norvane 121k")), "Only moderators");
  const amended = await mod.run("log amend", amendment("Norvane 121k"));
  expectPublic(amended, /Before\n.*120,000/, /After\n.*121,000/, `Amended by ${mod.mention}`);
  expect(seedOn(await mod.working(amended))).toBe(seedOn(await mod.working(card)));
  expect(diceOn(await mod.working(amended))).toEqual(diceOn(card));

  const old = await ann.run("verify", { code: codeOn(card) });
  expectPublic(old, "120,000", "Since amended", codeOn(amended));
  expect(old.content).toContain("amended");
  expectPublic(await ann.run("verify", { code: "1" }), "✅ Verified", "121,000");
});

test("an amendment keeps the settings of the day", async () => {
  const { mod } = await stage.scene();
  await mod.run(ENGAGE, ROUT);
  await mod.run("setup table", {
    table: "1965.tiers",
    file: { name: "t.csv", bytes: Buffer.from("nation,tier\nFrance,3\nCanada,3") },
  });
  const amended = await mod.run("log amend", amendment("France 91,000"));
  expectPrivate(await mod.working(amended), "tier 1");
  expect(amended.text).not.toContain("tier 3");
});

test("an amendment that changes the winner waits for a second moderator who took no part", async () => {
  const { mod, otherMod, ann, join, posted } = await stage.scene();
  const player = join({ manager: true });
  await mod.run(ENGAGE, { ...ROUT, defender: `Canada ${player.mention} 10,000` });
  const proposal = await mod.run("log amend", amendment("France 900"));
  expectPublic(proposal, "waits for a second moderator", "France wins", /Canada.* wins/);
  expect(labelsOn(proposal)).toEqual(["Approve", "Decline", "Withdraw"]);
  expectPrivate(await ann.run("log pending"), "Amend #1");

  expectPrivate(await ann.click(proposal, "Approve"), "Only moderators");
  expectPrivate(await mod.click(proposal, "Approve"), "needs a second moderator");
  expectPrivate(await player.click(proposal, "Approve"), "You took part");
  expect((await ann.run("verify", { code: "1" })).content).toContain("France wins");

  await otherMod.click(proposal, "Approve");
  expectPublic(await posted("Amended by"), mod.mention, otherMod.mention);
  expect((await ann.run("verify", { code: "1" })).content).toMatch(/Verified.*Canada.* wins/);
});

test("a declined amendment changes nothing, and one that was overtaken cannot be approved", async () => {
  const { mod, otherMod } = await stage.scene();
  await mod.run(ENGAGE, ROUT);
  const proposal = await mod.run("log amend", amendment("France 900"));
  await mod.run("log amend", amendment("France 80,000"));
  expectPrivate(await otherMod.click(proposal, "Approve"), "amended since");
  await otherMod.send((await otherMod.press(proposal, "Decline")).modal, { Reason: "no typo" });
  expectPublic(proposal, "Declined", "no typo");
  expectPublic(await mod.run("verify", { code: "1" }), "France wins", "80,000");
});

test("a longer battle cannot be amended, and the refusal points to void", async () => {
  const { mod } = await stage.scene();
  await mod.click(await mod.run(FIGHT, hosts()), "Night Court retreats");
  expectPrivate(await mod.run("log amend", amendment("Iron Host 2,501")), "more than one step", "/log void");
});

test("an amendment that would roll other dice is refused, and points to void", async () => {
  const { mod } = await stage.scene();
  await mod.run(FIGHT, { ...hosts(), quick: true });
  expectPrivate(await mod.run("log amend", amendment("Iron Host 900")), "other dice", "/log void");
});

test("a bad amendment names what is wrong, and autocomplete offers the battle's options", async () => {
  const { mod } = await stage.scene();
  await mod.run(KALRANIAN, SIDES);
  expectPrivate(await mod.run("log amend", amendment("Norvane 5", "atacker")), '"atacker"', "attacker");
  expectPrivate(await mod.run("log amend", amendment("Norvane -5")), '"Norvane -5"');
  expectPrivate(await mod.run("log amend", amendment("Norvane 120,000")), "nothing was changed");
  expect(await mod.offers("log amend", "option", { code: "1" })).toMatchObject([
    { value: "attacker" },
    { value: "defender" },
  ]);
});
