import fc from "fast-check";
import { expect, test } from "vitest";
import { Refusal } from "../../../src/engine/refusal.ts";
import { oneLine } from "../../../src/engine/words.ts";
import { readSheet } from "../../../src/reading/sheets/sheet.ts";
import { writeCsv } from "../../../src/reading/sheets/write.ts";

const COLUMNS = ["name", "troops"];
const read = (text) => readSheet(text, COLUMNS).rows.map((row) => COLUMNS.map((column) => row.cell(column).text));

test.each([
  ["commas", 'name,troops\nKest,"1,5"\nNew Pell,20\n'],
  ["semicolons and CRLF", "name;troops\r\nKest;1,5\r\nNew Pell;20"],
  ["tabs, CR and an empty column", "\tname\t\ttroops\r\tKest\t\t1,5\r\tNew Pell\t\t20\r"],
  ["a mark and a sep line", "\ufeffsep=;\r\nname;troops\r\nKest;1,5\r\nNew Pell;20"],
  ["titles and empty rows", 'Our "big" war, 1916;;\n\nname;troops;\n;;\nKest;1,5;\n\nNew Pell;20;\n;;\n'],
  ["other case and order", "TROOPS;Notes;Name\n1,5;;Kest\n20;x;New Pell"],
  ["stray spaces", ' name , troops\u00a0\n Kest , "1,5"\nNew\u00a0 Pell,\u00a020 '],
  ["a space after a quotation", 'name,troops\n"Kest" ,"1,5" \nNew Pell,20'],
  ["a code fence", "```csv\nname;troops\nKest;1,5\nNew Pell;20\n```"],
  ["a repeated header", "name;troops\nKest;1,5\nname;troops\nNew Pell;20"],
  ["a comma after every row", 'name,troops\nKest,"1,5",\nNew Pell,20,'],
])("a file with %s reads as the clean one", (_, text) => {
  expect(read(text)).toEqual([
    ["Kest", "1,5"],
    ["New Pell", "20"],
  ]);
});

test("a cell knows its row as a spreadsheet numbers it, and an absent column is empty", () => {
  const [, row] = readSheet('sep=,\nTitle\n\nName,Troops\n"Two\nlines",1\n\nKest,2', COLUMNS).rows;
  expect(row.cell("troops")).toEqual({ text: "2", row: 6, column: "Troops" });
  expect(row.cell("owner")).toEqual({ text: "", row: 6, column: "owner" });
});

test.each([
  ["name,troops\nKest,10,000", 'Row 2 has more cells than the header: "000"'],
  ["name,troops,,\nKest,1,5,", "Row 2 has more cells than the header"],
  ["name,troops,notes\nPell,5,\nKest,10,000,", "Row 3 has more cells than the header"],
  ["name,troops,Troops\nKest,1,2", 'column "C" has "Troops". That is already in column "B"'],
  ['name,troops\nPell,1\n"Kest,2\nEskar,3', "Row 3 has a quotation mark that is never closed"],
  ["name,troops\nKest,1\nTotal,1", "Row 3 is a total"],
  ["Kest,1", 'No row has the headings "name" and "troops"'],
  [" \n,,\n", "empty"],
  [`name,troops${"\na,1".repeat(1000)}`, "1,000 lines"],
])("what cannot be read is refused with the cause (%#)", (text, cause) => {
  expect(() => read(text)).toThrow(cause);
});

test("any text is either read or refused", () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...'",;\t\n\r a1') }), (text) => {
      try {
        read(`name,troops\n${text}`);
      } catch (error) {
        expect(error).toBeInstanceOf(Refusal);
      }
    }),
  );
});

test("no written text can act as a formula, and negative numbers stay numbers", () => {
  expect(writeCsv([["=1", "+1", "-1", "@a", "＝1", " =1", "\ta", "\ra", "a;=1", -1, "a-b"]])).toBe(
    `'=1,'+1,'-1,'@a,'＝1,' =1,"'\ta","'\ra","a;'=1",-1,a-b\n`,
  );
});

test("what is written reads back the same", () => {
  const name = fc.string({ unit: fc.constantFrom(..."'\"=+-@＠,; aé") }).map(oneLine);
  fc.assert(
    fc.property(fc.array(fc.tuple(name, fc.integer())), (rows) => {
      expect(read(writeCsv([COLUMNS, ...rows]))).toEqual(rows.map((row) => row.map(String)));
    }),
  );
});
