import type { Kysely } from "kysely";

/** `server` is every table's first column, and leads every key and index. */
interface Table {
  /** A column may be null only if its type ends in "?". */
  columns: Record<string, "text" | "text?" | "integer" | "integer?" | "bigint" | "bigint?">;
  key: string[];
  /** Columns that are unique together, beside the key. */
  once?: string[];
  indexes?: Record<string, string[]>;
}

const NULLABLE = { "text?": "text", "integer?": "integer", "bigint?": "bigint" } as const;

const TABLES: Record<string, Table> = {
  servers: {
    columns: { seq: "integer", hash: "text", battles: "integer", secret: "text" },
    key: [],
  },
  entries: {
    columns: {
      seq: "integer",
      format: "integer",
      prev: "text",
      next: "text",
      kind: "text",
      battle: "integer",
      hidden: "integer",
      digest: "text",
      hash: "text",
      code: "text",
      interaction: "text?",
      body: "text",
    },
    key: ["seq"],
    once: ["interaction"],
    indexes: { code: ["code"], battle: ["battle", "seq"] },
  },
  battles: {
    columns: {
      number: "integer",
      ruleset: "text",
      version: "integer",
      action: "text",
      title: "text?",
      input: "text",
      outcome: "text?",
      roller: "text",
      code: "text",
      at: "bigint",
      state: "text",
      hidden: "integer",
      amended: "integer",
    },
    key: ["number"],
    indexes: { ruleset: ["ruleset", "number"], state: ["state", "number"], at: ["at", "number"] },
  },
  tags: {
    columns: { tag: "text", battle: "integer", side: "text?" },
    key: ["tag", "battle"],
  },
  petitions: {
    columns: { seq: "integer", answer: "integer" },
    key: ["seq"],
    indexes: { answer: ["answer", "seq"] },
  },
  settings: {
    columns: { key: "text", value: "text" },
    key: ["key"],
  },
  faces: {
    columns: { sides: "integer", face: "integer", count: "bigint" },
    key: ["sides", "face"],
  },
  unshown: {
    columns: { battle: "integer" },
    key: ["battle"],
  },
  drafts: {
    columns: { id: "text", member: "text", content: "text", expires: "bigint" },
    key: ["id"],
  },
  registrations: {
    columns: { digest: "text" },
    key: [],
  },
  nations: {
    columns: {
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
    key: ["id"],
    indexes: { key: ["key"] },
  },
  renames: {
    columns: { key: "text", seq: "integer", nation: "integer" },
    key: ["key", "seq"],
  },
  movements: {
    columns: {
      nation: "integer",
      line: "integer",
      at: "bigint",
      amount: "bigint",
      total: "bigint",
      cause: "text",
      battle: "integer?",
      reason: "text?",
    },
    key: ["nation", "line"],
    indexes: { nation_at_line: ["nation", "at", "line"] },
  },
  engagements: {
    columns: {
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
    key: ["battle", "nation"],
    indexes: {
      turn_nation: ["turn", "nation"],
      nation_missing: ["nation", "missing"],
      wounded: ["wounded"],
      war_battle: ["war", "battle"],
      war_nation: ["war", "nation"],
    },
  },
  wars: {
    columns: { id: "integer", name: "text", began: "bigint", ended: "bigint?" },
    key: ["id"],
  },
  belligerents: {
    columns: {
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
    key: ["war", "place"],
    indexes: { key_left: ["key", "left"] },
  },
  calendar: {
    columns: { seq: "integer", date: "text", turn: "integer" },
    key: ["seq"],
  },
};

export async function up(db: Kysely<unknown>): Promise<void> {
  for (const [name, { columns, key, once, indexes = {} }] of Object.entries(TABLES)) {
    let table = db.schema.createTable<string>(name).addColumn<string>("server", "text", (column) => column.notNull());
    for (const [column, type] of Object.entries(columns)) {
      table =
        type === "text" || type === "integer" || type === "bigint"
          ? table.addColumn(column, type, (definition) => definition.notNull())
          : table.addColumn(column, NULLABLE[type]);
    }
    table = table.addPrimaryKeyConstraint(`${name}_key`, ["server", ...key]);
    if (once) table = table.addUniqueConstraint(`${name}_once`, ["server", ...once]);
    await table.execute();
    for (const [by, indexed] of Object.entries(indexes)) {
      await db.schema
        .createIndex(`${name}_by_${by}`)
        .on(name)
        .columns(["server", ...indexed])
        .execute();
    }
  }
}
