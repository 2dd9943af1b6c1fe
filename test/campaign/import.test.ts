import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { newGame } from "../../src/campaign/game.ts";
import { readNations } from "../../src/campaign/spreadsheet.ts";

import { Refusal } from "../../src/engine/refusal.ts";
import { gridsOf } from "../../src/reading/sheets/grid.ts";
import { builtIn } from "../../src/rulesets/index.ts";
import { ANN, fileOf, OTHER_MOD, openTable } from "../support/table.ts";

const sample = (name) => readFileSync(`test/fixtures/imports/${name}`);
const CASES = Object.entries(JSON.parse(sample("expected.json")));
const AT_ONCE = /total-|world-|row-numbers|repeated-|1252|utf-16|workbook|point-zero/;

const read = async (text, choices = {}) => readNations(gridsOf(text), choices, newGame("test"), builtIn);
const troopsOf = (nations) => Object.fromEntries(nations.map(({ name, troops }) => [name, troops]));

async function openImports() {
  const table = await openTable();
  const mod = table.as();
  const send = (content, more = {}) => mod.run("nation import", { file: fileOf(content), ...more });
  return { table, mod, send, listed: async () => troopsOf((await mod.run("nation list")).data?.nations ?? []) };
}

test.each(CASES)("%s is read right, after a button if anything was inferred, or refused", async (name, expected) => {
  const { mod, send, listed } = await openImports();
  const reply = await send(sample(name));
  if (expected.refused) expect(reply.words).toContain(expected.refused);
  else if (!AT_ONCE.test(name)) {
    expect(await listed()).toEqual({});
    expect(reply.words).toContain(Object.keys(expected.nations)[0]);
    await mod.press(reply, "Import");
  }
  expect(await listed()).toEqual(expected.nations ?? {});
});

test("a button carries the import on without the file's link, once, and for its own member", async () => {
  const { table, mod, listed } = await openImports();
  const file = fileOf("Faction,1913,1914\nAsh,5,6\n(in thousands),,");
  const which = await mod.run("nation import", { file });
  file.read = () => Promise.reject(new Error("The link has expired"));
  const preview = await mod.press(which, "1913");
  expect((await table.as(OTHER_MOD).press(preview, "Import")).refused).toBe(true);
  await mod.press(preview, "Import");
  expect(await listed()).toEqual({ Ash: 5000 });
  expect((await mod.press(which, "1914")).words).toContain("used already");
});

test("a member's oldest drafts make way for new ones", async () => {
  const { table, mod, send } = await openImports();
  const replies = [];
  for (let troops = 1; troops <= 51; troops++, table.clock++) replies.push(await send(`Ash,${troops}`));
  expect((await mod.press(replies[0], "Import")).refused).toBe(true);
  expect((await mod.press(replies[1], "Import")).words).toContain("1 nation imported");
});

test("the reply names what was read and what was skipped", async () => {
  const { send } = await openImports();
  const { words, data } = await send("name,troops,capital\nAsh,5000,Tarn\nPell,n/a,\nKest,,\nTotal,5000,");
  expect(words).toContain('Columns read: "name" and "troops"\nSkipped as totals: "Total"');
  expect(words).toContain('Skipped for having no troops: "Pell" and "Kest"');
  expect(data).toMatchObject({ read: ["name", "troops"], ignored: ["capital"], skipped: ["Total", "Pell", "Kest"] });
});

test("a file of owners alone updates the nations on file", async () => {
  const { send } = await openImports();
  await send("name,troops\nAsh,5000");
  expect((await send(`name,owner,population\nAsh,${ANN},90000`)).words).toContain("0 new, 1 updated");
});

test.each([
  ["name,troops,manpower\nAsh,2000,9\nPell,3000,9", false],
  ["Nation,Army,Strength\nAsh,1st Corps,2000\nPell,Guards,3000", false],
  ["Nation,Army,Men\nAsh,2000,2000\nPell,3000,3000", false],
  ["Thousands march\nname,troops\nAsh,2000\nPell,3000\nSource: the yearbook,", false],
  ["name,troops\nAsh,2000\nSubtotal,2000\nPell,3000\nSubtotal,3000\n,5000", false],
  ["name,troops\nAsh,2000\nPell,3000\nAll nations,5000", false],
  ["name,troops\nAsh,2e+03\nPell,3.000E+03", false],
  ["name;troops\nAsh;2.000,00\nPell;3 000", false],
  ["name,troops\nAsh,2000\nPell,3000\nWorld,9000", true],
  ["Country,Military budget,Military personnel\nAsh,7,2000\nPell,8,3000", true],
  ["name,troops ('000)\nAsh,2\nPell,3k", true],
  ["name,Troops x1000\nAsh,2\nPell,3", true],
  ["name;Army (millions)\nAsh;0,0020\nPell;0.003", true],
  ["name,troops\n,thousands\nAsh,2\nPell,3", true],
  ["name,troops,unit\nAsh,2,Thousands\nPell,3,Thousands", true],
  ["name,troops\nAsh,2\nPell,3\nFigures in thousands,", true],
  [",troops\nAsh,2000\nPell,3000", true],
  ["Who,Soldiers\nAsh,2000\nPell,3000", true],
  ["Armies (thousands)\n1,Ash,2\n2,Pell,3", true],
  ["Ash\t2000\nPell\t3000", true],
  ["Ash;2,000\nPell;3,000", true],
  ["name,Men,Women\nAsh,2000,2100\nPell,3000,3100", true],
  ["name,Tank Strength,activeDuty\nAsh,7,2000\nPell,8,3000", true],
])("%j gives Ash 2,000 and Pell 3,000, and asks first: %s", async (text, asks) => {
  const { enrolments, inferred } = await read(text);
  expect(troopsOf(enrolments)).toEqual({ Ash: 2000, Pell: 3000 });
  expect(inferred.length > 0).toBe(asks);
});

test("a nation is not lost for being called like a heading or a total", async () => {
  const { enrolments } = await read("Empire,800\nRed Army,900\nTotal Dominion,70\nNew World,5000");
  expect(enrolments.map(({ name }) => name)).toEqual(["Empire", "Red Army", "Total Dominion", "New World"]);
});

test("a column is chosen by the name that the question gave it", async () => {
  const { enrolments } = await read("name,Ports,Year,Year\nAsh,1,2,3", { column: "Year (D)" });
  expect(troopsOf(enrolments)).toEqual({ Ash: 3 });
});

test("whole numbers that a program wrote with a point are read as whole", async () => {
  const { enrolments } = await read("name,troops,tier,battleships\nAsh,64000.0,2.0,12.0");
  expect(enrolments).toMatchObject([{ troops: 64_000, traits: { tier: "2" }, units: { battleships: 12 } }]);
});

test("a count that may have spilt into a column of units is shown first", async () => {
  expect((await read("name,troops,battleships\nAsh,400,500")).inferred).toEqual([expect.stringContaining("400500")]);
});

test("the scale option overrules the file", async () => {
  const { enrolments, inferred } = await read("Population in millions\nname,troops\nAsh,20", { scale: "ones" });
  expect([troopsOf(enrolments), inferred]).toEqual([{ Ash: 20 }, []]);
});

test.each([
  ["name,troops,tanks\nAsh,400,050", "split 400,050"],
  ["name,troops\nAsh,1.23E+05", "rounded this count"],
  ["Country,Soldiers\nAsh,4.0000E+04\nPell,1.2346E+06", "column B in scientific form, and may have rounded"],
  ["Country;Ports;Soldiers\nAsh;3;4,0000E+04", "column C in scientific form"],
  ["Ash,4.0000E+04\nPell,3.0000E+04", "Format the column as plain numbers"],
  ["Country,GDP,Population\nAsh,1.2E+12,400", 'Which column holds the troops: "Population"?'],
  ["Ash,400,000\nPell,20,000", "quotation marks"],
  ["Country,Population\nAsh,400", 'Which column holds the troops: "Population"?'],
  ["Country,Ports,Labor Force,Reserves\nAsh,3,400,9", 'troops: "Labor Force", "Ports" or "Reserves"?'],
  ["Country,1913,1914e\nAsh,3,4", 'troops: "1914e" or "1913"?'],
  ["name,troops\nAsh,+60", "totals, not changes"],
  ["name,Soldiers\nAsh,+60", "totals, not changes"],
  ["name,troops,battleships\nAsh,5000,+60", "totals, not changes"],
  ["Country,Capital\nAsh,Tarn", "No column holds troop counts"],
  ["People in millions; troops in thousands\nname,troops\nAsh,4", "How are the troops counted?"],
  [`name,troops${",h".repeat(300)}\nAsh,4`, "256 columns"],
  [`name,troops${"\nAsh,4".repeat(2501)}`, "2,500 rows"],
])("what cannot be read safely is refused with the cause (%#)", async (text, cause) => {
  await expect(read(text)).rejects.toThrow(cause);
});

test("any grid of such words is either read or refused", async () => {
  const cell = fc.constantFrom(
    "",
    "",
    ...'name,troops,army,owner,Faction,1914,Total,World,Ash,400,000,1.5,n/a,(thousands),"'.split(","),
  );
  const grid = fc.array(fc.array(cell, { maxLength: 4 }), { maxLength: 5 });
  const reads = fc.asyncProperty(grid, fc.constantFrom(",", ";"), async (rows, delimiter) => {
    await read(rows.map((row) => row.join(delimiter)).join("\n")).catch((error) =>
      expect(error).toBeInstanceOf(Refusal),
    );
  });
  await fc.assert(reads, { numRuns: 500 });
});
