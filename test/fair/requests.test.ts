import { describe, expect, test } from "vitest";
import { forEachAction } from "../../src/engine/ruleset.ts";
import { writeOption } from "../../src/reading/write.ts";
import { games } from "../../src/rulesets/index.ts";
import { tableWith } from "../commands/rulebook/support.ts";
import { first, flawIn, forged } from "../log/forge.ts";
import { ANN, BOB, MOD } from "../support/table.ts";
import { fill, labelsOf, openWar, pingedBy } from "./war.ts";

const FORCES = { attacker: "Norvane 50,000", defender: "Eskar 100" };

async function requested(options = {}, command = "request kalranian roll") {
  const war = await openWar({ Norvane: ANN, Eskar: BOB });
  return { ...war, request: await war.ann.run(command, { ...FORCES, ...options }) };
}

describe("the defender", () => {
  test("is pinged, alone may accept, and is named on the battle's card as agreeing", async () => {
    const { mod, ann, bob, request, expectTrueLog } = await requested();
    expect(pingedBy(request)).toEqual([BOB]);
    for (const other of [ann, mod]) expect((await other.press(request, "Accept")).refused).toBe(true);
    const accepted = await bob.press(request, "Accept");
    expect(pingedBy(accepted)).toEqual([ANN]);
    expect(labelsOf(accepted)).not.toContain("Accept");
    expect((await mod.press(request, "Roll")).words).toContain(`The defender agreed: <@${BOB}>`);
    await expectTrueLog();
  });

  test("need not be waited for, and the card then says so", async () => {
    const { mod, request } = await requested();
    expect((await mod.press(request, "Roll")).words).toContain("The defender had not agreed");
  });

  test("changes their side in a form, which is what gets rolled, and agrees by doing so", async () => {
    const { mod, ann, bob, request, expectTrueLog } = await requested();
    expect((await ann.press(request, "Change my side")).refused).toBe(true);
    const changed = await fill(bob, request, "Change my side", { defender: "Eskar 60k; Pell 5k" });
    const rolled = await mod.press(changed, "Roll");
    expect(rolled.data.input.defender.map(({ troops }) => troops)).toEqual([60_000, 5000]);
    expect(rolled.words).toContain("The defender agreed");
    await expectTrueLog();
  });

  test("cannot touch the attacker's side or slip out of the battle, and loses nothing that was typed", async () => {
    const { bob, request } = await requested();
    expect((await fill(bob, request, "Change my side", { attacker: "Norvane 1" })).words).toContain(
      "not the defender's",
    );
    const refusal = await fill(bob, request, "Change my side", { defender: "Togo 5" });
    expect(refusal.words).toContain("keep that name");
    expect((await bob.press(refusal, "Correct it")).form.fields[0].value).toBe("Togo 5");
  });

  test("who is only mentioned stays the side's player after retyping it", async () => {
    const { carl, request } = await requested({ defender: "Togo <@100000000000000013> 100" });
    const { data } = await fill(carl, request, "Change my side", { defender: "Togo 900" });
    expect(data.input.defender).toEqual([{ name: "Togo", troops: 900, player: "100000000000000013" }]);
  });
});

describe("a challenge", () => {
  test("cannot be rolled until the defender fills it in", async () => {
    const { mod, bob, request, expectTrueLog } = await requested({ defender: "Eskar" });
    expect(pingedBy(request)).toEqual([BOB]);
    expect((await mod.run("log pending")).words).toContain("Norvane v Eskar");
    const roll = { buttons: [{ id: request.buttons[0].id.replace("side", "roll"), label: "Roll" }] };
    expect((await mod.press(roll, "Roll")).words).toContain("This is a challenge");
    expect((await fill(bob, request, "Change my side", {})).refused).toBe(true);
    const filled = await fill(bob, request, "Change my side", { defender: "45k" });
    expect((await mod.press(filled, "Roll")).data.input.defender).toEqual([{ name: "Eskar", troops: 45_000 }]);
    await expectTrueLog();
  });

  test("that a moderator fills in is not agreed to", async () => {
    const { mod, request } = await requested({ defender: "Eskar" });
    const filled = await fill(mod, request, "Change my side", { defender: "Eskar 5" });
    expect(pingedBy(filled)).toEqual([ANN, BOB]);
    const { words } = await mod.press(filled, "Roll");
    expect(words).toContain("The defender had not agreed");
    expect(words).toContain(`edited by <@${MOD}>`);
  });

  test("may leave out any option that the defender must give", async () => {
    const sides = { attacker: "Norvane", defender: "Eskar", "attacker-magnitude": 3 };
    const { mod, bob, request } = await requested(sides, "request magnitude roll");
    expect(request.data.blanks).toEqual(["defender-magnitude"]);
    const filled = await fill(bob, request, "Change my side", { "defender-magnitude": "1" });
    expect((await mod.press(filled, "Roll")).data.input["defender-magnitude"]).toBe(1);
  });

  test("works under a server's own rulebook, however many options the defender has", async () => {
    const inputs = ["a", "b", "c", "e", "f"].map((name) => `input each ${name}_corps: number 0 to 9\n`);
    const { table, mod } = await tableWith(`rulebook 1: Duel\n${inputs.join("")}attacker wins\n`);
    const attackers = Object.fromEntries([..."abcef"].map((name) => [`attacker-${name}-corps`, 1]));
    const request = await mod.run("request duel roll", { ...FORCES, ...attackers, defender: `Eskar <@${BOB}>` });
    const boxes = Object.fromEntries([..."abc"].map((name) => [`defender-${name}-corps`, "2"]));
    const rest = { "other options": "defender-e-corps: 3\ndefender-f-corps: 4" };
    const filled = await fill(table.as(BOB), request, "Change my side", { defender: "900", ...boxes, ...rest });
    expect((await mod.press(filled, "Roll")).data.input["defender-f-corps"]).toBe(4);
    expect(flawIn(await table.entries())).toBeUndefined();
  });

  test("is not made of a mistyped count, or of an attacker with none", async () => {
    const { ann } = await openWar({});
    for (const slip of [{ defender: "Eskar 5kk" }, { defender: "Eskar 0" }, { attacker: "Norvane" }]) {
      expect((await ann.run("request kalranian roll", { ...FORCES, ...slip })).refused).toBe(true);
    }
  });
});

describe("an edit", () => {
  test("is for the asker or a moderator, clears the acceptance, and pings the defender again", async () => {
    const { mod, ann, bob, request, expectTrueLog } = await requested();
    const accepted = await bob.press(request, "Accept");
    expect((await bob.press(accepted, "Edit")).refused).toBe(true);
    const edited = await fill(ann, accepted, "Edit", { attacker: "Norvane 900,000" });
    expect(pingedBy(edited)).toEqual([BOB]);
    expect((await mod.press(edited, "Roll")).words).toContain("The defender had not agreed");
    await expectTrueLog();
  });

  test("makes the old card's Roll and Accept do nothing but show the new one", async () => {
    const { table, mod, ann, bob, request } = await requested();
    await fill(ann, request, "Edit", { attacker: "Norvane 900,000" });
    const before = await table.entries();
    expect((await bob.press(request, "Accept")).refused).toBe(true);
    const stale = await mod.press(request, "Roll");
    expect(stale.words).toContain("900,000");
    expect(await table.entries()).toEqual(before);
    expect((await mod.press(stale, "Roll")).data.input.attacker[0].troops).toBe(900_000);
  });

  test("leaves each card's code leading to what that card said", async () => {
    const { ann, request } = await requested();
    const edited = await fill(ann, request, "Edit", { attacker: "Norvane 900,000" });
    expect((await ann.run("verify", { code: request.data.code })).words).toMatch(/changed since.*50,000/s);
    expect((await ann.run("verify", { code: edited.data.code })).words).toContain("900,000");
  });

  test("reaches the options that have no box of their own, one to a line", async () => {
    const { ann } = await openWar({});
    const request = await ann.run("request 1965 engage", {
      attacker: "Israel 900",
      defender: "Iran 800",
      "attacker-factor": "1.0625",
    });
    expect(request.words).toContain("attacker-factor: 1.0625");
    expect((await ann.press(request, "Edit")).form.fields).toHaveLength(5);
    const { data } = await fill(ann, request, "Edit", { "other options": "Defender fatigue: 2\nattacker-factor:" });
    expect(JSON.parse(JSON.stringify(data.input))).toEqual({
      ...request.data.input,
      "attacker-factor": undefined,
      "defender-fatigue": 2,
    });
  });
});

test("every example's options read back as a form writes them", () => {
  forEachAction(games, (_, { input, examples }) => {
    for (const parsed of examples.map((example) => input.parse(example))) {
      const written = Object.entries(parsed).map(([name, value]) => [name, writeOption(value)]);
      expect(input.parse(Object.fromEntries(written))).toEqual(parsed);
    }
  });
});

test("the checker refuses an agreement that was not given or was cleared, and a defender's change to the attacker", async () => {
  const { table, mod, ann, bob, request } = await requested();
  const changed = await fill(bob, request, "Change my side", { defender: "Eskar 200" });
  await mod.press(await fill(ann, changed, "Edit", { attacker: "Norvane 900,000" }), "Roll");
  const log = await table.entries();
  const why = (kind, edit) => flawIn(forged(log, first(log, kind), edit))?.why;
  expect(why("step", ({ start }) => Object.assign(start.request, { agreed: BOB }))).toContain("not what entry");
  expect(why("step", ({ start }) => delete start.request.editedBy)).toContain("not what entry");
  expect(why("accept", ({ input }) => Object.assign(input.attacker[0], { troops: 1 }))).toContain("attacker's side");
});

test("declining a request against one's own nation is marked, even after editing it", async () => {
  const { mod, bob, outsider } = await openWar();
  const ask = () => bob.run("request kalranian roll", { attacker: "Eskar 900", defender: "Norvane 100" });
  const decline = async (member, card) => (await fill(member, card, "Decline", { reason: "No" })).words;
  expect(await decline(mod, await ask())).toContain("against their own nation");
  expect(await decline(mod, await fill(mod, await ask(), "Edit", { defender: "Togo 5" }))).toContain("own nation");
  expect(await decline(outsider, await ask())).not.toContain("took part");
});

test("a request that is rolled in a later turn than it was made says so", async () => {
  const { mod, ann } = await openWar({});
  await mod.run("calendar set", { date: "1914-08-04", turn: 3 });
  const [prompt, late] = [
    await ann.run("request kalranian roll", FORCES),
    await ann.run("request kalranian roll", FORCES),
  ];
  expect((await mod.press(prompt, "Roll")).words).not.toContain("Asked for in turn");
  await mod.run("calendar advance", { months: 1 });
  expect((await mod.press(late, "Roll")).words).toContain("Asked for in turn 3, rolled in turn 4");
});
