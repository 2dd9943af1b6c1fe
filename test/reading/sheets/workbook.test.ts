import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Refusal } from "../../../src/engine/refusal.ts";
import { openSpreadsheet } from "../../../src/reading/sheets/open.ts";
import { builtIn } from "../../../src/rulesets/index.ts";
import { date, percent, workbook } from "../../support/workbook.ts";

const chart = builtIn.settings.find(({ key }) => key === "wwi.land-attacker");
const tidy = async (rows) => chart.tidy((await openSpreadsheet(workbook({ Losses: rows }))).text);
const HEADER = ["roll", "1 to 1"];

test("a cell formatted as a percent is read as it is shown", async () => {
  const csv = await tidy([HEADER, ["1-2", percent(0.07)], ["3 to 8", percent(0.005)], [9, percent(1)], ["10+", 12]]);
  expect(
    csv
      .split("\n")
      .slice(1, 11)
      .map((line) => line.split(",")[1]),
  ).toEqual(["7", "7", ...Array(6).fill("0.5%"), "100", "12"]);
});

test.each([
  [[HEADER, [date(46_024), 5]], "turned this range into a date"],
  [
    [
      ["roll", date(0.0840277)],
      ["1-10", 5],
    ],
    "turned this ratio into a time",
  ],
  [[HEADER, ["1-5", 5], ["5-10", 5]], "A roll of 5 is already in row 2"],
  [[HEADER, ["10-1", 5]], "from its lower number"],
  [[HEADER, ["1-11", 5]], "from 1 to 10"],
])("a combat table's fault is named (%#)", async (rows, cause) => {
  await expect(tidy(rows)).rejects.toThrow(cause);
});

test("a number with three decimals cannot be taken for thousands", async () => {
  expect((await openSpreadsheet(workbook({ Armies: [["Ash", 1.234]] }))).text).toBe("Ash\t1.2340\n");
});

test("a formula's error is not an empty cell", async () => {
  const rows = '<row r="1"><c r="A1"><v>1</v></c><c r="B1" t="e"><f>1/0</f><v>#DIV/0!</v></c></row>';
  expect((await openSpreadsheet(workbook({ Armies: rows }))).text).toBe("1\t#DIV/0!\n");
});

test("a last row that is only formatted is no part of the table", async () => {
  const rows =
    '<row r="1"><c r="A1"><v>1</v></c><c r="D1"><v>2</v></c></row><row r="1048576"><c r="D1048576" s="1"/></row>';
  expect((await openSpreadsheet(workbook({ Armies: rows }))).text).toBe("1\t\t\t2\n");
});

test("among several sheets with a table, the member chooses", async () => {
  const bytes = workbook({ Land: [["a", 1]], Empty: [], Notes: [["Read me"]], Sea: [["b", 2]] });
  await expect(openSpreadsheet(bytes)).rejects.toMatchObject({ readings: [{ label: "Land" }, { label: "Sea" }] });
  expect((await openSpreadsheet(bytes, "sea")).text).toBe("b\t2\n");
});

test.each([
  [" ".repeat(8 * 2 ** 20), "limit of 8 MB"],
  ['<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>', "10,000 rows by 256 columns"],
  ['<row r="999999999"><c><v>1</v></c></row>', "10,000 rows by 256 columns"],
  ['<row r="9e9"><c><v>1</v></c></row>', "not a workbook"],
])("a small workbook that would grow huge is refused (%#)", async (rows, cause) => {
  await expect(openSpreadsheet(workbook({ Armies: rows }))).rejects.toThrow(cause);
});

test("a damaged workbook is either read or refused", async () => {
  const whole = readFileSync("test/fixtures/imports/workbook.xlsx");
  const damage = fc.asyncProperty(fc.integer({ min: 4, max: whole.length - 1 }), fc.nat(255), async (at, byte) => {
    await openSpreadsheet(whole.with(at, byte)).catch((error) => expect(error).toBeInstanceOf(Refusal));
  });
  await fc.assert(damage, { numRuns: 25 });
});
