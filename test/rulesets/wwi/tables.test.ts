import { describe, expect, test } from "vitest";
import { settingsOf } from "../../../src/engine/ruleset.ts";
import { decodeText } from "../../../src/reading/decode.ts";
import { wwi } from "../../../src/rulesets/wwi/index.ts";
import { fight, tableOf } from "./support.ts";

const SAVED_AS = {
  "it was handed out": (csv) => Buffer.from(csv),
  "European Excel would": (csv) => Buffer.from(`sep=;\n${csv.replaceAll(",", ";")}`.replaceAll("\n", "\r\n"), "latin1"),
  "Unicode text": (csv) => Buffer.from(`\ufeff${csv.replaceAll(",", "\t")}`, "utf16le"),
  "a titled sheet in capitals": (csv) =>
    Buffer.from(
      `Our table,,\n,,\n${csv.toUpperCase().replace(/(?<=(ER|DER),)[A-Z ]+$/gm, (meaning) => meaning.toLowerCase())}\n,,\n`,
    ),
  "someone typed it": (csv) => Buffer.from(csv.replace(/(\d) to (\d)/g, "$1-$2").replaceAll(",", " ,\u00a0")),
};

describe.each(settingsOf(wwi))("$key", (table) => {
  test.each(Object.keys(SAVED_AS))("saved as %s, it is the shipped table", (way) => {
    expect(table.tidy(decodeText(SAVED_AS[way](table.default)))).toBe(table.default);
  });
});

test("a chart's rows and columns may come in any order, with percent signs and remarks", () => {
  const { default: csv, tidy } = tableOf("naval");
  const [header, ...rows] = csv
    .trim()
    .split("\n")
    .map((line) => line.split(",").reverse());
  const signed = rows
    .reverse()
    .map((cells) => [...cells.slice(0, -1).map((cell) => `${cell},0%`), cells.at(-1), "ouch"]);
  expect(tidy([[...header, "notes"], ...signed].map((cells) => cells.join(";")).join("\n"))).toBe(csv);
});

test.each([
  [
    "land-attacker",
    "2 to 1",
    "02:01:00",
    'Row 1, column "G" has "02:01:00". A spreadsheet seems to have turned this ratio into a time',
  ],
  ["land-attacker", "2 to 1", "even", "not a ratio"],
  ["land-attacker", "2 to 1", "6:4", 'already in column "F"'],
  ["land-attacker", "\n3,4,", "\n3,x,", 'Row 4, column "1 to 4" has "x"'],
  ["land-attacker", "\n3,4,", "\n3,0.04,", "Write 4% or 0.04%"],
  ["land-attacker", "\n3,4,", "\n3,4,5,", "Row 4 has more cells than the header"],
  ["land-attacker", "\n3,4,", "\n3,", 'Row 4, column "5 to 1" is empty'],
  ["land-attacker", "\n3,4,", "\n2,4,", "already in row 3"],
  ["bombing", "\n10,8", "", "no row for a roll of 10"],
  ["modifiers", "surprise", "ambush", 'needs a "surprise"'],
  ["modifiers", "tanks", "+1", "begins with a letter"],
  ["modifiers", "tanks", "River", "already in row"],
  ["weather", "clear,40", "clear,45", "add up to 105%"],
  ["weather", "40,0,yes", "40,0,2", '"yes" or "no"'],
  ["ships", "cruisers,3,3,3\n", "", "no row for cruisers"],
])("%s with %j changed to %j is refused", (name, from, to, cause) => {
  const table = tableOf(name);
  expect(() => table.tidy(table.default.replace(from, to))).toThrow(cause);
});

test.each(["land", "naval", "air", "bomb", "weather"])("a %s card names its house tables before any die", (id) => {
  const [example] = wwi.actions.find((action) => action.id === id).examples;
  expect(fight(id, example).trail[0]).toMatchObject({ basis: "house", text: expect.stringMatching(/^House table/) });
});
