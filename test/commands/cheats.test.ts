import { describe, expect, test } from "vitest";
import { summaryOf } from "../log/forge.ts";
import { ANN, BOB, MOD, OTHER_MOD, openTable } from "../support/table.ts";

const HOUR = 3_600_000;

async function campaign(nations = {}) {
  const table = await openTable();
  const mod = table.as(MOD);
  for (const [name, more] of Object.entries(nations)) await mod.run("nation add", { name, troops: "100,000", ...more });
  return {
    table,
    mod,
    engage: (attacker, defender, more = {}) => mod.run("battle 1965 engage", { attacker, defender, ...more }),
    amend: (code, option, value) => mod.run("log amend", { code, option, value, reason: "typo" }),
  };
}

describe("an amendment", () => {
  test("cannot put the real foe in a dummy's place without a second moderator, and then shows the earlier meeting", async () => {
    const { table, engage, amend } = await campaign();
    await engage("Mali 100", "Chad 900");
    await engage("Mali 900", "Togo 100");
    const proposal = await amend("2", "defender", "Chad 100");
    expect(proposal.data.waiting).toBe(true);

    const { words } = await table.as(OTHER_MOD).press(proposal, "Approve");
    expect(words).toContain(`Amended by <@${MOD}>, approved by <@${OTHER_MOD}> (defender): typo`);
    expect(words).toContain("also met in the day before: #1");
    expect(summaryOf(await table.entries()).battles).toBe(2);
  });

  test("that commits more than the nation has must be confirmed, and one that commits fewer need not be", async () => {
    const { mod, engage, amend } = await campaign({ Mali: {} });
    await engage("Mali 100,000", "Chad 100");
    expect((await amend("1", "attacker", "Mali 99,000")).refused).toBeUndefined();
    const warning = await amend("1", "attacker", "Mali 150,000");
    expect(warning.words).toContain("Mali commits 150,000 but has");
    expect((await mod.press(warning, "Amend anyway")).data.input.attacker[0].troops).toBe(150_000);
  });

  test("is refused, not ignored, where what the ledger filled in would outrank it", async () => {
    const { engage, amend } = await campaign({ France: { morale: "revered" } });
    await engage("France 1,000", "Italy 1,000");
    expect((await amend("1", "attacker-morale", "rebellion")).words).toContain("filled in for attacker");
    expect((await amend("1", "terrain", "stream")).data.outcome.verdict).toBe("attacker-strong");
  });

  test("that is still proposed lapses when its battle is voided", async () => {
    const { table, mod, engage, amend } = await campaign();
    await engage("Mali 900", "Chad 100");
    const proposal = await amend("1", "defender", "Chad 9,000");
    await mod.run("log void", { code: "1", reason: "again" });
    expect((await mod.run("log pending")).data.petitions).toEqual([]);
    expect((await table.as(OTHER_MOD).press(proposal, "Approve")).words).toContain("Lapsed");
  });
});

describe("a nation", () => {
  test("is not handed to another player by a mention without a moderator's word", async () => {
    const { table, mod } = await campaign({ Eskar: { owner: BOB } });
    const forces = { attacker: "Norvane 500", defender: `Eskar <@${ANN}> 500` };
    const request = await table.as(ANN).run("request wardice fight", forces);
    const warning = `<@${ANN}> would play Eskar, which belongs to <@${BOB}>.`;
    expect(request.words).toContain(warning);
    const unasked = await mod.press(request, "Roll");
    expect(await mod.press(unasked, "Roll anyway")).toMatchObject({
      refused: true,
      text: expect.stringContaining(warning),
    });
  });

  test("keeps its fight's buttons when it is renamed and another takes its name", async () => {
    const { table, mod } = await campaign({ Eskar: { owner: BOB } });
    const fight = await mod.run("battle wardice fight", { attacker: "Norvane 500", defender: "Eskar 500" });
    await mod.run("nation edit", { name: "Eskar", rename: "Greater Pell" });
    await mod.run("nation add", { name: "Eskar", troops: "5", owner: ANN });
    expect((await table.as(ANN).press(fight, "defender-retreats")).refused).toBe(true);
    expect((await table.as(BOB).press(fight, "defender-retreats")).data.outcome.verdict).toBe("retreat");
  });

  test("cannot hide a reroll, or lose its history, by being renamed", async () => {
    const { mod } = await campaign({ Eskar: {} });
    await mod.run("battle kalranian roll", { attacker: "Norvane 500", defender: "Eskar 500" });
    await mod.run("nation edit", { name: "Eskar", rename: "Pell" });
    const again = await mod.run("battle kalranian roll", { attacker: "Norvane 500", defender: "Pell 500" });
    expect(again.words).toContain("also met in the day before: #1");
    expect((await mod.run("log list", { nation: "Pell" })).data.battles).toHaveLength(2);
  });

  test("cannot hide a reroll among fifty allies, swapped sides and other rolls", async () => {
    const mod = (await openTable()).as();
    const allies = (prefix) => Array.from({ length: 49 }, (_, place) => `${prefix}${place}: 1`).join("; ");
    const battle = (attacker, defender) => mod.run("battle kalranian roll", { attacker, defender });
    await battle("Norvane 500", "Eskar 500");
    await battle("Norvane 500; Eskar 500", "Pell 500");
    for (let roll = 0; roll < 20; roll++) await mod.run("roll", { dice: "d6" });
    const again = await battle(`${allies("A")}; Eskar: 500`, `${allies("D")}; Norvane: 500`);
    expect(again.words).toMatch(/also met in the day before: #1(?![\d,]| and)/);
  });

  test("that met another both ways round has each such battle listed once", async () => {
    const mod = (await openTable()).as();
    const battle = (attacker, defender) => mod.run("battle kalranian roll", { attacker, defender });
    for (let times = 0; times < 10; times++) await battle("Ash 5; Oak 5", "Elm 5; Pell 5");
    for (let times = 0; times < 13; times++) await battle("Norvane 5", "Eskar 5");
    const { words } = await battle("Ash 5; Elm 5", "Oak 5; Pell 5");
    expect(/day before: (.*)/.exec(words)[1].match(/\d+/g).map(Number)).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9, 10]);
  });

  test("is not put back at war by revealing a battle from before the peace", async () => {
    const { table, mod } = await campaign({ Norvane: {}, Eskar: {} });
    await mod.run("war declare", { attacker: "Norvane", defender: "Eskar" });
    await mod.run("battle kalranian roll", { attacker: "Norvane 500", defender: "Eskar 500", hidden: true });
    table.clock += HOUR;
    await mod.run("war peace", { war: "1" });
    table.clock += 48 * HOUR;
    await mod.run("log reveal", { code: "1" });
    expect((await mod.run("nation replenish", { name: "Norvane" })).words).toContain("now 100,000");
    expect((await mod.run("war show", { war: "1" })).words).toContain("#1");
  });

  test("back from retirement with a new total does not get its old losses back as well", async () => {
    const { mod, engage } = await campaign({ Mali: {} });
    await engage("Mali 10,000", "Chad 10,000");
    await mod.run("nation retire", { name: "Mali" });
    await mod.run("nation add", { name: "Mali", troops: "100,000" });
    expect((await mod.run("nation replenish", { name: "Mali" })).refused).toBe(true);
    expect((await mod.run("log void", { code: "1", reason: "x" })).words).toContain("has been given a new total since");
  });
});
