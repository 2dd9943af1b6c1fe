import { expect, test } from "vitest";
import { flawIn } from "../log/forge.ts";
import { ANN, BOB, MOD, openTable } from "../support/table.ts";
import { FIGHT, labelsOf, openWar, pingedBy } from "./war.ts";

const BATTLE = "battle wardice fight";

async function fighting(owners?, forces = {}) {
  const war = await openWar(owners);
  return { ...war, card: await war.mod.run(BATTLE, { ...FIGHT, ...forces }) };
}

const expectBarred = async (mod, card) =>
  expect((await mod.press(card, "defender-surrenders")).words).toContain("a moderator who takes no part");

test("a moderator who takes part chooses only for their own side", async () => {
  const { mod, bob, card } = await fighting();
  await expectBarred(mod, card);
  expect((await mod.press(card, "Eskar retreats")).refused).toBe(true);
  const waiting = await mod.press(card, "Assault");
  expect(waiting.data).toBeUndefined();
  expect(pingedBy(waiting)).toEqual([BOB]);
  expect((await bob.press(card, "Assault")).words).toContain(`<@${MOD}> and <@${BOB}>`);
});

test("they choose for a side that has no player, as an outsider does for any", async () => {
  const alone = await fighting({ Norvane: MOD });
  expect((await alone.mod.press(alone.card, "Assault")).words).toContain("step 2");
  const { outsider, card } = await fighting();
  expect((await outsider.press(card, "Assault")).words).toContain("step 2");
});

test("a token ally in the enemy's force does not give them the enemy's buttons", async () => {
  const { mod, card } = await fighting(undefined, { defender: `Eskar 2,400; Vey <@${MOD}> 1` });
  await expectBarred(mod, card);
});

test("taking the enemy's nation in mid-fight does not take its buttons from its player", async () => {
  const { mod, bob, card, handOver } = await fighting();
  await handOver("Eskar", MOD);
  await expectBarred(mod, card);
  expect((await bob.press(card, "Eskar retreats")).data.outcome.verdict).toBe("retreat");
});

test("a nation that changes hands in mid-fight is played by its new owner", async () => {
  const { ann, bob, card, handOver } = await fighting();
  await handOver("Eskar", ANN);
  expect((await bob.press(card, "Eskar retreats")).refused).toBe(true);
  expect((await ann.press(card, "Eskar retreats")).data.outcome.verdict).toBe("retreat");
});

test("buttons name the nation, and a surrender asks once more", async () => {
  const { table, bob, card } = await fighting();
  expect(labelsOf(card)).toEqual(expect.arrayContaining(["Norvane retreats", "Eskar retreats", "Eskar surrenders"]));
  const before = await table.entries();
  const question = await bob.press(card, "Eskar surrenders");
  expect(question.private).toBe(true);
  expect(await table.entries()).toEqual(before);
  expect((await bob.press(question, "Eskar surrenders")).data.outcome.verdict).toBe("surrender");
});

test("a long name leaves a button its verb, and at a terminal a surrender is one step", async () => {
  const mod = (await openTable({ server: "local" })).as(MOD);
  const card = await mod.run(BATTLE, { ...FIGHT, defender: `${"Eskar ".repeat(13)} 2,400` });
  expect(card.buttons.find(({ id }) => id.endsWith("defender-surrenders")).label).toMatch(/^.{30} surrenders$/);
  expect((await mod.press(card, "defender-surrenders")).data.outcome.verdict).toBe("surrender");
});

test("players are pinged when a fight opens, and when a choice waits on them", async () => {
  const { ann, bob, outsider, card } = await fighting({ Norvane: ANN, Eskar: BOB });
  expect(pingedBy(card)).toEqual([ANN, BOB]);
  const second = await outsider.press(card, "Assault");
  expect(pingedBy(second)).toEqual([ANN, BOB]);
  await ann.press(second, "Assault");
  expect(pingedBy(await bob.press(second, "Assault"))).toEqual([ANN]);
});

test("a moderator who takes part cannot fight on in secret, and the channel hears nothing of the attempt", async () => {
  const { mod, card } = await fighting(undefined, { hidden: true });
  expect(await mod.press(card, "Assault")).toMatchObject({ refused: true, private: true });
});

test("at a terminal, where there is nobody else, asking for a battle is no stake in it", async () => {
  const table = await openTable({ server: "local" });
  const mod = table.as(MOD);
  const card = await mod.press(
    await mod.run("request wardice fight", { ...FIGHT, defender: `Eskar <@${BOB}> 2,400` }),
    "Roll",
  );
  expect((await mod.press(card, "Assault")).words).toContain("step 2");
  expect((await mod.run("log void", { code: "1", reason: "a test" })).words).toContain("#1 is void");
  expect(flawIn(await table.entries())).toBeUndefined();
});
