import { describe, expect, test } from "vitest";
import { first, flawIn, forged } from "../log/forge.ts";
import { ANN, BOB, MOD } from "../support/table.ts";
import { CARL, fill, labelsOf, openWar, pingedBy } from "./war.ts";

const ENGAGE = "request 1965 engage";
const FORCES = { attacker: "Germany 50,000", defender: "France 40,000" };
const ARMIES = { attacker: "First Army", defender: "Verdun Corps" };

async function europe(owners = {}) {
  const war = await openWar({ Germany: ANN, France: BOB, Spain: CARL, ...owners });
  const must = async (command, options) => {
    const reply = await war.outsider.run(command, options);
    expect(reply.refused, reply.words).toBeUndefined();
  };
  await must("army add", { nation: "Germany", name: "First Army", holds: "50,000" });
  await must("army add", { nation: "France", name: "Verdun Corps", holds: "40,000" });
  const battles = async () => (await war.table.entries()).filter(({ kind }) => kind === "step").length;
  return { ...war, must, battles };
}

describe("another player's troops", () => {
  test("that a defender brings are rolled as agreed only once their owner has accepted", async () => {
    const { mod, ann, bob, carl, battles, expectTrueLog } = await europe();
    const changed = await fill(bob, await ann.run(ENGAGE, FORCES), "Change my side", {
      defender: "France 1; Spain 2m",
    });
    expect(pingedBy(changed)).toEqual([ANN, CARL]);
    expect(changed.data).toMatchObject({ agreed: null, awaited: [CARL] });
    expect((await mod.press(changed, "Roll")).words).toContain("has not agreed to send Spain");
    expect(await battles()).toBe(0);
    expect((await bob.press(changed, "Accept")).refused).toBe(true);
    const { words } = await mod.press(await carl.press(changed, "Accept"), "Roll");
    expect(words).toContain("The defender agreed");
    await expectTrueLog();
  });

  test.each([
    ["alone", { attacker: "Spain 2m" }],
    ["as an ally", { attacker: "Germany 1; Spain 2m" }],
    ["with the asker's mention", { attacker: `Spain <@${MOD}> 2m` }],
  ])("that attack %s cannot be rolled by a moderator who plays", async (_, attacker) => {
    const { mod, carl, battles } = await europe({ France: MOD });
    const request = await mod.run(ENGAGE, { ...FORCES, ...attacker });
    expect(pingedBy(request)).toContain(CARL);
    expect((await mod.press(request, "Roll")).refused).toBe(true);
    expect(await battles()).toBe(0);
    expect((await carl.press(request, "Accept")).data.awaited).not.toContain(CARL);
  });

  test("that a neutral moderator rolls without their owner are named on the card", async () => {
    const { mod, bob, carl } = await europe();
    const request = await carl.run(ENGAGE, ARMIES);
    expect(pingedBy(request)).toEqual([ANN, BOB]);
    const asked = await mod.press(await bob.press(request, "Accept"), "Roll");
    expect((await mod.press(asked, "Roll anyway")).words).toContain(`<@${ANN}> had not agreed to send troops`);
  });

  test("include the asker's other nation, and an ally's count that a fellow defender raises", async () => {
    const { ann, bob, carl } = await europe({ Italy: ANN });
    const request = await ann.run(ENGAGE, { ...FORCES, defender: "France 5; Spain 5" });
    await carl.press(request, "Accept");
    const changed = await fill(bob, request, "Change my side", { defender: "France 5; Spain 2m; Italy 2m" });
    expect(changed.data.awaited).toEqual([CARL, ANN]);
  });

  test("are borrowed too when it is a defender who asks for the battle", async () => {
    const { mod, ann, bob, battles } = await europe();
    const request = await bob.run(ENGAGE, { ...FORCES, defender: "France 1; Spain 2m" });
    const { words } = await mod.press(await ann.press(request, "Accept"), "Roll");
    expect([words, await battles()]).toEqual([expect.stringContaining("has not agreed to send Spain"), 0]);
  });

  test("can be taken out again by their owner", async () => {
    const { ann, bob, carl } = await europe();
    const changed = await fill(bob, await ann.run(ENGAGE, FORCES), "Change my side", {
      defender: "France 1; Spain 2m",
    });
    const out = await fill(carl, changed, "Change my side", { defender: "France 1" });
    expect(out.data).toMatchObject({ agreed: null, awaited: [BOB] });
  });

  test("are not answered for by a friend who is mentioned beside them", async () => {
    const { ann, carl } = await europe();
    const request = await ann.run(ENGAGE, { ...FORCES, defender: `France <@${CARL}> 2m` });
    expect((await carl.press(request, "Accept")).data).toMatchObject({ agreed: null, awaited: [BOB] });
  });
});

describe("Change my side", () => {
  test.each(["France 1", "Verdun Corps 1", "Spain 5"])("cannot turn the named army into %s", async (defender) => {
    const { ann, bob } = await europe();
    const request = await ann.run(ENGAGE, ARMIES);
    expect((await fill(bob, request, "Change my side", { defender })).words).toContain("against France Verdun Corps");
    const reinforced = await fill(bob, request, "Change my side", { defender: "Verdun Corps; France 9,000" });
    expect(reinforced.data.agreed).toBe(BOB);
  });

  test("cannot drop one of two nations that were attacked", async () => {
    const { ann, bob } = await europe();
    const request = await ann.run(ENGAGE, { ...FORCES, defender: "France 5; Spain 5" });
    expect((await fill(bob, request, "Change my side", { defender: "Spain 5" })).words).toContain("against France");
  });

  test.each([
    { defender: "France 40,000 [tier 1]" },
    { defender: "France 40,000; Togo 5m [tier 1]" },
    { "defender-factor": "100" },
    { "other options": "defender-factor: 100" },
    { "defender-fatigue": "0" },
    { "defender-morale": "popular" },
    { "fort-capacity": "40,000" },
  ])("cannot give %o, even for a moderator who defends", async (changes) => {
    const { mod, ann } = await europe({ France: MOD });
    const request = await ann.run(ENGAGE, FORCES);
    expect((await mod.press(request, "Change my side")).form.fields.map(({ name }) => name)).toEqual(["defender"]);
    expect((await fill(mod, request, "Change my side", changes)).words).toContain("Only a moderator can set");
  });

  test("cannot drop a moderator's notes, and keeps the defender's own choices", async () => {
    const { mod, ann, bob } = await europe();
    const noted = await mod.run(ENGAGE, { ...FORCES, defender: "France 40,000 [tier 5]" });
    expect((await fill(bob, noted, "Change my side", { defender: "France 40,000" })).refused).toBe(true);
    const fight = await ann.run("request wardice fight", FORCES);
    expect((await fill(bob, fight, "Change my side", { "defender-spends": "rate" })).data.agreed).toBe(BOB);
  });

  test("leaves a log that verifies when the attacking army has grown", async () => {
    const { ann, bob, must, expectTrueLog } = await europe();
    const request = await ann.run(ENGAGE, ARMIES);
    await must("army edit", { name: "First Army", holds: "900,000" });
    const changes = { defender: "Verdun Corps; France 5" };
    const present = await fill(bob, request, "Change my side", changes);
    expect(present.words).toContain("900,000");
    expect((await fill(bob, present, "Change my side", changes)).data.agreed).toBe(BOB);
    await expectTrueLog();
  });
});

test.each([
  { attacker: "Germany 50,000 [tier 1]" },
  { defender: "France 40,000 [tier 5]" },
  { "attacker-factor": 100 },
  { "defender-fatigue": 50 },
  { ...ARMIES, "attacker-morale": "popular" },
])("a player cannot ask for %o, or edit it in", async (options) => {
  const { mod, ann } = await europe();
  expect((await ann.run(ENGAGE, { ...FORCES, ...options })).words).toContain("Only a moderator can set");
  const request = await ann.run(ENGAGE, FORCES);
  expect((await fill(ann, request, "Edit", options)).words).toContain("Only a moderator can set");
  expect((await fill(mod, request, "Edit", options)).refused).toBeUndefined();
});

describe("an acceptance", () => {
  const CHANGES = [
    ["army edit", { name: "First Army", holds: "900,000" }],
    ["army edit", { name: "Verdun Corps", holds: "10" }],
    ["nation edit", { name: "Germany", tier: 1 }],
  ];

  test.each(CHANGES)("is cleared by /%s %o", async (command, options) => {
    const { mod, ann, bob, must, expectTrueLog } = await europe();
    const accepted = await bob.press(await ann.run(ENGAGE, ARMIES), "Accept");
    await must(command, options);
    const { words } = await mod.press(accepted, "Roll");
    expect(words).toContain("The defender had not agreed");
    expect(words).not.toContain("🤝");
    await expectTrueLog();
  });

  test.each(CHANGES)("is not taken from a card that was drawn before /%s %o", async (command, options) => {
    const { mod, ann, bob, must } = await europe();
    const request = await ann.run(ENGAGE, ARMIES);
    await must(command, options);
    const present = await bob.press(request, "Accept");
    expect(present.refused).toBe(true);
    expect((await mod.press(await bob.press(present, "Accept"), "Roll")).words).toContain("The defender agreed");
  });

  test("that was cleared is asked for again", async () => {
    const { ann, bob, must } = await europe();
    const accepted = await bob.press(await ann.run(ENGAGE, ARMIES), "Accept");
    await must(...CHANGES[0]);
    const card = await fill(bob, accepted, "Change my side", {});
    expect(card.words).toContain(`It has changed since <@${BOB}> accepted`);
    expect(labelsOf(card)).toContain("Accept");
  });

  test("of other forces than were rolled fails the check of the log", async () => {
    const { table, mod, ann, bob } = await europe();
    await mod.press(await bob.press(await ann.run(ENGAGE, ARMIES), "Accept"), "Roll");
    const log = await table.entries();
    const shrunk = forged(log, first(log, "accept"), ({ saw }) => Object.assign(saw.attacker[0], { troops: 1 }));
    expect(flawIn(shrunk)?.why).toContain("did not accept this battle");
  });
});
