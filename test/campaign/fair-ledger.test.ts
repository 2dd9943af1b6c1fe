import { expect, test } from "vitest";
import { BOB } from "../support/table.ts";
import { HOUR, lossesOf, openCampaign } from "./campaign.ts";

const THREE = { Ash: 100_000, Elm: 100_000, Oak: 100_000 };
const EUROPE = { France: 100_000, Italy: 100_000 };

test("a nation that takes its enemy's name is not at war with itself", async () => {
  const { run } = await openCampaign(THREE);
  await run("war declare", { attacker: "Ash", defender: "Rebels" });
  await run("nation edit", { name: "Ash", rename: "Rebels" });
  await run("nation edit", { name: "Rebels", rename: "Republic" });
  const { belligerents } = (await run("war show", { war: "1" })).data.war;
  expect(belligerents).toMatchObject([
    { name: "Republic", nation: 1 },
    { name: "Rebels", nation: null },
  ]);
});

test("a foe that is registered during its war is in it", async () => {
  const { run } = await openCampaign(THREE);
  await run("war declare", { attacker: "Ash", defender: "Rebels" });
  await run("nation add", { name: "Rebels", troops: "5" });
  expect((await run("nation show", { name: "Rebels" })).words).toContain("In war 1");
});

test("a list of nations in a declaration is no phantom nation", async () => {
  const { run, refusal, mod } = await openCampaign(THREE);
  expect((await run("war declare", { attacker: "Ash, Elm", defender: "Oak" })).words).toContain(
    "Ash and Elm against Oak",
  );
  const asked = await refusal("war declare", { attacker: "Oak, Pirates", defender: "Trinidad and Tobago" });
  expect((await mod.press(asked, "2 nations")).words).toContain("Oak and Pirates against Trinidad and Tobago");
});

test("a card says when its battle opens or widens a war, and one between allies asks first", async () => {
  const { fight, refusal, mod } = await openCampaign(THREE);
  expect((await fight("Ash 500", "Oak 500")).words).toContain("This opens war 1");
  expect((await fight("Ash 500", "Oak 500")).words).not.toContain("war 1");
  expect((await fight("Ash 500; Elm 500", "Oak 500")).words).toContain("This brings Elm into war 1");
  const warned = await refusal("battle kalranian roll", { attacker: "Ash 500", defender: "Elm 500" });
  expect(warned.words).toContain("Ash and Elm are allies in war 1");
  expect((await mod.press(warned, "Roll anyway")).words).toContain("This opens war 2");
});

test("a request from before a peace asks first, and one from an earlier turn says so", async () => {
  const { run, table, mod } = await openCampaign(THREE);
  await run("calendar set", { date: "1914-08-04" });
  await run("war declare", { attacker: "Ash", defender: "Oak" });
  const request = await table.as(BOB).run("request kalranian roll", { attacker: "Ash 500", defender: "Oak 500" });
  table.clock += HOUR;
  await run("war peace", { war: "1" });
  await run("calendar advance");
  const warned = await mod.press(request, "Roll");
  expect(warned.words).toContain("before the peace in war 1");
  expect((await mod.press(warned, "Roll anyway")).words).toContain("Asked for in turn 1, rolled in turn 2");
});

test("an amendment uses the traits that were on file at the time, under the name of the time", async () => {
  const { run, engage } = await openCampaign({ Italy: 100_000 });
  await run("nation add", { name: "Ash", troops: "100k", tier: "2" });
  await engage("Ash 50,000", "Italy 10,000");
  await run("nation edit", { name: "Ash", tier: "1", rename: "Elm" });
  const { data } = await run("log amend", { code: "1", option: "attacker", value: "Ash 51,000", reason: "typo" });
  expect(data.input.attacker).toEqual([{ name: "Ash", troops: 51_000, notes: ["tier 2"] }]);
});

test.for([199, 200, 401])("it finds the newest of them, %i changes to the campaign earlier", async (changes) => {
  const { run, engage } = await openCampaign({ Italy: 100_000 });
  await run("nation add", { name: "Ash", troops: "100k", tier: "3" });
  await run("nation edit", { name: "Ash", tier: "2" });
  const gift = () => run("nation adjust", { name: "Italy", troops: "+1", reason: "gift" });
  await Promise.all(Array.from({ length: changes }, gift));
  await engage("Ash 50,000", "Italy 10,000");
  await run("nation edit", { name: "Ash", tier: "1" });
  const { data } = await run("log amend", { code: "1", option: "attacker", value: "Ash 51,000", reason: "typo" });
  expect(data.input.attacker).toEqual([{ name: "Ash", troops: 51_000, notes: ["tier 2"] }]);
});

test("an adjustment shows what is still owed, and can settle it", async () => {
  const { run, refusal, engage, nation } = await openCampaign(EUROPE);
  const [lost] = lossesOf(await engage("France 1000", "Italy 1000")).attacker;
  expect((await run("nation adjust", { name: "France", troops: "+5", reason: "gift" })).words).toContain(
    `${lost} are still to be replenished`,
  );
  await run("nation adjust", { name: "France", troops: `+${lost}`, settle: true, reason: "given back" });
  expect((await refusal("nation replenish", { name: "France" })).words).toContain("no losses");
  expect((await nation("France")).troops).toBe(100_005);
});

test("replenishing the dead of WWI asks first during a war, and not after it", async () => {
  const { run, refusal, mod } = await openCampaign(EUROPE);
  await run("battle wwi land", { attacker: "France 90k", defender: "Italy 90k" });
  const warned = await refusal("nation replenish", { name: "France" });
  expect(warned.words).toContain("still at war");
  expect((await mod.press(warned, "Replenish anyway")).refused).toBeUndefined();
  await run("war peace", { war: "1" });
  await run("nation replenish", { name: "Italy" });
});

test("setting the calendar back revives neither fatigue nor surprise", async () => {
  const { run, engage } = await openCampaign(EUROPE);
  await run("calendar set", { date: "1965-01-01" });
  await run("war declare", { attacker: "France", defender: "Italy" });
  await engage("France 1000", "Italy 1000");
  await run("calendar advance");
  await run("calendar set", { date: "1965-01-01", turn: 1 });
  expect((await engage("France 1000", "Italy 1000")).data.input["attacker-fatigue"]).toBeUndefined();
  expect((await engage("France 1000", "Italy 1000")).data.input["attacker-fatigue"]).toBe(1);
  expect((await run("odds wwi land", { attacker: "France 9k", defender: "Italy 9k" })).words).not.toContain("surprise");
});

test("a nation that loses its arms elsewhere does not fight on unasked, and the card says so", async () => {
  const { skirmish, refusal, mod, run } = await openCampaign({ Ash: 1000, Elm: 1000 });
  const open = await skirmish("Ash 1000", "Elm 1000");
  const second = await refusal("battle 1965 engage", { attacker: "Ash 1000 [tier 5]", defender: "France 9000" });
  expect(second.words).toContain("in unfinished fights (#1)");
  await mod.press(second, "Roll anyway");
  expect((await run("nation adjust", { name: "Ash", troops: "=0", reason: "plague" })).words).toContain(
    "still fighting in #1",
  );
  const warned = await mod.press(open, "defender-surrenders");
  expect(warned.words).toContain("Ash fights in #1 with 1,000 troops, but has nothing left");
  const done = await mod.press(await mod.press(warned, "Carry on anyway"), "Elm surrenders");
  expect(done.words).toContain("of Ash's survivors are not on the ledger");
});

test("retiring a nation names its fight, whose next press asks first", async () => {
  const { skirmish, mod, run } = await openCampaign({ Ash: 1000, Elm: 1000 });
  const open = await skirmish("Ash 1000", "Elm 1000");
  expect((await run("nation retire", { name: "Ash" })).words).toContain("still fighting in #1");
  expect(await mod.press(open, "assault")).toMatchObject({
    refused: true,
    text: expect.stringContaining("Ash has been retired"),
  });
});

test("in 1965, an attack tires a defender only with a tenth of its men", async () => {
  const { run, engage } = await openCampaign(EUROPE);
  await run("calendar set", { date: "1965-01-01" });
  const fatigueAfter = async (men) => {
    await engage(`Italy ${men}`, "France 10,000");
    return (await run("odds 1965 engage", { attacker: "Spain 9k", defender: "France 9k" })).data.input[
      "defender-fatigue"
    ];
  };
  expect([await fatigueAfter(1), await fatigueAfter(999), await fatigueAfter(1000)]).toEqual([undefined, undefined, 1]);
});

test("in 1965, a homes motive on file stays at home", async () => {
  const { run, engage } = await openCampaign(EUROPE);
  for (const name of ["France", "Italy"]) await run("nation edit", { name, morale: "popular, homes" });
  const { attacker, defender } = (await engage("France 1000", "Italy 1000")).data.input;
  expect([attacker[0].notes, defender[0].notes]).toEqual([["popular"], ["popular", "homes"]]);
});

test("a request prints a factor's decimals as they were typed", async () => {
  const { run } = await openCampaign();
  const { words } = await run("request 1965 engage", {
    attacker: "France 9k",
    defender: "Italy 9k",
    "attacker-factor": 1.0625,
  });
  expect(words).toContain("attacker-factor: 1.0625");
});

test("a war is charted by game date once there is a calendar", async () => {
  const { run, engage, table } = await openCampaign(EUROPE);
  const axis = async () => (await run("war show", { war: "1" })).data.axis;
  await run("calendar set", { date: "1965-01-01" });
  await engage("France 1000", "Italy 1000");
  table.clock += HOUR;
  await run("calendar advance", { months: 5 });
  await engage("France 1000", "Italy 1000");
  expect(await axis()).toBe("Months since 1 January 1965");
});
