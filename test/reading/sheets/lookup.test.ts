import { expect, test, vi } from "vitest";
import { isServersOwn, lookupChanges, lookupSetting } from "../../../src/reading/sheets/lookup.ts";
import { readSheet } from "../../../src/reading/sheets/sheet.ts";

const read = vi.fn((text) =>
  readSheet(text, ["item", "price"]).rows.map((row) => [row.cell("item").text, row.cell("price").text]),
);
const prices = lookupSetting({
  key: "shop.prices",
  description: "Prices",
  csv: "Price;Item\n2;tea",
  read,
  write: (rows) => [["item", "price"], ...rows],
});

test("a table is stored in one spelling", () => {
  expect(prices.default).toBe("item,price\ntea,2\n");
  expect(prices.tidy("Shop\r\nITEM\tPRICE\r\n tea \t2")).toBe(prices.default);
});

test("a table is the server's own only if it differs from the shipped one", () => {
  const own = (text) => isServersOwn({ setting: (setting) => setting.read(text) }, prices);
  expect([prices.default, "item;price\ntea;2", "item;price\ntea;3"].map(own)).toEqual([false, false, true]);
});

test("a table in use is parsed once, and old ones are forgotten", () => {
  read.mockClear();
  for (const price of [100, 100, 100]) prices.read(`item,price\ntea,${price}`);
  expect(read).toHaveBeenCalledTimes(1);
  for (let price = 101; price <= 120; price++) prices.read(`item,price\ntea,${price}`);
  prices.read("item,price\ntea,100");
  expect(read).toHaveBeenCalledTimes(22);
});

test.each([
  ["", "no rows"],
  ["\ntea,1".repeat(501), "500 rows"],
  [`\n${"a".repeat(201)},1`, "200 characters"],
  [`\n${"a".repeat(200)},1`.repeat(100), "20,000 characters"],
])("a table that is empty or too large to record is refused (%#)", (rows, cause) => {
  expect(() => prices.tidy(`item,price${rows}`)).toThrow(cause);
});

test("every change is listed", () => {
  expect(lookupChanges("roll,a,b,c\n1,5,,7\n2,6,6,6\n", "roll,a,b,d\n1,4,2,7\n3,6,6,6\n")).toEqual([
    "Column added: d",
    "Column removed: c",
    "Row added: roll 3",
    "Row removed: roll 2",
    "roll 1, a: 5 → 4",
    "roll 1, b: empty → 2",
  ]);
  expect(lookupChanges("a,b\n1,2\n3,4\n", "a,b\n3,4\n1,2\n")).toEqual(["The order changed"]);
  expect(lookupChanges(prices.default, prices.default)).toEqual([]);
});
