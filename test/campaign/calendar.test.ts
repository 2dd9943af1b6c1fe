import { expect, test } from "vitest";
import { movedOn, parseDate } from "../../src/campaign/time/dates.ts";
import { openCampaign } from "./campaign.ts";

const POWERS = { France: 1_000_000, Italy: 1_000_000 };
const LAND = ["battle wwi land", { attacker: "France 100,000", defender: "Italy 100,000" }];

test.each([
  "1914-08-14",
  "1914/8/14",
  "14 August 1914",
  "14th of aug 1914",
  "August 14, 1914",
  "14/08/1914",
  "8/14/1914",
])("%s is 14 August 1914", (typed) => {
  expect(parseDate(typed)).toBe("1914-08-14");
});

test.each([
  ["01/02/1915", 'Write "1 February 1915" or "2 January 1915"'],
  ["29 February 1915", "no such day"],
  ["4 Smarch 1914", "no such day"],
  ["1914-13-01", "no such day"],
  ["4/8/14", "not a date"],
  ["0000-01-01", "from the year 1"],
])("%s is refused", (typed, words) => {
  expect(() => parseDate(typed)).toThrow(words);
});

test("months stop at the end of a short month", () => {
  const dateAfter = (date, months, days) => movedOn({ date, turn: 1 }, months, days).date;
  expect(dateAfter("1914-08-31", 6, 0)).toBe("1915-02-28");
  expect(dateAfter("1915-08-31", 6, 1)).toBe("1916-03-01");
  expect(dateAfter("0050-12-31", 0, 1)).toBe("0051-01-01");
});

test("wounded return after six months, exactly once, however the calendar jumps", async () => {
  const { run, nation } = await openCampaign(POWERS);
  await run("calendar set", { date: "4 August 1914" });
  const returning = (await run(...LAND)).data.outcome.returning.attacker;
  const { troops, wounded } = await nation("France");
  expect(wounded).toBe(returning);
  expect(returning).toBeGreaterThan(0);
  expect((await run("calendar show")).words).toContain("the first on 4 February 1915");
  await run("calendar set", { date: "1915-02-03" });
  expect((await nation("France")).troops).toBe(troops);
  await run("calendar advance", { days: 1 });
  expect((await nation("France")).troops).toBe(troops + returning);
  await run("calendar set", { date: "1914-01-01" });
  await run("calendar advance", { years: 100 });
  expect(await nation("France")).toMatchObject({ troops: troops + returning, returned: returning, wounded: 0 });
});

test("wounded from before the calendar count from its first date, and are not replenished meanwhile", async () => {
  const { run, nation } = await openCampaign(POWERS);
  const returning = (await run(...LAND)).data.outcome.returning.attacker;
  await run("war peace", { war: "1" });
  await run("nation replenish", { name: "France" });
  await run("calendar set", { date: "January 1916" });
  await run("calendar advance", { months: 5 });
  expect((await nation("France")).troops).toBe(1_000_000 - returning);
  await run("calendar advance", { months: 1 });
  expect((await nation("France")).troops).toBe(1_000_000);
});

test("no wounded return from a void battle, and a void names those who already have", async () => {
  const { run, refusal, nation } = await openCampaign(POWERS);
  await run("calendar set", { date: "1914-08-04" });
  await run(...LAND);
  await run("log void", { code: "1", reason: "mistake" });
  const returning = (await run(...LAND)).data.outcome.returning.attacker;
  await run("calendar advance", { years: 1 });
  expect((await nation("France")).returned).toBe(returning);
  expect((await refusal("log void", { code: "2", reason: "mistake" })).words).toContain("wounded back from #2");
});

test("surprise belongs to the declarer, in that turn, against that foe", async () => {
  const { run } = await openCampaign(POWERS);
  const modifiers = async (attacker, defender) =>
    (await run("battle wwi land", { attacker: `${attacker} 1000`, defender: `${defender} 1000` })).data.input[
      "attacker-modifiers"
    ] ?? [];
  await run("calendar set", { date: "1914-08-04" });
  await run("war declare", { attacker: "France", defender: "Italy" });
  expect(await modifiers("France", "Italy")).toEqual(["surprise"]);
  expect(await modifiers("Italy", "France")).toEqual([]);
  expect(await modifiers("France", "Rebels")).toEqual([]);
  await run("calendar advance");
  expect(await modifiers("France", "Italy")).toEqual([]);
});

test("fatigue counts this turn's standing engagements, and nothing without a calendar", async () => {
  const { run, engage } = await openCampaign(POWERS);
  const fatigue = async (more) => (await engage("France 1000", "Italy 1000", more)).data.input["attacker-fatigue"] ?? 0;
  expect([await fatigue(), await fatigue()]).toEqual([0, 0]);
  await run("calendar set", { date: "1965-01-01" });
  expect([await fatigue(), await fatigue()]).toEqual([0, 1]);
  await run("log void", { code: "3", reason: "mistake" });
  expect(await fatigue({ hidden: true })).toBe(1);
  await run("calendar advance");
  await run("log reveal", { code: "5" });
  expect(await fatigue()).toBe(0);
});

test("a worn or broken attacker is warned and not stopped", async () => {
  const { run, engage, nation } = await openCampaign({ France: 10_000 });
  await run("calendar set", { date: "1965-01-01" });
  const attack = async () => engage(`France ${(await nation("France")).troops}`, "Italy 500,000");
  while ((await nation("France")).troops * 2 >= 10_000) await attack();
  const { words } = await attack();
  expect(words).toContain("France was broken this turn");
  expect(words).toMatch(/France is under (half|a third) of its strength/);
});

test("the calendar must be set before it advances, and stays within its years", async () => {
  const { run, refusal } = await openCampaign();
  expect((await refusal("calendar advance")).words).toContain("/calendar set");
  await run("calendar set", { date: "9999-12-01", turn: 4 });
  expect((await refusal("calendar advance", { months: 1 })).words).toContain("to 9999");
  expect((await run("calendar advance", { days: 2 })).words).toContain("3 December 9999, turn 5");
});
