import { expect, test } from "vitest";
import { grouped } from "../../src/engine/words.ts";
import { ANN, BOB, MOD, OTHER_MOD } from "../support/table.ts";
import { lossesOf, openCampaign } from "./campaign.ts";

const BOTH = { Norvane: 100_000, Eskar: 100_000 };

test("a battle between unregistered names leaves the ledger alone", async () => {
  const { fight, table, wars } = await openCampaign(BOTH);
  await fight("Rebels 1000", "Pirates 1000");
  expect(JSON.parse((await table.entries()).at(-1).body).ledger).toBeUndefined();
  expect(await wars()).toEqual([]);
});

test("each registered nation takes its own losses, whatever the case, and the card shows what is left", async () => {
  const { fight, nation } = await openCampaign(BOTH);
  const reply = await fight("Rebels 3000; NORVANE 50,000", "eskar 40,000");
  const { attacker, defender } = lossesOf(reply);
  expect(await nation("Norvane")).toMatchObject({ troops: 100_000 - attacker[1], missing: attacker[1] });
  expect((await nation("Eskar")).troops).toBe(100_000 - defender[0]);
  expect(reply.words).toContain(grouped(100_000 - attacker[1]));
});

test("committing more than a nation has needs confirming, and it then loses at most what it had", async () => {
  const { refusal, mod, nation, run } = await openCampaign({ Norvane: 10 });
  const warned = await refusal("battle kalranian roll", { attacker: "Norvane 50,000", defender: "Rebels 50,000" });
  expect(warned.words).toContain("Norvane commits 50,000 but has 10 free");
  await mod.press(warned, "Roll anyway");
  expect(await nation("Norvane")).toMatchObject({ troops: 0, missing: 10 });
  await run("log void", { code: "1", reason: "mistake" });
  expect((await nation("Norvane")).troops).toBe(10);
});

test("troops in an unfinished fight are not free, and War Dice survivors are what remains", async () => {
  const { skirmish, refusal, mod, nation } = await openCampaign({ Norvane: 3000, Eskar: 3000 });
  const open = await skirmish("Norvane 2500", "Eskar 2500");
  const warned = await refusal("battle kalranian roll", { attacker: "Norvane 501", defender: "Rebels 500" });
  expect(warned.words).toContain("has 500 free, with 2,500 in unfinished fights");
  const done = await mod.press(open, "attacker-retreats");
  expect(await nation("Norvane")).toMatchObject({ committed: 0, troops: 3000 - lossesOf(done).attacker[0] });
});

test("a name that nearly matches, or has been given up, is pointed out before the roll", async () => {
  const { refusal, run } = await openCampaign(BOTH);
  const roll = async (attacker) => (await refusal("battle kalranian roll", { attacker, defender: "Rebels 500" })).words;
  expect(await roll("Norvain 500")).toContain('Did you mean "Norvane"?');
  await run("nation edit", { name: "Eskar", rename: "Pell" });
  expect(await roll("Eskar 500")).toContain('Did you mean "Pell"?');
});

test("another usual name of a registered nation is that nation, in the game that knows it", async () => {
  const { engage, fight, nation } = await openCampaign({ "United States": 100_000, Britain: 100_000 });
  await engage("the U.S.A. 500", "United Kingdom 500");
  for (const name of ["United States", "Britain"]) expect((await nation(name)).lost).toBe(60);
  expect((await fight("USA 500", "Rebels 500")).words).toContain("Not on the ledger: USA and Rebels");
});

test("an owner presses its side's buttons and is pinged, even after a rename, which does not shed the losses", async () => {
  const { run, skirmish, table, nation } = await openCampaign({ Eskar: 3000 });
  await run("nation add", { name: "Norvane", troops: "3000", owner: ANN });
  const open = await skirmish("Norvane 2500", "Eskar 2500");
  await run("nation edit", { name: "Norvane", rename: "Halcyon" });
  expect((await table.as(BOB).press(open, "attacker-retreats")).refused).toBe(true);
  expect((await table.as(ANN).press(open, "defender-retreats")).refused).toBe(true);
  const done = await table.as(ANN).press(open, "attacker-retreats");
  expect(done.followUps[0].ping.members).toEqual([ANN]);
  expect(await nation("Halcyon")).toMatchObject({ committed: 0, troops: 3000 - lossesOf(done).attacker[0] });
});

test("an owner who rolls is marked as taking part", async () => {
  const { run, fight } = await openCampaign();
  await run("nation add", { name: "Norvane", troops: "3000", owner: MOD });
  expect((await fight("Norvane 500", "Rebels 500")).words).toMatch(/took part|taking part/);
});

test("a hidden battle touches the ledger only when revealed, and finds the nation that then had the name", async () => {
  const { run, fight, nation, wars } = await openCampaign(BOTH);
  const [lost] = lossesOf(await fight("Norvane 50,000", "Eskar 50,000", { hidden: true })).attacker;
  expect(await nation("Norvane")).toMatchObject({ troops: 100_000, committed: 0, lines: 1 });
  expect(await wars()).toEqual([]);
  await run("nation edit", { name: "Norvane", rename: "Halcyon" });
  await run("nation add", { name: "Norvane", troops: "7000" });
  await run("log reveal", { code: "1" });
  expect((await nation("Halcyon")).troops).toBe(100_000 - lost);
  expect((await nation("Norvane")).troops).toBe(7000);
  expect((await wars())[0].name).toBe("Halcyon v Eskar");
});

test("a void gives back the losses and frees committed troops", async () => {
  const { run, fight, skirmish, nation } = await openCampaign(BOTH);
  await fight("Norvane 50,000", "Eskar 50,000");
  await skirmish("Norvane 2500", "Eskar 2500");
  for (const code of ["1", "2"]) await run("log void", { code, reason: "mistake" });
  expect(await nation("Norvane")).toMatchObject({ troops: 100_000, missing: 0, lost: 0, committed: 0 });
});

test("an amendment moves the losses to the nation that should have had them", async () => {
  const { run, fight, nation, wars, table } = await openCampaign({ ...BOTH, Pell: 100_000 });
  const [lost] = lossesOf(await fight("Norvane 50,000", "Eskar 50,000")).defender;
  const amended = await run("log amend", { code: "1", option: "defender", value: "Pell 50,000", reason: "mix-up" });
  // If the defender won, the amendment changes the winner.
  if (amended.data.waiting) await table.as(OTHER_MOD).press(amended, "Approve");
  expect(await nation("Eskar")).toMatchObject({ troops: 100_000, missing: 0 });
  expect((await nation("Pell")).troops).toBe(100_000 - lost);
  expect((await wars()).filter(({ ended }) => ended === null).map(({ name }) => name)).toEqual(["Norvane v Pell"]);
});

test("an amendment does not charge a nation that was registered after the battle", async () => {
  const { run, fight, nation } = await openCampaign(BOTH);
  await fight("Norvane 50,000", "Pell 50,000");
  await run("nation add", { name: "Pell", troops: "9000" });
  await run("log amend", { code: "1", option: "attacker", value: "Norvane 51,000", reason: "typo" });
  expect((await nation("Pell")).troops).toBe(9000);
});

test("a void names the replenishment in its way, and once confirmed leaves that total alone", async () => {
  const { run, refusal, mod, engage, nation } = await openCampaign({ France: 100_000, Italy: 100_000 });
  const [lost] = lossesOf(await engage("France 50,000", "Italy 50,000")).attacker;
  await run("nation replenish", { name: "France", troops: "100" });
  const warned = await refusal("log void", { code: "1", reason: "mistake" });
  expect(warned.words).toContain("Line 3: +100 replenished");
  expect(warned.words).toContain("/nation adjust");
  await mod.press(warned, "Void anyway");
  expect(await nation("France")).toMatchObject({ troops: 100_100 - lost, missing: 0 });
  expect((await nation("Italy")).troops).toBe(100_000);
});

test("an amendment that would take a total below zero names what drained it", async () => {
  const { run, refusal, mod, fight, nation } = await openCampaign(BOTH);
  await fight("Norvane 50,000", "Eskar 50,000");
  const dead = (await nation("Norvane")).troops - 1;
  await run("nation adjust", { name: "Norvane", troops: `-${dead}`, reason: "plague" });
  const warned = await refusal("log amend", { code: "1", option: "attacker", value: "Norvane 55,000", reason: "typo" });
  expect(warned.words).toMatch(/below zero\.\nLine 3: −[\d,]+ adjusted \(plague\)/);
  await mod.press(warned, "Amend anyway");
  expect((await nation("Norvane")).troops).toBe(1);
});

test("traits fill in a battle's recorded input, so it verifies after they change", async () => {
  const { run, engage, skirmish } = await openCampaign();
  await run("nation add", { name: "Norvane", troops: "100k", tier: "2", morale: "popular", kind: "immortal" });
  const { data } = await engage("Norvane 8000", "France 8000");
  expect(data.input.attacker[0].notes).toEqual(["tier 2", "popular"]);
  expect((await skirmish("Norvane 2500", "Rebels 2500")).data.input["attacker-kind"]).toBe("immortal");
  await run("nation edit", { name: "Norvane", tier: "5" });
  expect((await run("log show", { code: "1" })).data.outcome).toEqual(data.outcome);
  await run("verify", { code: data.code });
});
