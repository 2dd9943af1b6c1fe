import { LRUCache } from "lru-cache";
import { Refusal } from "../../engine/refusal.ts";
import type { Setting } from "../../engine/settings.ts";
import type { Table } from "../../engine/table.ts";
import { grouped, quoted } from "../../engine/words.ts";
import { type Row, readSheet } from "./sheet.ts";
import { type Rows, writeCsv } from "./write.ts";

// Every battle records its tables in full.
const MAX_ROWS = 500;
const MAX_CELL = 200;
const MAX_CHARACTERS = 20_000;
/** Before it is tidied, with its titles and remarks. */
const MAX_TEXT = 60_000;

/** A table that a server may replace. `write` gives the header, then rows whose first cells all differ. */
export function lookupSetting<T extends object>(declared: {
  key: string;
  description: string;
  csv: string;
  read(text: string): T;
  write(value: T): Rows;
}): Setting<T> {
  const { key, description, csv, write } = declared;
  const shipped = declared.read(csv);
  const standard = canonical(write(shipped));

  const parse = (text: string): T => {
    if (text.length > MAX_TEXT) throw new Refusal(`A table's file is limited to ${grouped(MAX_TEXT)} characters.`);
    const value = declared.read(text);
    return canonical(write(value)) === standard ? shipped : value;
  };
  // A battle asks for its tables again and again.
  const parsed = new LRUCache<string, T>({ max: 8, memoMethod: parse });
  const read = (text: string): T => (text === standard ? shipped : parsed.memo(text));
  return { key, description, default: standard, isTable: true, read, tidy: (text) => canonical(write(read(text))) };
}

/** Whether the table in force differs from the shipped one. */
export function isServersOwn(table: Pick<Table, "setting">, setting: Setting): boolean {
  return table.setting(setting) !== setting.read(setting.default);
}

function canonical(rows: Rows): string {
  if (rows.length < 2) throw new Refusal("That table has no rows under its header.");
  if (rows.length > MAX_ROWS + 1) throw new Refusal(`That table is over the limit of ${MAX_ROWS} rows.`);
  const long = rows.flat().find((cell) => String(cell).length > MAX_CELL);
  if (long) throw new Refusal(`${quoted(String(long))} is over the limit of ${MAX_CELL} characters for a cell.`);
  const csv = writeCsv(rows);
  if (csv.length > MAX_CHARACTERS) {
    throw new Refusal(`That table is over the limit of ${grouped(MAX_CHARACTERS)} characters.`);
  }
  return csv;
}

/** A line for each difference between two tidied tables. A row is known by its first cell. */
export function lookupChanges(before: string, after: string): string[] {
  const [old, now] = [labelled(before), labelled(after)];
  const shared = now.columns.filter((column) => old.columns.includes(column));
  const edits = [...now.rows].flatMap(([label, row]) =>
    shared.flatMap((column) => {
      const [was, is] = [old.rows.get(label)?.cell(column).text, row.cell(column).text];
      return was === undefined || was === is ? [] : [`${label}, ${column}: ${was || "empty"} → ${is || "empty"}`];
    }),
  );
  const changes = [
    ...missing(now.columns, old.columns).map((column) => `Column added: ${column}`),
    ...missing(old.columns, now.columns).map((column) => `Column removed: ${column}`),
    ...missing([...now.rows.keys()], [...old.rows.keys()]).map((label) => `Row added: ${label}`),
    ...missing([...old.rows.keys()], [...now.rows.keys()]).map((label) => `Row removed: ${label}`),
    ...edits,
  ];
  return changes.length === 0 && before !== after ? ["The order changed"] : changes;
}

function labelled(csv: string): { columns: string[]; rows: Map<string, Row> } {
  const { header, rows } = readSheet(csv, []);
  const [first = "", ...columns] = header.map(({ text }) => text);
  return { columns, rows: new Map(rows.map((row) => [`${first} ${row.cell(first).text}`, row])) };
}

function missing(items: readonly string[], from: readonly string[]): string[] {
  return items.filter((item) => !from.includes(item));
}
