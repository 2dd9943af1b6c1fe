import { expect, test } from "vitest";
import { HOUR, lossesOf, openCampaign } from "./campaign.ts";

const THREE = { Norvane: 1_000_000, Eskar: 1_000_000, Pell: 1_000_000 };
const replenish = (name) => ["nation replenish", { name }];

test("replenishing is refused at war and after 47 h 59 min of peace, and allowed at 48 h", async () => {
  const { run, refusal, fight, table, nation } = await openCampaign(THREE);
  await fight("Norvane 50,000", "Eskar 50,000");
  table.clock += 100 * HOUR;
  expect((await refusal(...replenish("Norvane"))).words).toContain("war 1 (Norvane v Eskar)");
  await run("war peace", { war: "1" });
  const due = table.clock + 48 * HOUR;
  table.clock = due - 60_000;
  expect((await refusal(...replenish("Norvane"))).text).toContainEqual({ time: due });
  table.clock = due;
  await run(...replenish("Norvane"));
  expect(await nation("Norvane")).toMatchObject({ troops: 1_000_000, missing: 0 });
  expect((await refusal(...replenish("Norvane"))).words).toContain("no losses");
});

test("a separate peace starts only that nation's clock", async () => {
  const { run, refusal, fight, table } = await openCampaign(THREE);
  await fight("Norvane 50,000", "Eskar 25,000; Pell 25,000");
  expect((await run("war peace", { nation: "pell" })).words).toContain("Pell makes a separate peace");
  table.clock += 48 * HOUR;
  await run(...replenish("Pell"));
  await refusal(...replenish("Eskar"));
  await refusal(...replenish("Norvane"));
  expect((await run("war peace", { nation: "Eskar" })).words).toContain("War 1 is over");
  expect((await refusal(...replenish("Norvane"))).text).toContainEqual({ time: table.clock + 48 * HOUR });
});

test("a new war resets the clock, even against an unregistered foe and under a new name", async () => {
  const { run, refusal, fight, table } = await openCampaign(THREE);
  await fight("Norvane 50,000", "Eskar 50,000");
  await run("war peace", { war: "Norvane v Eskar" });
  table.clock += 47 * HOUR;
  await run("war declare", { attacker: "Rebels", defender: "Norvane", name: "The Rising" });
  await run("nation edit", { name: "Norvane", rename: "Halcyon" });
  table.clock += HOUR;
  expect((await refusal(...replenish("Halcyon"))).words).toContain("war 2 (The Rising)");
  await run("war peace", { war: "the rising" });
  expect((await refusal(...replenish("Halcyon"))).text).toContainEqual({ time: table.clock + 48 * HOUR });
});

test("the server's own peace-hours apply", async () => {
  const { run, fight, table, nation } = await openCampaign(THREE);
  await run("setup rule", { setting: "kalranian.peace-hours", value: "1" });
  await fight("Norvane 50,000", "Eskar 50,000");
  await run("war peace", { war: "1" });
  table.clock += HOUR;
  await run(...replenish("Norvane"));
  expect((await nation("Norvane")).troops).toBe(1_000_000);
});

test("losses under a game with no waiting are replenished at war, and the others wait", async () => {
  const { run, fight, engage, nation } = await openCampaign({ France: 100_000 });
  const [waiting] = lossesOf(await fight("France 50,000", "Italy 50,000")).attacker;
  await engage("France 5000", "Italy 5000");
  await run(...replenish("France"));
  expect(await nation("France")).toMatchObject({ troops: 100_000 - waiting, missing: waiting });
});

test("a war that only a voided battle started ends with it, and restarts no clock", async () => {
  const { run, fight, table, wars } = await openCampaign(THREE);
  await fight("Norvane 50,000", "Eskar 50,000");
  await run("war peace", { war: "1" });
  table.clock += 48 * HOUR;
  await fight("Norvane 50,000", "Rebels 50,000");
  await run("log void", { code: "2", reason: "mistake" });
  expect((await wars()).every(({ ended }) => ended !== null)).toBe(true);
  expect((await run("war show", { war: "2" })).words).toContain("never counted");
  await run(...replenish("Norvane"));
});

test("a void leaves a war that was declared or has other battles, and takes out only whom it drew in", async () => {
  const { run, fight } = await openCampaign(THREE);
  const members = async (war) =>
    (await run("war show", { war })).data.war.belligerents.map(({ name, left }) => [name, left]);
  await fight("Norvane 5000; Pell 5000", "Rebels 5000");
  await fight("Rebels 5000", "Norvane 5000");
  await run("war declare", { attacker: "Eskar", defender: "Pirates" });
  await fight("Eskar 5000", "Pirates 5000");
  for (const code of ["1", "3"]) await run("log void", { code, reason: "mistake" });
  expect(await members("1")).toEqual([
    ["Norvane", null],
    ["Rebels", null],
  ]);
  expect(await members("2")).toEqual([
    ["Eskar", null],
    ["Pirates", null],
  ]);
});

test("voiding the battle that broke a separate peace restores that peace", async () => {
  const { run, fight, table, nation } = await openCampaign(THREE);
  await fight("Norvane 50,000", "Eskar 25,000; Pell 25,000");
  await run("war peace", { nation: "Pell" });
  table.clock += 48 * HOUR;
  await fight("Norvane 50,000", "Eskar 25,000; Pell 25,000");
  await run("log void", { code: "2", reason: "mistake" });
  await run(...replenish("Pell"));
  expect((await nation("Pell")).troops).toBe(1_000_000);
});

test("a war shows its battles, losses by side whoever attacked, and a chart", async () => {
  const { run, fight, table, wars } = await openCampaign(THREE);
  const first = lossesOf(await fight("Norvane 50,000", "Eskar 50,000", { title: "Tarn" }));
  table.clock += 5 * HOUR;
  const second = lossesOf(await fight("Eskar 20,000; Pell 20,000", "Norvane 50,000"));
  expect(await wars()).toHaveLength(1);
  const { data, words, files, card } = await run("war show", { war: "1" });
  expect(data.battles).toEqual([2, 1]);
  expect(data.losses).toEqual({
    attacker: first.attacker[0] + second.defender[0],
    defender: first.defender[0] + second.attacker[0] + second.attacker[1],
  });
  expect(words).toMatch(/#1 Tarn: (Norvane|Eskar) wins/);
  expect(card.image).toBe(files[0].name);
  expect(Buffer.from(files[0].data.slice(1, 4)).toString()).toBe("PNG");
});

test("a declaration can widen a war, and is refused where it repeats or contradicts one", async () => {
  const { run, refusal } = await openCampaign(THREE);
  const refused = async (options) => (await refusal("war declare", options)).words;
  await run("war declare", { attacker: "norvane", defender: "Eskar" });
  expect(await refused({ attacker: "Eskar", defender: "Norvane" })).toContain("already enemies in war 1");
  expect(await refused({ attacker: "Pell", defender: "pell" })).toContain("named twice");
  expect(await refused({ attacker: "Pell", defender: "Norvain" })).toContain('Did you mean "Norvane"?');
  expect(await refused({ attacker: "Pell", defender: "Norvane; Eskar", war: "1" })).toContain("do not fit");
  const { words } = await run("war declare", { attacker: "Pell", defender: "Norvane", war: "1" });
  expect(words).toContain("Norvane against Eskar and Pell");
});

test("a peace must say which war it means", async () => {
  const { run, refusal } = await openCampaign(THREE);
  for (const defender of ["Eskar", "Pell"]) await run("war declare", { attacker: "Norvane", defender });
  expect((await refusal("war peace", { nation: "Norvane" })).words).toContain("wars 1 and 2");
  expect((await refusal("war peace", { war: "1", nation: "Pell" })).words).toContain("not fighting in war 1");
  expect((await refusal("war peace", { war: "3" })).words).toContain("There is no war");
  await run("war peace", { war: "1" });
  expect((await refusal("war peace", { war: "1" })).words).toContain("already over");
});
