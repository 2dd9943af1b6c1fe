import { expect, test } from "vitest";
import { readPercent, readRatio, readWhole, writePercent, writeRatio } from "../../../src/reading/sheets/cells.ts";

const cell = (text) => ({ text, row: 4, column: "losses" });
const BOUNDS = { min: -9, max: 2000 };

test.each([
  ["12", "12"],
  ["12%", "12"],
  ["12,50 %", "12.5"],
  ["7.000000000000001", "7"],
  [",5%", "0.5%"],
  ["0", "0"],
])("the percent %s is %s", (text, written) => {
  expect(writePercent(readPercent(cell(text)))).toBe(written);
});

test("a percent that may have been saved as a fraction is refused with both readings", () => {
  expect(() => readPercent(cell("0.12"))).toThrow(/^Row 4, column "losses" has "0.12"\..*fraction.*12% or 0.12%/);
});

test.each(["", "-1", "101", "1e1", "#REF!", "1.2.3", "%"])("%j is no percent", (text) => {
  expect(() => readPercent(cell(text))).toThrow('Row 4, column "losses"');
});

test("a decimal is exact, and a comma that could mark thousands is refused", () => {
  expect(readPercent(cell("1,1")).toFraction()).toBe("11/10");
  expect(() => readPercent(cell("1,100"))).toThrow("two things");
});

test("a whole number may have a sign or an empty fraction", () => {
  expect(["4", "4.0", "+4,00", "−4"].map((text) => readWhole(cell(text), BOUNDS))).toEqual([4, 4, 4, -4]);
  expect(() => readWhole(cell("4.5"), BOUNDS)).toThrow("whole number");
  expect(() => readWhole(cell("1.000"), BOUNDS)).toThrow("two things");
  expect(() => readWhole(cell("-10"), BOUNDS)).toThrow("from -9 to 2,000");
});

test.each(["3:2", "3-2", "3 – 2", "3 to 2", "3 TO 2", "1,5:1", "6 : 4", "３：２"])("%s is the ratio 3 to 2", (text) => {
  expect(writeRatio(readRatio(cell(text)))).toBe("3 to 2");
});

test.each([
  ...["02:01:00", "2:01", "2:01 AM", "2:01:00 AM", "0.0840277", "0,0840277"].map((text) => [text, "into a time"]),
  ...["1-Feb", "Feb-01", "01. Feb", "01/02/2026", "2026-02-01", "2/1", "02-01", "46054"].map((text) => [
    text,
    "into a date",
  ]),
  ...["2", "0:1", "1:0", "even"].map((text) => [text, "not a ratio"]),
  ["99.97:1", "too fine"],
])("%s is refused as a ratio: %s", (text, cause) => {
  expect(() => readRatio(cell(text))).toThrow(cause);
});
