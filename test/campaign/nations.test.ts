import { expect, test } from "vitest";
import { ANN, BOB, fileOf } from "../support/table.ts";
import { lossesOf, openCampaign } from "./campaign.ts";

test("a change is announced with its proof code, and only a moderator may make one", async () => {
  const { run, table } = await openCampaign();
  const added = await run("nation add", { name: "Norvane", troops: "400k", owner: ANN, tier: 2 });
  expect(added.announces).toBe(true);
  expect(added.card.footer).toEqual([`Proof ${added.data.code}`]);
  expect(added.words).toContain("Norvane: +400,000, now 400,000");
  expect((await table.as(ANN).run("nation adjust", { name: "Norvane", troops: "+1", reason: "x" })).refused).toBe(true);
  expect((await table.as(ANN).run("nation show", { name: "NORVANE" })).data.nation).toMatchObject({
    troops: 400_000,
    owner: ANN,
    traits: { tier: "2" },
  });
});

test.each([
  ["nation add", { name: "norvane", troops: "1" }, "Norvane is already registered"],
  ["nation add", { name: "A; B", troops: "1" }, "misread in a force"],
  ["nation add", { name: `<@${ANN}>`, troops: "1" }, "cannot mention a member"],
  ["nation add", { name: "Pell", troops: "1", tier: 9 }, "from 1 to 5"],
  ["nation add", { name: "Pell", troops: "1", morale: "populr" }, '"popular"'],
  ["nation edit", { name: "Norvane", rename: "ESKAR" }, "Eskar is already registered"],
  ["nation edit", { name: "Norvane" }, "change nothing"],
  ["nation edit", { name: "Norvane", tier: "2", clear: "tier" }, "both sets and clears tier"],
  ["nation show", { name: "Norvain" }, 'Did you mean "Norvane"?'],
  ["nation adjust", { name: "Norvane", troops: "50", reason: "x" }, "+50 to add them, or =50"],
  ["nation adjust", { name: "Norvane", troops: "-1001", reason: "x" }, "cannot lose 1,001"],
  ["nation adjust", { name: "Norvane", troops: "+1,000,000,000,000", reason: "x" }, "the limit is"],
  ["nation replenish", { name: "Norvane" }, "no losses to replenish"],
])("%s refuses %j", async (command, options, words) => {
  const { refusal } = await openCampaign({ Norvane: 1000, Eskar: 500 });
  expect((await refusal(command, options)).words).toContain(words);
});

test("an edit renames, sets and clears, and leaves the rest", async () => {
  const { run, nation } = await openCampaign();
  await run("nation add", { name: "Norvane", troops: "1000", owner: ANN, tier: "2", morale: "popular" });
  await run("nation edit", { name: "norvane", rename: "New Norvane", tier: "3", clear: "owner, morale" });
  const { name, owner, traits, troops } = await nation("new norvane");
  expect({ name, owner, traits, troops }).toEqual({
    name: "New Norvane",
    owner: null,
    traits: { tier: "3" },
    troops: 1000,
  });
});

test("a total is explained line by line, over as many pages as it takes", async () => {
  const { run, mod, fight } = await openCampaign({ Norvane: 100_000 });
  const [lost] = lossesOf(await fight("Norvane 10,000", "Rebels 10,000")).attacker;
  for (let levy = 1; levy <= 8; levy++)
    await run("nation adjust", { name: "Norvane", troops: "+1k", reason: `levy ${levy}` });
  const first = await run("nation show", { name: "Norvane" });
  const second = await mod.press(first, "Next");
  const movements = [...first.data.movements, ...second.data.movements];
  expect(movements.map(({ line }) => line)).toEqual([10, 9, 8, 7, 6, 5, 4, 3, 2, 1]);
  expect(movements.reduce((total, { amount }) => total + amount, 0)).toBe(108_000 - lost);
  expect(first.words).toContain("+108,000 registered and adjusted");
  expect(first.words).toContain("+1,000 adjusted (levy 8)");
  expect(second.words).toContain("Line 1: +100,000 registered → 100,000");
  expect(second.replaces).toBe(true);
});

test("an adjustment adds, removes or sets", async () => {
  const { run, nation } = await openCampaign({ Norvane: 1000 });
  for (const [troops, total] of [
    ["+2k", 3000],
    ["−500", 2500],
    ["= 40k", 40_000],
    ["=0", 0],
  ]) {
    await run("nation adjust", { name: "Norvane", troops, reason: "census" });
    expect((await nation("Norvane")).troops).toBe(total);
  }
});

test("a retired nation leaves its wars and its losses are not kept, until it is added again", async () => {
  const { run, refusal, mod, fight, nation, wars } = await openCampaign({ Norvane: 10_000, Eskar: 10_000 });
  await fight("Norvane 1000", "Eskar 1000");
  await run("nation retire", { name: "Eskar" });
  const { troops, id } = await nation("Eskar");
  expect((await wars())[0].ended).not.toBeNull();
  const warned = await refusal("battle kalranian roll", { attacker: "Norvane 1000", defender: "Eskar 1000" });
  expect(warned.words).toContain("Eskar is retired");
  await mod.press(warned, "Roll anyway");
  expect((await nation("Eskar")).troops).toBe(troops);
  await run("nation add", { name: "Eskar", troops: "77" });
  expect(await nation("Eskar")).toMatchObject({ id, troops: 77, retired: false });
});

test("forces autocomplete the server's nations with the troops they have free", async () => {
  const { mod } = await openCampaign({ Norvane: 1000, Eskar: 500 });
  const [offer] = await mod.suggest("battle kalranian roll", "attacker", { attacker: "Eskar 100; nor" });
  expect(JSON.stringify(offer)).toMatch(/Eskar 100; Norvane.*1,000 free|1,000 free.*Eskar 100; Norvane/);
});

test("an export imports into another server as the same nations", async () => {
  const [one, other] = [await openCampaign({ "=Évora, Upper": 0 }), await openCampaign()];
  await one.run("nation add", { name: "Norvane", troops: "400k", owner: ANN, tier: "2", morale: "popular, homes" });
  const [{ data }] = (await one.run("nation export")).files;
  await other.run("nation import", { file: fileOf(data) });
  expect((await other.run("nation list")).data).toEqual((await one.run("nation list")).data);
  expect((await one.refusal("nation import", { file: fileOf(data) })).words).toContain("change nothing");
});

test("an import is one entry: an empty cell leaves what is on file, and none clears it", async () => {
  const { run, nation, table } = await openCampaign();
  await run("nation add", { name: "Norvane", troops: "1000", owner: ANN, tier: "2" });
  const before = (await table.entries()).length;
  const csv = `Our armies\n\nCountry;Army;Player;Tier;Capital\nNORVANE;;none;;Tarn\nEskar;250k;${BOB};4;Ash\n`;
  const { words } = await run("nation import", { file: fileOf(csv) });
  expect(words).toContain("1 new, 1 updated, 0 unchanged");
  expect(words).toContain('Columns not read: "Capital"');
  expect(await table.entries()).toHaveLength(before + 1);
  expect(await nation("Norvane")).toMatchObject({ name: "Norvane", troops: 1000, owner: null, traits: { tier: "2" } });
  expect(await nation("Eskar")).toMatchObject({ troops: 250_000, owner: BOB, traits: { tier: "4" } });
});

test.each([
  ["Pell,lots,,", 'Row 3, column "troops" has "lots"'],
  ["eskar,5,,", "already in row 2"],
  ["Pell,5,2.84019E+17,", "rounded this id"],
  ["Pell,5,284019337712345000,", "rounded this id"],
  ["Pell,5,,7", 'Row 3, column "tier" has "7"'],
])("an import with the row %s is refused whole", async (row, words) => {
  const { refusal, run } = await openCampaign({ Norvane: 1 });
  const file = fileOf(`name,troops,owner,tier\nEskar,500,,\n${row}\n`);
  expect((await refusal("nation import", { file })).words).toContain(words);
  expect((await run("nation list")).data.nations).toHaveLength(1);
});

test("troops saved with empty decimals are whole numbers", async () => {
  const { run } = await openCampaign();
  await run("nation import", { file: fileOf('name,troops\nEskar,400000.0\nPell,"75,000.00"') });
  expect((await run("nation list")).data.nations.map(({ troops }) => troops)).toEqual([400_000, 75_000]);
});

test("2,000 nations import at once and list fifteen to a page, and one more is refused", async () => {
  const { run, refusal } = await openCampaign();
  const rows = Array.from({ length: 2000 }, (_, index) => `Land-${index},${index}`);
  await run("nation import", { file: fileOf(["name,troops", ...rows].join("\n")) });
  const { card } = await run("nation list", { page: 2 });
  expect(card.lead).toHaveLength(15);
  expect(card.footer).toEqual(["Page 2 of 134"]);
  expect((await refusal("nation add", { name: "Pell", troops: "1" })).words).toContain("at most 2,000");
});
