import type { Kysely } from "kysely";

/** A column may be null only if its type ends in "?". */
type Columns = Record<string, "text" | "text?" | "integer" | "integer?" | "bigint" | "bigint?">;

const TYPES = { "text?": "text", "integer?": "integer", "bigint?": "bigint" } as const;

export async function createLedgerTables(db: Kysely<unknown>): Promise<void> {
  const table = async (name: string, columns: Columns, key: string[], ...indexes: string[][]): Promise<void> => {
    let builder = db.schema.createTable<string>(name).addColumn<string>("server", "text", (column) => column.notNull());
    for (const [column, type] of Object.entries(columns)) {
      builder =
        type === "text" || type === "integer" || type === "bigint"
          ? builder.addColumn(column, type, (definition) => definition.notNull())
          : builder.addColumn(column, TYPES[type]);
    }
    await builder.addPrimaryKeyConstraint(`${name}_key`, ["server", ...key]).execute();
    for (const index of indexes) {
      await db.schema
        .createIndex(`${name}_by_${index.join("_")}`)
        .on(name)
        .columns(["server", ...index])
        .execute();
    }
  };

  await table(
    "nations",
    {
      id: "integer",
      name: "text",
      key: "text",
      owner: "text?",
      traits: "text",
      retired: "integer",
      seq: "integer",
      troops: "bigint",
      granted: "bigint",
      lost: "bigint",
      returned: "bigint",
      replenished: "bigint",
      lines: "integer",
      committed: "bigint",
      missing: "bigint",
      wounded: "bigint",
    },
    ["id"],
    ["key"],
  );

  await table("renames", { key: "text", seq: "integer", nation: "integer" }, ["key", "seq"]);

  await table(
    "movements",
    {
      nation: "integer",
      line: "integer",
      at: "bigint",
      amount: "bigint",
      total: "bigint",
      cause: "text",
      battle: "integer?",
      reason: "text?",
    },
    ["nation", "line"],
    ["nation", "at", "line"],
  );

  await table(
    "engagements",
    {
      battle: "integer",
      nation: "integer",
      ruleset: "text",
      side: "text",
      state: "text",
      verdict: "text?",
      war: "integer",
      turn: "integer?",
      date: "text?",
      committed: "bigint",
      losses: "bigint",
      lost: "bigint",
      missing: "bigint",
      wounded: "bigint",
      months: "integer",
      restored: "bigint",
      restored_by: "text",
    },
    ["battle", "nation"],
    ["turn", "nation"],
    ["nation", "missing"],
    ["wounded"],
    ["war", "battle"],
    ["war", "nation"],
  );

  await table("wars", { id: "integer", name: "text", began: "bigint", ended: "bigint?" }, ["id"]);

  await table(
    "belligerents",
    {
      war: "integer",
      place: "integer",
      key: "text",
      name: "text",
      side: "text",
      joined: "bigint",
      left: "bigint?",
      drawn: "integer?",
      declared: "integer?",
    },
    ["war", "place"],
    ["key", "left"],
  );

  await table("calendar", { seq: "integer", date: "text", turn: "integer" }, ["seq"]);
}
